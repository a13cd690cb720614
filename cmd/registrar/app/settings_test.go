package app

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const secret = "s3cret-of-sixteen-or-more"

func parse(t *testing.T, flags string) *Settings {
	t.Helper()
	var settings Settings
	_, err := kong.Must(&settings).Parse(strings.Fields(flags))
	require.NoError(t, err)
	return &settings
}

func assertOneLine(t *testing.T, err error, want, flags string) {
	t.Helper()
	if assert.ErrorContains(t, err, want, flags) {
		assert.NotContains(t, err.Error(), "\n", flags)
		assert.NotContains(t, err.Error(), "s3cret", flags)
	}
}

func TestCheck(t *testing.T) {
	const (
		public  = "--listen=0.0.0.0:8080 "
		bearer  = "--oidc-issuer=https://id.example.edu --oidc-audience=api "
		browser = bearer + "--oidc-client-id=web --public-url=https://enroll.example.edu/ --cookie-secret=" + secret + " "
		key     = "--service-key=" + secret + " "
	)
	for _, flags := range []string{
		"", public + bearer, public + browser, public + "--trusted-proxies=10.0.0.0/8,::1", public + "--roles=worker",
		public + key + "--roles=enrollment,course", key + "--roles=gateway,course --enrollment-urls=http://a:1,https://b/",
	} {
		assert.NoError(t, parse(t, flags).Check(), flags)
	}
	for flags, want := range map[string]string{
		public:                                 "REGISTRAR_OIDC_ISSUER",
		"--listen=:8080":                       "REGISTRAR_TRUSTED_PROXIES",
		public + key:                           "REGISTRAR_OIDC_ISSUER",
		"--trusted-proxies=proxy":              "REGISTRAR_TRUSTED_PROXIES",
		"--trusted-proxies=0.0.0.0/0":          "everyone",
		"--oidc-audience=api":                  "REGISTRAR_OIDC_ISSUER",
		"--oidc-issuer=https://id.example.edu": "REGISTRAR_OIDC_AUDIENCE",

		bearer + "--oidc-issuer=http://id.example.edu":           "https",
		bearer + "--oidc-issuer=https://a:s3cret@id.example.edu": "REGISTRAR_OIDC_ISSUER",
		browser + "--public-url=":                                "REGISTRAR_PUBLIC_URL",
		browser + "--public-url=https://example.edu/enroll":      "no path",
		browser + "--public-url=http://enroll.example.edu":       "https",
		browser + "--cookie-secret=s3cret":                       "REGISTRAR_COOKIE_SECRET",
		browser + "--oidc-scopes=email":                          "openid",
		browser + "--session-lifetime=0s":                        "REGISTRAR_SESSION_LIFETIME",

		"--roles=enrollment":                                      "REGISTRAR_SERVICE_KEY",
		"--roles=course --service-key=s3cret":                     "REGISTRAR_SERVICE_KEY",
		"--roles=gateway --course-urls=http://a:1":                "REGISTRAR_SERVICE_KEY",
		key + "--roles=gateway":                                   "REGISTRAR_ENROLLMENT_URLS",
		key + "--roles=gateway --course-urls=a:1":                 "REGISTRAR_COURSE_URLS",
		key + "--roles=gateway --course-urls=http://a:s3cret@b:1": "REGISTRAR_COURSE_URLS",
	} {
		assertOneLine(t, parse(t, flags).Check(), want, flags)
	}
}

func TestBadStoreSettings(t *testing.T) {
	// Nothing is dialled.
	const stores = "--postgres-url=postgres://a:s3cret@127.0.0.1/b --redis-url=redis://127.0.0.1 --kafka-brokers=127.0.0.1:1 --temporal-address=127.0.0.1:1 "
	const user = "--kafka-username=a --kafka-password=s3cret "
	for flags, want := range map[string]string{
		"--postgres-url=postgres://a:s3cret@b:port/c":                                  "REGISTRAR_POSTGRES_URL",
		"--postgres-url=postgres://a:s3cret@b/c?sslmode=verify-full&sslrootcert=a.pem": "a.pem",
		"--redis-url=redis://a:1/s3cret@b":                                             "REGISTRAR_REDIS_URL",
		"--redis-url=redis://a:1/s3cret@b?master_name=c":                               "REGISTRAR_REDIS_URL",

		"--redis-tls-ca=missing.pem":          "REGISTRAR_REDIS_TLS_CA",
		"--kafka-tls-ca=settings_test.go":     "no PEM certificate",
		"--temporal-tls-cert=a.pem":           "REGISTRAR_TEMPORAL_TLS_KEY",
		"--temporal-tls-key=-----BEGINs3cret": "names of files",
		"--kafka-password=s3cret":             "REGISTRAR_KAFKA_USERNAME",
		user + "--kafka-sasl-mechanism=PLAIN": "REGISTRAR_KAFKA_TLS",
		user + "--kafka-sasl-mechanism=other": "REGISTRAR_KAFKA_SASL_MECHANISM",
	} {
		settings := parse(t, stores+flags)
		_, err := settings.connect(settings.needed()...)
		assertOneLine(t, err, want, flags)
	}
}
