package app

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMailSettings(t *testing.T) {
	// Nothing is dialled.
	const from, on = "--mail-from=registrar@example.edu ", "--mail-from=registrar@example.edu --smtp-url=smtp://a:s3cret@mail.example.edu "
	for flags, want := range map[string]string{
		"--smtp-url=smtp://a:s3cret@127.0.0.1":         "REGISTRAR_MAIL_FROM",
		on + "--mail-from=a@example.edu,b@example.edu": "REGISTRAR_MAIL_FROM",
		from + "--smtp-url=mail.example.edu:25":        "REGISTRAR_SMTP_URL",
		from + "--smtp-url=http://a:s3cret@b":          "REGISTRAR_SMTP_URL",
		from + "--smtp-url=smtp://a:s3cret%zz@b":       "percent-encoded",
		from + "--smtp-url=smtp://a:1/s3cret@b":        "percent-encoded",
		from + "--smtp-url=smtp://s3cret@b":            "user:password",
		from + "--smtp-url=smtp://a:s3cret@b:99999":    "REGISTRAR_SMTP_URL",
		on + "--mail-rate=0":                           "REGISTRAR_MAIL_RATE",
		on + "--mail-connections=0":                    "REGISTRAR_MAIL_CONNECTIONS",
		on + "--smtp-tls-ca=missing.pem":               "REGISTRAR_SMTP_TLS_CA",
		on + "--public-url=enroll.example.edu":         "REGISTRAR_PUBLIC_URL",
	} {
		assertOneLine(t, parse(t, flags).Check(), want, flags)
	}
	for flags, want := range map[string]string{
		on: "http://127.0.0.1:8080", on + "--roles=notifications": "", on + "--public-url=https://enroll.example.edu/": "https://enroll.example.edu",
		on + "--listen=:8080 --trusted-proxies=10.0.0.0/8": "",
	} {
		settings := parse(t, flags)
		assert.NoError(t, settings.Check(), flags)
		assert.Equal(t, want, settings.linkBase(), flags)
	}
}
