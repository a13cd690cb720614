package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// OfMail lists the workflows of the mail's own task queue.
var OfMail = []any{SendMail}

// mailer names an activity, and is never called.
var mailer *activities.Mailer

// MailStatus is SendMail's input and result, and the answer to its status query.
type MailStatus struct {
	// Total is of the rounds that ended well.
	Total activities.Mailed `json:"total"`
	// Failures counts the rounds in a row that failed.
	Failures  int    `json:"failures"`
	LastError string `json:"lastError,omitempty"`
}

// SendMail runs until no message is due. While the server is down it tries after 1, 2, 4, 8, 16, 16… seconds.
func SendMail(ctx workflow.Context, status MailStatus) (MailStatus, error) {
	if err := workflow.SetQueryHandler(ctx, StatusQuery, func() (MailStatus, error) { return status, nil }); err != nil {
		return status, err
	}
	for !historyIsLong(ctx) {
		var round activities.Mailed
		err := workflow.ExecuteActivity(once(ctx, "Send the mail that is due", 5*time.Minute), mailer.SendDueMail).Get(ctx, &round)
		switch {
		case ctx.Err() != nil:
			return status, ctx.Err()
		case err == nil:
			status.Total.Add(round)
			if status.Failures, status.LastError = 0, ""; !round.More {
				return status, nil
			}
		case !temporal.IsTimeoutError(err): // After a timeout the worker is gone, and another can take over at once.
			wait := time.Second << min(status.Failures, 4)
			status.Failures, status.LastError = status.Failures+1, cause(err)
			if err := workflow.NewTimerWithOptions(ctx, wait, workflow.TimerOptions{Summary: "Back off"}).Get(ctx, nil); err != nil {
				return status, err
			}
		}
	}
	return status, workflow.NewContinueAsNewError(ctx, SendMail, status)
}
