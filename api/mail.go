package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/mail"
	"registrar/internal/postgres"
)

func (s *Server) mailRoutes(api huma.API) {
	const tag = "Email"
	handle(api, route{id: "listMail", at: "GET /admin/mail", tag: tag, summary: "List the outbox", doc: "Newest first. A message stays for 30 days after it ends."}, s.listMail)
	handle(api, route{id: "retryMail", at: "POST /admin/mail/retry", tag: tag, access: access.Operators, summary: "Queue failed messages again"}, s.retryMail)
}

type mailMessage struct {
	ID         int64              `json:"id"`
	UserID     string             `json:"userId"`
	Username   string             `json:"username" doc:"As it is now."`
	Email      string             `json:"email" doc:"As it is now."`
	Kind       string             `json:"kind" example:"waitlists" doc:"Its name in the user's preferences."`
	Subject    string             `json:"subject"`
	Text       string             `json:"text" doc:"Its plain part."`
	State      postgres.MailState `json:"state" enum:"QUEUED,SENDING,SENT,CAUGHT,SKIPPED,FAILED"`
	Detail     string             `json:"detail,omitempty" doc:"Why it was put off, skipped or given up."`
	OccurredAt time.Time          `json:"occurredAt"`
	UpdatedAt  time.Time          `json:"updatedAt"`
	DueAt      *time.Time         `json:"dueAt,omitempty" doc:"The next try of a message that was put off."`
}

func (s *Server) listMail(ctx context.Context, in *struct {
	Paging
	State  postgres.MailState `query:"state" enum:"QUEUED,SENDING,SENT,CAUGHT,SKIPPED,FAILED"`
	UserID string             `query:"userId" maxLength:"255"`
},
) (*reply[Page[mailMessage]], error) {
	rows, total, err := s.Postgres.Outbox(ctx, in.State, in.UserID, in.page())
	if err != nil {
		return nil, err
	}
	messages := make([]mailMessage, len(rows))
	for i, m := range rows {
		text, err := mail.Letterhead{PublicURL: s.MailLinks}.Text(m)
		if err != nil {
			return nil, err
		}
		messages[i] = mailMessage{m.ID, m.UserID, m.Name, m.Email, m.Kind, m.Subject, text, m.State, m.Detail, m.OccurredAt, m.UpdatedAt, nil}
		if m.State == postgres.MailQueued && m.Deferrals > 0 {
			messages[i].DueAt = &m.DueAt
		}
	}
	return replyWith(Page[mailMessage]{messages, total, in.Page, in.Size}, nil)
}

type mailChoice struct {
	IDs []int64 `json:"ids,omitempty" maxItems:"1000"`
	All bool    `json:"all,omitempty"`
}

type retriedMail struct {
	Queued int64 `json:"queued" doc:"Only a message that has failed counts."`
}

func (s *Server) retryMail(ctx context.Context, in *struct{ Body mailChoice }) (*reply[retriedMail], error) {
	if in.Body.All == (len(in.Body.IDs) > 0) {
		return nil, enrollment.Invalid("ids", "or all must be given, and not both")
	}
	var retried retriedMail
	err := s.Postgres.Transact(ctx, func(tx postgres.Tx) (err error) {
		if retried.Queued, err = tx.RetryMail(ctx, in.Body.IDs, in.Body.All); err != nil || retried.Queued == 0 {
			return err
		}
		return tx.Journal(ctx, event.New(event.MailRetried, actor(ctx), "outbox", nil, retried))
	})
	return replyWith(retried, err)
}

type mailBacklog struct {
	Mode         string     `json:"mode" enum:"OFF,SMTP,CATCH" doc:"CATCH keeps messages in the outbox for an admin to read."`
	Queued       int64      `json:"queued" doc:"Messages that are yet to be sent."`
	Deferred     int64      `json:"deferred" doc:"Those of them that the server has put off."`
	WaitSeconds  int64      `json:"waitSeconds" doc:"The longest that one has been due."`
	Sent         int64      `json:"sent" doc:"In the last day."`
	Failed       int64      `json:"failed" doc:"In the last day."`
	Problem      string     `json:"problem,omitempty" doc:"Why the server takes no message."`
	FailingSince *time.Time `json:"failingSince,omitempty"`
}

// readMail leaves a failure to Postgres's own probe.
func (s *Server) readMail(ctx context.Context, state *systemState) {
	if b, err := s.Postgres.MailBacklog(ctx); err == nil {
		state.Mail = &mailBacklog{b.Mode, b.Queued, b.Deferred, b.WaitSeconds, b.Sent, b.Failed, b.Problem, enrollment.Moment(b.FailingSince)}
	}
}
