package postgres

import (
	"context"
	"time"

	"registrar/internal/postgres/db"
)

// MailState is where a message has got to.
type MailState string

// The states of a message.
const (
	MailQueued  MailState = "QUEUED"
	MailSending MailState = "SENDING"
	MailSent    MailState = "SENT"
	// MailCaught is what dev does in place of sending.
	MailCaught  MailState = "CAUGHT"
	MailSkipped MailState = "SKIPPED"
	MailFailed  MailState = "FAILED"
)

// MailMode is what the notifications role does with mail.
type MailMode string

// The modes.
const (
	MailOff      MailMode = "OFF"
	MailOverSMTP MailMode = "SMTP"
	MailCatching MailMode = "CATCH"
)

// Heading is what a message has beyond its notice's text.
type Heading struct {
	Kind    string
	Subject string
	Link    string
	// Urgent goes before all that is not.
	Urgent bool
}

// Mail is a message of the outbox, with its user as they are now.
type Mail struct {
	Heading
	ID              int64
	EventID, UserID string
	Message         string
	OccurredAt      time.Time

	State            MailState
	Detail           string
	Deferrals        int
	DueAt, UpdatedAt time.Time

	Name, Email string
	// Active is false of a removed user, and Muted true of one who has turned the kind off.
	Active, Muted bool
}

func (r Reader) mailByID(ctx context.Context, ids []int64) ([]Mail, error) {
	rows, err := r.q.MailByID(ctx, ids)
	return convert(rows, func(row db.MailByIDRow) Mail {
		m := row.MailOutbox
		return Mail{
			Heading: Heading{m.Kind, m.Subject, m.Link, m.Urgent}, ID: m.MailID, EventID: m.EventID, UserID: m.UserID, Message: m.Message,
			OccurredAt: m.OccurredAt.UTC(), State: MailState(m.State), Detail: m.Detail, Deferrals: m.Deferrals, DueAt: m.DueAt.UTC(),
			UpdatedAt: m.UpdatedAt.UTC(), Name: row.Username, Email: row.Email, Active: row.IsActive, Muted: row.Muted,
		}
	}), err
}

// outgoing gathers the mail of one transaction.
type outgoing db.QueueMailParams

func (o *outgoing) add(n Notice, userID string) {
	if n.Mail == nil {
		return
	}
	o.EventIds = append(o.EventIds, n.EventID)
	o.UserIds = append(o.UserIds, userID)
	o.Kinds = append(o.Kinds, n.Mail.Kind)
	o.Urgents = append(o.Urgents, n.Mail.Urgent)
	o.Subjects = append(o.Subjects, n.Mail.Subject)
	o.Messages = append(o.Messages, n.toldTo(userID).Message)
	o.Links = append(o.Links, n.Mail.Link)
	o.Times = append(o.Times, n.CreatedAt)
}

func (o *outgoing) queue(ctx context.Context, q *db.Queries) error {
	if len(o.UserIds) == 0 {
		return nil
	}
	return q.QueueMail(ctx, db.QueueMailParams(*o))
}

// MailIsDue reports whether a round would find anything to do.
func (r Reader) MailIsDue(ctx context.Context) (bool, error) { return r.q.MailIsDue(ctx) }

// BeginMailRound ends the earlier rounds, and queues again what they left half sent.
func (s *Store) BeginMailRound(ctx context.Context) (round int64, err error) {
	return s.q.BeginMailRound(ctx)
}

// TakeMail marks the next message that is due as being sent. It finds none once a later round has begun.
func (s *Store) TakeMail(ctx context.Context, round int64) (m Mail, found bool, err error) {
	ids, err := s.q.TakeMail(ctx, round)
	if err != nil || len(ids) == 0 {
		return m, false, err
	}
	taken, err := s.mailByID(ctx, ids)
	if err != nil || len(taken) == 0 {
		return m, false, err
	}
	return taken[0], true, nil
}

// SetMailState records what became of a message. One that is queued again keeps its turn.
func (s *Store) SetMailState(ctx context.Context, id int64, state MailState, detail string) error {
	return s.q.SetMailState(ctx, string(state), storable(detail), id)
}

// DeferMail queues a message again, for later.
func (s *Store) DeferMail(ctx context.Context, id int64, wait time.Duration, detail string) error {
	return s.q.DeferMail(ctx, storable(detail), wait.Seconds(), id)
}

// RetryMail queues some or all of the failed messages again, and counts them.
func (tx Tx) RetryMail(ctx context.Context, ids []int64, all bool) (int64, error) {
	return tx.q.RetryMail(ctx, all, ids)
}

// ExpireMail fails the messages that have been queued for longer than age.
func (s *Store) ExpireMail(ctx context.Context, age time.Duration, detail string) error {
	return s.q.ExpireMail(ctx, detail, age.Seconds())
}

// TrimMail deletes the messages that ended longer ago than age.
func (s *Store) TrimMail(ctx context.Context, age time.Duration) error {
	for {
		if deleted, err := s.q.TrimMail(ctx, age.Seconds(), pageSize); err != nil || deleted < pageSize {
			return err
		}
	}
}

// SetMailMode is for the other roles to read.
func (s *Store) SetMailMode(ctx context.Context, mode MailMode) error {
	return s.q.SetMailMode(ctx, string(mode))
}

// MailMode is that of the notifications process that started last.
func (r Reader) MailMode(ctx context.Context) (MailMode, error) {
	mode, err := r.q.MailMode(ctx)
	return MailMode(mode), err
}

// NoteMailProblem records why the mail server takes nothing, or with "" that it does again.
func (s *Store) NoteMailProblem(ctx context.Context, problem string) error {
	return s.q.NoteMailProblem(ctx, storable(problem))
}

// MailBacklog is the state of the outbox. Sent and Failed count the last day.
type MailBacklog db.MailBacklogRow

// MailBacklog leaves out a problem that no message waits for any more, since no round will come to clear it.
func (r Reader) MailBacklog(ctx context.Context) (MailBacklog, error) {
	row, err := r.q.MailBacklog(ctx)
	if row.Queued == 0 {
		row.Problem, row.FailingSince = "", nil
	}
	return MailBacklog(row), err
}

// Outbox returns a page of messages, newest first. An empty state or user lets all through.
func (r Reader) Outbox(ctx context.Context, state MailState, userID string, page Page) (_ []Mail, total int64, _ error) {
	ids, err := r.q.PageOfMail(ctx, db.PageOfMailParams{State: string(state), UserID: userID, Skip: page.skip(), Most: page.most()})
	if err != nil {
		return nil, 0, err
	}
	if total, err = r.q.CountMail(ctx, string(state), userID); err != nil {
		return nil, 0, err
	}
	messages, err := r.mailByID(ctx, ids)
	return messages, total, err
}

// MutedMail lists the kinds of mail that a user has turned off.
func (r Reader) MutedMail(ctx context.Context, userID string) ([]string, error) {
	return r.q.MutedMail(ctx, userID)
}

// LockMutedMail is MutedMail, and keeps other edits of the list waiting.
func (tx Tx) LockMutedMail(ctx context.Context, userID string) ([]string, error) {
	return tx.q.LockMutedMail(ctx, userID)
}

// SetMutedMail replaces the list that LockMutedMail read.
func (tx Tx) SetMutedMail(ctx context.Context, userID string, kinds []string) error {
	return tx.q.SetMutedMail(ctx, append([]string{}, kinds...), userID)
}
