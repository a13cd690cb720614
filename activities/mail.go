package activities

import (
	"context"

	"registrar/internal/mail"
	"registrar/internal/postgres"
)

// Mailer holds the activity that sends mail. Temporal registers every exported method.
type Mailer struct {
	Sender *mail.Sender
	Store  *postgres.Store
}

// Mailed is what a round of sending came to.
type Mailed struct {
	mail.Tally
	// More means that messages are still due.
	More bool `json:"more,omitempty"`
}

// Add counts another round in.
func (m *Mailed) Add(round Mailed) {
	m.Sent, m.Deferred, m.Failed, m.Skipped = m.Sent+round.Sent, m.Deferred+round.Deferred, m.Failed+round.Failed, m.Skipped+round.Skipped
}

// SendDueMail sends for one round, or until no message is due.
func (m *Mailer) SendDueMail(ctx context.Context) (mailed Mailed, err error) {
	sending, stop := round(ctx)
	defer stop()
	if mailed.Tally, err = m.Sender.Send(ctx, sending, m.Store); err != nil {
		return mailed, err
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	mailed.More, err = m.Store.MailIsDue(ctx)
	return mailed, err
}
