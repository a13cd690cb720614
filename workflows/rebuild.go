package workflows

import (
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
	"registrar/internal/enrollment"
)

// RebuildID is the id of every rebuild, so that only one runs at a time.
const RebuildID = "rebuild-ledger"

// RebuildQueue is the task queue of rebuilds. It names the format, since a worker of an older one fails each step
// that it takes, and each failure starts the rebuild from the top.
var RebuildQueue = fmt.Sprint("registrar-rebuild-format-", enrollment.Format)

// RebuildStatus is RebuildLedger's result, and the answer to its status query.
type RebuildStatus struct {
	// Reason is why the ledger is rebuilt. It is empty if the ledger turned out to be sound.
	Reason    string            `json:"reason,omitempty"`
	Step      string            `json:"step"`
	Failures  int               `json:"failures"`
	LastError string            `json:"lastError,omitempty"`
	Loaded    activities.Loaded `json:"loaded"`

	timeouts int
}

// RebuildLedger builds the ledger anew from Postgres, in a fresh epoch. After any failure it starts from
// the top, since a half-built ledger proves nothing.
func RebuildLedger(ctx workflow.Context) (RebuildStatus, error) {
	var status RebuildStatus
	if err := workflow.SetQueryHandler(ctx, StatusQuery, func() (RebuildStatus, error) { return status, nil }); err != nil {
		return status, err
	}
	for !historyIsLong(ctx) {
		err := status.attempt(ctx)
		if err == nil || ctx.Err() != nil {
			return status, err
		}
		status.Failures++
		status.LastError = cause(err)
		if temporal.IsTimeoutError(err) {
			status.timeouts++
		}
		// Always the shortest wait: every second of this is a second without admission.
		if err := backOff(ctx, 1); err != nil {
			return status, err
		}
	}
	return status, workflow.NewContinueAsNewError(ctx, RebuildLedger)
}

func (s *RebuildStatus) attempt(ctx workflow.Context) error {
	step := func(name string, timeout time.Duration, result, activity any, args ...any) error {
		s.Step = name
		workflow.SetCurrentDetails(ctx, name)
		// A starved Temporal misses heartbeats. With the same patience each time, every attempt would end in the same way.
		patience := min(heartbeatTimeout<<min(s.timeouts, 3), 30*time.Second)
		patient := workflow.WithHeartbeatTimeout(once(ctx, name, max(timeout, patience)), patience)
		return workflow.ExecuteActivity(patient, activity, args...).Get(ctx, result)
	}
	// Whoever started this may have seen the ledger just before the last rebuild opened it.
	if err := step("Check the ledger", 10*time.Second, &s.Reason, rebuilder.CheckLedger); err != nil || s.Reason == "" {
		return err
	}
	var attempt activities.Attempt
	if err := step("Close it and announce a new epoch", 30*time.Second, &attempt, rebuilder.CloseLedger); err != nil {
		return err
	}
	if err := step("Wait out the lease, drain the log, raise the fence", 10*time.Minute, nil, rebuilder.FenceOldEpochs, attempt); err != nil {
		return err
	}
	return step("Load it from Postgres and open it", time.Hour, &s.Loaded, rebuilder.LoadLedger, attempt)
}
