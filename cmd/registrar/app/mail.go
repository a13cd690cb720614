package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"

	"golang.org/x/time/rate"

	"registrar/activities"
	"registrar/internal/mail"
	"registrar/internal/postgres"
)

// MailSettings are those with which the notifications role sends email.
type MailSettings struct {
	SMTPURL         string   `name:"smtp-url" group:"Email" help:"The mail server, as smtp://user:password@host:587 for STARTTLS or smtps://… for TLS. Turns email on."`
	MailFrom        string   `group:"Email" help:"The sender, as in 'Registrar <registrar@example.edu>'."`
	MailRate        float64  `default:"50" group:"Email" help:"The most messages a second, over all processes."`
	MailConnections int      `default:"4" group:"Email" help:"The most connections to the mail server."`
	SMTPTLS         TLSFiles `embed:"" prefix:"smtp-tls-" group:"Email"`
	// catchMail keeps messages for an admin to read, where there is no server.
	catchMail bool
}

func (s *MailSettings) mailMode() postgres.MailMode {
	switch {
	case s.SMTPURL != "":
		return postgres.MailOverSMTP
	case s.catchMail:
		return postgres.MailCatching
	}
	return postgres.MailOff
}

// sender returns nil if mail is off.
func (s *MailSettings) sender(publicURL string) (*mail.Sender, error) {
	if s.mailMode() == postgres.MailOff {
		return nil, nil
	}
	// At a lower rate a round could end before its first message.
	if !(s.MailRate >= 0.1) || s.MailConnections < 1 || s.MailConnections > 32 {
		return nil, errors.New("REGISTRAR_MAIL_RATE must be at least 0.1, and REGISTRAR_MAIL_CONNECTIONS from 1 to 32")
	}
	sender := &mail.Sender{Pace: rate.NewLimiter(rate.Limit(s.MailRate), 1), Connections: s.MailConnections}
	if publicURL != "" {
		public, err := parseOrigin("REGISTRAR_PUBLIC_URL", publicURL)
		if err != nil {
			return nil, err
		}
		sender.PublicURL = public.String()
	}
	from := s.MailFrom
	if s.SMTPURL != "" {
		secure, err := s.SMTPTLS.config("REGISTRAR_SMTP_TLS", false)
		if err != nil {
			return nil, err
		}
		if sender.Server, err = mail.ParseServer(s.SMTPURL, secure); err != nil {
			return nil, fmt.Errorf("REGISTRAR_SMTP_URL %w", err)
		}
	} else if from == "" {
		from = "Registrar <registrar@registrar.invalid>"
	}
	var err error
	if sender.From, err = mail.ParseFrom(from); err != nil {
		return nil, fmt.Errorf("email needs REGISTRAR_MAIL_FROM, which %w", err)
	}
	return sender, nil
}

// linkBase is where the links of mail lead. Without the setting, only a gateway that serves this machine alone can tell.
func (s *Settings) linkBase() string {
	if host, port, _ := net.SplitHostPort(s.Listen); s.PublicURL == "" && s.has(Gateway) && isLoopback(host) && port != "0" {
		return dialable(s.Listen)
	}
	return strings.TrimSuffix(s.PublicURL, "/")
}

func (s *Settings) checkMail() error {
	if !s.has(Notifications) {
		return nil
	}
	_, err := s.sender(s.linkBase())
	return err
}

func (p *process) startMail(ctx context.Context) error {
	s := p.settings
	if !s.has(Notifications) {
		return nil
	}
	sender, err := s.sender(s.linkBase())
	if err != nil {
		return err
	}
	if s.SMTPURL != "" && sender.PublicURL == "" {
		slog.WarnContext(ctx, "email will have no links", "setting", "REGISTRAR_PUBLIC_URL")
	}
	p.background.Go(func() { p.temporal.RunMail(ctx, s.mailMode(), &activities.Mailer{Sender: sender, Store: p.Postgres}) })
	return nil
}

// SendTestMail sends one message straight to the server, and needs no store.
func SendTestMail(ctx context.Context, s *MailSettings, publicURL, address string) error {
	if s.SMTPURL == "" {
		return errors.New("REGISTRAR_SMTP_URL is not set")
	}
	sender, err := s.sender(publicURL)
	if err != nil {
		return err
	}
	return sender.SendTest(ctx, address)
}

var (
	mailQueuedMetric  = describe("mail_queued", "Messages in the outbox that are yet to be sent.")
	mailWaitMetric    = describe("mail_wait_seconds", "The longest that a queued message has been due.")
	mailFailedMetric  = describe("mail_failed", "Messages that were given up in the last day.")
	mailFailingMetric = describe("mail_server_failing", "1 while messages wait because the mail server takes none.")
)

// readMail leaves a failure to Postgres's own probe.
func (s scrape) readMail(ctx context.Context) {
	if backlog, err := s.Postgres.MailBacklog(ctx); err == nil {
		s.gauge(mailQueuedMetric, backlog.Queued)
		s.gauge(mailWaitMetric, backlog.WaitSeconds)
		s.gauge(mailFailedMetric, backlog.Failed)
		s.gauge(mailFailingMetric, oneIf(backlog.Problem != ""))
	}
}
