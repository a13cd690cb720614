package workflows

import (
	"errors"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// PassTimeout bounds one reconciliation pass. A schedule skips its runs while one is still going.
const PassTimeout = 15 * time.Minute

func pass(ctx workflow.Context, summary string, activity any) (result activities.Pass, err error) {
	err = workflow.ExecuteActivity(once(ctx, summary, PassTimeout), activity).Get(ctx, &result)
	return result, err
}

// Sweep picks up whatever a crash dropped: a ledger that nobody rebuilt, changes left pending, and dead
// letters that were not published.
func Sweep(ctx workflow.Context) (activities.Pass, error) {
	result, err := pass(ctx, "Finish pending changes", reconciler.Sweep)
	if needsRebuild(ctx, result) {
		// A rebuild first checks that it is needed, and outlives this run.
		child := workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
			WorkflowID: RebuildID, TaskQueue: RebuildQueue, ParentClosePolicy: enums.PARENT_CLOSE_POLICY_ABANDON,
		})
		err = workflow.ExecuteChildWorkflow(child, RebuildLedger).GetChildWorkflowExecution().Get(ctx, nil)
		if temporal.IsWorkflowExecutionAlreadyStartedError(err) {
			err = nil
		}
	}
	published := workflow.ExecuteActivity(once(ctx, "Publish dead letters", time.Minute), deadLetters.PublishDeadLetters)
	return result, errors.Join(err, published.Get(ctx, nil))
}

func needsRebuild(ctx workflow.Context, result activities.Pass) bool {
	if result.Skipped != "" && workflow.GetVersion(ctx, "needs-rebuild", workflow.DefaultVersion, 1) == workflow.DefaultVersion {
		return result.Skipped != "Postgres is behind the log" // A run of format 1, whose result has only the sentence.
	}
	return result.NeedsRebuild
}

// ReconcileCatalog makes the ledger's catalog equal to Postgres's.
func ReconcileCatalog(ctx workflow.Context) (activities.Pass, error) {
	return pass(ctx, "Compare courses, users and terms", reconciler.ReconcileCatalog)
}

// ReconcileSeats has the ledger rebuilt if its seats differ from Postgres's.
func ReconcileSeats(ctx workflow.Context) (activities.Pass, error) {
	return pass(ctx, "Compare seats and waitlists", reconciler.ReconcileSeats)
}

// Reconciled is the result of each pass.
type Reconciled struct {
	Sweep   activities.Pass `json:"sweep"`
	Catalog activities.Pass `json:"catalog"`
	Seats   activities.Pass `json:"seats"`
}

// Reconcile runs all three passes now.
func Reconcile(ctx workflow.Context) (result Reconciled, err error) {
	if result.Sweep, err = Sweep(ctx); err != nil {
		return result, err
	}
	if result.Catalog, err = ReconcileCatalog(ctx); err != nil {
		return result, err
	}
	result.Seats, err = ReconcileSeats(ctx)
	return result, err
}
