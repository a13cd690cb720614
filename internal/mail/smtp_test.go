package mail

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	netmail "net/mail"
	"net/textproto"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/time/rate"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/tests/mailpit"
)

var letterhead = Letterhead{netmail.Address{Name: "Registrar", Address: "registrar@example.edu"}, "https://enroll.example.edu"}

func senderFor(t *testing.T, url string, settings *tls.Config) *Sender {
	t.Helper()
	server, err := ParseServer(url, settings)
	require.NoError(t, err)
	return &Sender{letterhead, server, rate.NewLimiter(rate.Inf, 1), 1}
}

func write(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// certified gives Mailpit httptest's certificate, which is for 127.0.0.1.
func certified(t *testing.T) (flags []string, trusting *tls.Config) {
	t.Helper()
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	trusting = &tls.Config{RootCAs: x509.NewCertPool()}
	trusting.RootCAs.AddCert(donor.Certificate())
	return []string{
		"--smtp-tls-cert=" + write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})),
		"--smtp-tls-key=" + write(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	}, trusting
}

func TestOnlyLoopbackMayBePlain(t *testing.T) {
	for url, plain := range map[string]bool{
		"smtp://127.0.0.1:2525": true, "smtp://localhost": true, "smtp://[::1]:25/": true,
		"smtps://127.0.0.1": false, "smtp://mail.example.edu": false, "smtp://127.0.0.1.example.edu": false, "smtp://192.0.2.1:25": false,
	} {
		server, err := ParseServer(url, nil) // Nothing is dialled.
		require.NoError(t, err, url)
		assert.Equal(t, plain, server.plainAllowed, url)
	}
}

func TestTLSAndSignIn(t *testing.T) {
	t.Parallel()
	flags, trusting := certified(t)
	users := "--smtp-auth-file=" + write(t, []byte("office:s3cret/@%\n"))
	const office, to = "://office:s3cret%2F%40%25@", "ann@example.edu"
	for scheme, required := range map[string]string{"smtp": "--smtp-require-starttls", "smtps": "--smtp-require-tls"} {
		pit := mailpit.Start(t, append([]string{required, users}, flags...)...)
		require.NoError(t, senderFor(t, scheme+office+pit.Addr, trusting).SendTest(t.Context(), to), scheme)

		err := senderFor(t, scheme+"://office:s3cret-but-wrong@"+pit.Addr, trusting).SendTest(t.Context(), to)
		require.EqualError(t, err, "the mail server refused at AUTH: 535 5.7.8", scheme)
		err = senderFor(t, scheme+office+pit.Addr, &tls.Config{RootCAs: x509.NewCertPool()}).SendTest(t.Context(), to)
		require.ErrorContains(t, err, "unknown authority", scheme)
		assert.Equal(t, 1, pit.Count(), scheme)
	}

	plain := mailpit.Start(t)
	require.ErrorContains(t, senderFor(t, "smtp"+office+plain.Addr, trusting).SendTest(t.Context(), to), "offers no STARTTLS")
	assert.Zero(t, plain.Count())

	unsigned := mailpit.Start(t, flags...)
	require.NoError(t, senderFor(t, "smtp://"+unsigned.Addr, nil).SendTest(t.Context(), to), "loopback may do without")
	assert.Equal(t, 1, unsigned.Count())
}

func TestAServersWordsStayOutOfErrors(t *testing.T) {
	for _, reply := range []error{&textproto.Error{Code: 535, Msg: "5.7.8 s3cret is wrong"}, textproto.ProtocolError("short response: s3cret")} {
		assert.NotContains(t, failedAt("AUTH", reply).Error(), "s3cret")
	}
}

func TestNamesAndReasonsStayText(t *testing.T) {
	t.Parallel()
	pit := mailpit.Start(t)
	session, err := senderFor(t, "smtp://"+pit.Addr, nil).Server.connect(t.Context())
	require.NoError(t, err)
	defer session.close()
	for i, c := range []struct {
		text  string
		named bool
	}{
		{`O'Neil, "Zoë" <eve@example.edu>`, true},
		{`Ann "A", <eve@example.edu>`, true},
		{"Ann\r\nBcc: eve@example.edu\r\n\r\n.\r\nQUIT", true},
		{`<script>alert(1)</script> & {{.Link}} %s`, true},
		{"=?utf-8?q?Someone_else?= and 日本語", false},
		{`Zoë \ Ann`, false},
	} {
		address := string(rune('a'+i)) + "@example.edu"
		msg, err := letterhead.compose(postgres.Mail{
			Heading: postgres.Heading{Subject: c.text, Link: "/my-courses"}, EventID: "event", UserID: address, OccurredAt: time.Now(),
			Name: c.text, Email: address, Message: "Reason: " + c.text + " " + strings.Repeat("long", 500),
		})
		require.NoError(t, err)
		require.NoError(t, session.send(t.Context(), msg))

		got := pit.Read(address)
		require.Len(t, got, 1, c.text)
		m, to := got[0], netmail.Address{Address: address}
		if c.named {
			to.Name = enrollment.OneLine(c.text)
		}
		assert.Equal(t, []netmail.Address{to}, m.To)
		assert.Empty(t, append(m.Cc, m.Bcc...), c.text)
		assert.Equal(t, enrollment.OneLine(c.text), m.Subject)
		assert.Contains(t, enrollment.OneLine(m.Text), "Reason: "+enrollment.OneLine(c.text)+" "+strings.Repeat("long", 500))
		assert.NotContains(t, m.HTML, "<script")
		assert.NotContains(t, m.HTML, "<eve")
		assert.Contains(t, m.HTML, `href="https://enroll.example.edu/my-courses"`)
	}

	for _, address := range []string{"a@example.edu,eve@example.edu", "a@example.edu>\r\nRCPT", "Ann<eve@example.edu>", "a@@example.edu", "a@example.edu(eve)"} {
		_, err := letterhead.compose(postgres.Mail{Email: address})
		assert.ErrorIs(t, err, errBadAddress, address)
	}
}
