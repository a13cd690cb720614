package workflows

import (
	"cmp"
	"time"

	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// mover names activities, and is never called.
var mover *activities.Mover

// ImportEnrollments admits the rows that an import has staged in Postgres, where their outcomes stay too. Cancelling it
// keeps what was admitted, and deletes the rest.
func ImportEnrollments(ctx workflow.Context, job activities.MoveIn) (activities.MovedIn, error) {
	moved := activities.MovedIn{More: true}
	if err := workflow.SetQueryHandler(ctx, StatusQuery, func() (activities.MovedIn, error) { return moved, nil }); err != nil {
		return moved, err
	}
	step := func(ctx workflow.Context, summary, then string, activity, arg any) error {
		var next activities.MovedIn
		waiting := workflow.WithWaitForCancellation(untilDone(ctx, summary, 2*time.Minute), true)
		if err := workflow.ExecuteActivity(waiting, activity, arg).Get(ctx, &next); err != nil {
			return err
		}
		moved = next
		return showProgress(ctx, Progress{then, moved.Counts.Done(), moved.Counts.Total()})
	}

	var err error
	for moved.More && err == nil {
		if historyIsLong(ctx) {
			return moved, workflow.NewContinueAsNewError(ctx, ImportEnrollments, job)
		}
		err = cmp.Or(step(ctx, "Admit the next rows", "Importing rows", mover.AdmitRows, job), ctx.Err())
	}
	last := "Imported"
	if err != nil {
		last = "Stopped"
	}
	ending, _ := workflow.NewDisconnectedContext(ctx)
	err = cmp.Or(err, step(ending, "Wait for Postgres, and clean up", last, mover.EndMoveIn, job.Actor))
	return moved, err
}
