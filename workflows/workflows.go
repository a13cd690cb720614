// Package workflows orchestrates everything after the log. It is deterministic: every side effect is
// an activity. A change to the steps of a workflow needs workflow.GetVersion, and the saved histories
// in testdata must go on replaying.
package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// StatusQuery is the query that long-running workflows answer, in the Temporal UI too.
const StatusQuery = "status"

// These name activities, and are never called.
var (
	persister   *activities.Persister
	relayer     *activities.Relayer
	rebuilder   *activities.Rebuilder
	reconciler  *activities.Reconciler
	releaser    *activities.Releaser
	deadLetters *activities.DeadLetters
	consumer    *activities.Consumer
	archiver    *activities.Archiver
	copier      *activities.Copier
	canceller   *activities.Canceller
)

// heartbeatTimeout is how long a dead worker's work lies idle.
const heartbeatTimeout = 5 * time.Second

// QuietTimeout replaces it once there has been no work for quietRounds. It outlasts a round, which then needs no
// heartbeat: Temporal Cloud bills each. It is short enough for the stores still to agree within a minute.
const QuietTimeout = 40 * time.Second

const quietRounds = 10

// quiet counts the rounds in a row that found nothing to do.
type quiet int

func (q *quiet) note(worked bool, err error) {
	if *q++; worked || err != nil {
		*q = 0
	}
}

// round is once for a round of work that goes on for ever.
func (q *quiet) round(ctx workflow.Context, summary string, timeout time.Duration) workflow.Context {
	if *q >= quietRounds {
		return workflow.WithHeartbeatTimeout(once(ctx, summary, timeout), QuietTimeout)
	}
	return once(ctx, summary, timeout)
}

// once runs an activity a single time. Temporal's own retries leave no trace in a history, and their
// backoff never resets, so the long-running workflows retry in steps that an operator can see.
func once(ctx workflow.Context, summary string, timeout time.Duration) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		Summary: summary, StartToCloseTimeout: timeout, HeartbeatTimeout: heartbeatTimeout,
		RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1},
	})
}

// untilDone runs an activity until it succeeds.
func untilDone(ctx workflow.Context, summary string, timeout time.Duration) workflow.Context {
	return workflow.WithRetryPolicy(once(ctx, summary, timeout), temporal.RetryPolicy{MaximumInterval: 4 * time.Second})
}

// backOff waits 1, 2, 4, 4… seconds after the first, second, third, fourth… failure in a row.
func backOff(ctx workflow.Context, failures int) error {
	wait := time.Second << min(failures-1, 2)
	return workflow.NewTimerWithOptions(ctx, wait, workflow.TimerOptions{Summary: "Back off"}).Get(ctx, nil)
}

// historyIsLong reports whether it is time to continue as new. It is so well before Temporal suggests
// it, since a worker that takes over has to replay the whole history first.
func historyIsLong(ctx workflow.Context) bool {
	info := workflow.GetInfo(ctx)
	return info.GetCurrentHistoryLength() > 600 || info.GetContinueAsNewSuggested()
}

// All lists the worker role's workflows.
var All = []any{
	PersistPartition, RebuildLedger, Sweep, ReconcileCatalog, ReconcileSeats, Reconcile,
	ReplayDeadLetters, PurgeDeadLetters, ReleaseSeats, RelayJournal,
	ImportEnrollments, EraseUser, ApplyRetention,
	ArchiveTerm, UnarchiveTerm, RollOverTerm, CancelCourse, RunDraw, WatchOffers,
}
