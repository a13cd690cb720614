package temporal

import (
	"context"
	"sync"
	"time"

	"go.temporal.io/sdk/worker"

	"registrar/activities"
	"registrar/internal/mail"
	"registrar/internal/postgres"
	"registrar/workflows"
)

// A task queue of its own, so that a mail server which hangs holds up nothing else.
const mailQueue, mailID = "registrar-mail", "send-mail"

// RunMail keeps the outbox until ctx ends, and sends it unless the mode is off.
func (c *Client) RunMail(ctx context.Context, mode postgres.MailMode, mailer *activities.Mailer) {
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() { keepOutbox(ctx, mode, mailer.Store) })
	if mode == postgres.MailOff {
		return
	}
	group.Go(func() {
		c.serve(ctx, mailQueue, func(r worker.Registry) {
			r.RegisterActivity(mailer)
			for _, workflow := range workflows.OfMail {
				r.RegisterWorkflow(workflow)
			}
		})
	})
	// It goes by what Postgres has, so that no crash can strand a message, and an empty outbox costs Temporal nothing.
	repeat(ctx, 500*time.Millisecond, "can't send mail", func() error {
		starting, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		if due, err := mailer.Store.MailIsDue(starting); err != nil || !due {
			return err
		}
		if _, err := c.start(starting, mailQueue, mailID, "Send the outbox", workflows.SendMail, workflows.MailStatus{}); err != nil {
			return err
		}
		return c.client.GetWorkflow(ctx, mailID, "").Get(ctx, nil)
	})
}

// keepOutbox tells the other roles the mode, and tidies now and then. Rows age even while mail is off.
func keepOutbox(ctx context.Context, mode postgres.MailMode, store *postgres.Store) {
	var tidied time.Time
	repeat(ctx, time.Second, "can't tidy the outbox", within(ctx, time.Minute, func(ctx context.Context) error {
		if time.Since(tidied) < 10*time.Minute {
			return nil
		}
		if err := store.SetMailMode(ctx, mode); err != nil {
			return err
		}
		err := mail.Tidy(ctx, store)
		if err == nil {
			tidied = time.Now()
		}
		return err
	}))
}
