package mail

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/textproto"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"

	"registrar/internal/enrollment"
)

// Server is a mail server, and how to sign in to it.
type Server struct {
	host, port     string
	user, password string
	tls            *tls.Config
	// implicitTLS is smtps. Otherwise it is STARTTLS, which only plainAllowed may do without.
	implicitTLS, plainAllowed bool
}

// ParseServer reads smtp://user:password@host:port, or smtps://. With TLS settings, even loopback must use TLS.
// Its error leaves out the text, which may hold the password.
func ParseServer(text string, settings *tls.Config) (*Server, error) {
	malformed := errors.New("must be smtp://host:port or smtps://host:port, with an optional user:password@ in which signs are percent-encoded")
	u, err := url.Parse(strings.TrimSuffix(text, "/"))
	if err != nil || u.Hostname() == "" || *u != (url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host}) {
		return nil, malformed
	}
	usualPort, known := map[string]string{"smtp": "587", "smtps": "465"}[u.Scheme]
	s := &Server{host: u.Hostname(), port: cmp.Or(u.Port(), usualPort), user: u.User.Username(), implicitTLS: u.Scheme == "smtps"}
	s.password, _ = u.User.Password()
	if port, err := strconv.ParseUint(s.port, 10, 16); !known || err != nil || port == 0 || (s.user == "") != (s.password == "") {
		return nil, malformed
	}
	s.plainAllowed = settings == nil && !s.implicitTLS && isLoopback(s.host)
	s.tls = cmp.Or(settings, &tls.Config{}).Clone()
	s.tls.ServerName = cmp.Or(s.tls.ServerName, s.host)
	return s, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && address.IsLoopback())
}

const (
	connectTimeout = 15 * time.Second
	// sendTimeout is long, since a server that takes a message after it has been given up on gets it twice.
	sendTimeout = time.Minute
	quitTimeout = time.Second
)

// session is one connection, which carries one message at a time.
type session struct {
	server *Server
	conn   net.Conn
	client *smtp.Client
}

func (s *Server) connect(ctx context.Context) (*session, error) {
	opened, err := s.open(ctx, true)
	// A relay on this machine often has a certificate that nobody signed.
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted && s.plainAllowed {
		return s.open(ctx, false)
	}
	return opened, err
}

func (s *Server) open(ctx context.Context, startTLS bool) (*session, error) {
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, "tcp", net.JoinHostPort(s.host, s.port))
	if err != nil {
		return nil, failedAt("connecting", err)
	}
	opened := &session{server: s, conn: conn}
	defer opened.bound(ctx, connectTimeout)()
	if err := opened.greet(startTLS); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return opened, nil
}

// bound ends what is done on the connection after a time, or with ctx, until the result is called.
func (s *session) bound(ctx context.Context, timeout time.Duration) (release func() bool) {
	_ = s.conn.SetDeadline(time.Now().Add(timeout)) // It fails only if the connection is closed, and so will the next read.
	return context.AfterFunc(ctx, func() { _ = s.conn.Close() })
}

func (s *session) greet(startTLS bool) (err error) {
	server, conn := s.server, s.conn
	if server.implicitTLS {
		conn = tls.Client(conn, server.tls)
	}
	if s.client, err = smtp.NewClient(conn, server.host); err != nil {
		return failedAt("the greeting", err)
	}
	hostname, _ := os.Hostname()
	if err := s.client.Hello(cmp.Or(hostname, "localhost")); err != nil {
		return failedAt("EHLO", err)
	}
	peer, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
	switch offered, _ := s.client.Extension("STARTTLS"); {
	case server.implicitTLS:
	case offered && startTLS:
		if err := s.client.StartTLS(server.tls); err != nil {
			return failedAt("STARTTLS", err)
		}
	case !server.plainAllowed || !isLoopback(peer):
		return errors.New("the mail server offers no STARTTLS, and plain text is allowed only to loopback, with no TLS settings")
	}
	return s.signIn()
}

func (s *session) signIn() error {
	server := s.server
	if server.user == "" {
		return nil
	}
	_, offered := s.client.Extension("AUTH")
	var auth smtp.Auth
	switch mechanisms := strings.Fields(strings.ToUpper(offered)); {
	case slices.Contains(mechanisms, "PLAIN"):
		auth = smtp.PlainAuth("", server.user, server.password, server.host, server.plainAllowed)
	case slices.Contains(mechanisms, "LOGIN"):
		auth = smtp.LoginAuth(server.user, server.password, server.host, server.plainAllowed)
	default:
		return errors.New("the mail server offers neither AUTH PLAIN nor AUTH LOGIN")
	}
	err := s.client.Auth(auth)
	if _, replied := errors.AsType[*textproto.Error](err); err != nil && !replied {
		err = errors.New("the exchange broke off") // The library's error may quote a challenge.
	}
	return failedAt("AUTH", err)
}

// send returns a *refusal if the server would not have this message. After any error the session must be closed.
func (s *session) send(ctx context.Context, msg *gomail.Msg) error {
	defer s.bound(ctx, sendTimeout)()
	from, err := msg.GetSender(false)
	if err != nil {
		return err
	}
	to, err := msg.GetRecipients()
	if err != nil {
		return err
	}
	s.client.SkipSMTPUTF8(isASCII(to[0])) // Asking for it could bounce the message at a later server that lacks it.
	// Every message has the same sender, so a refusal of that says nothing about this one.
	if err := s.client.Mail(from); err != nil {
		return failedAt("MAIL FROM", err)
	}
	if err := s.client.Rcpt(to[0]); err != nil {
		return s.refused("RCPT TO", err)
	}
	body, err := s.client.Data()
	if err == nil {
		_, err = msg.WriteTo(body)
	}
	if err == nil {
		err = body.Close()
	}
	return s.refused("DATA", err)
}

func (s *session) close() {
	_ = s.conn.SetDeadline(time.Now().Add(quitTimeout))
	_ = s.client.Quit()
	_ = s.conn.Close()
}

// refusal is a server's no to one message, or its failure half way through it.
type refusal struct {
	// reply may quote the address, so it goes only into the outbox.
	reply     string
	permanent bool
	// broke is set if the server gave no reply.
	broke error
}

func (r *refusal) Error() string { return "the mail server refused a message" }

func (s *session) refused(step string, err error) error {
	const closing, signInRequired = 421, 530
	reply, replied := errors.AsType[*textproto.Error](err)
	switch {
	case err == nil:
		return nil
	case !replied:
		broke := failedAt(step, err)
		return &refusal{reply: broke.Error(), broke: broke}
	case reply.Code == closing || reply.Code == signInRequired:
		return failedAt(step, err)
	}
	words := reply.Msg
	if password := s.server.password; password != "" {
		words = strings.ReplaceAll(words, password, "…")
	}
	return &refusal{reply: fmt.Sprint(reply.Code, " ", enrollment.OneLine(words)), permanent: reply.Code >= 500}
}

var enhancedCode = regexp.MustCompile(`^[245]\.\d{1,3}\.\d{1,3}\b`)

// failedAt is fit for a log and a history. Of a reply it keeps only the codes, since the words may repeat a password or an address.
func failedAt(step string, err error) error {
	if err == nil {
		return nil
	}
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		return fmt.Errorf("the mail server refused at %s: %s", step, strings.TrimSpace(fmt.Sprint(reply.Code, " ", enhancedCode.FindString(reply.Msg))))
	}
	if _, ok := errors.AsType[textproto.ProtocolError](err); ok {
		err = errors.New("its reply is not SMTP")
	}
	return fmt.Errorf("the mail server failed at %s: %w", step, err)
}
