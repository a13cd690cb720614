package workflows

import (
	"cmp"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
	"registrar/internal/enrollment"
)

// drawer names activities, and is never called.
var drawer *activities.Drawer

// DrawJob names a draw that Postgres has.
type DrawJob struct {
	DrawID   string    `json:"drawId"`
	At       time.Time `json:"at"`
	Rehearse bool      `json:"rehearse,omitempty"`
}

// RunDraw waits for a draw's time, marks its term, computes and stores the result, and applies it. A rehearsal only computes,
// and at once. Every step goes on from what Postgres has, so a second run finishes a first that was terminated.
func RunDraw(ctx workflow.Context, job DrawJob) (result activities.DrawResult, err error) {
	// Once it has begun it must end, or the term would stay marked.
	steady, _ := workflow.NewDisconnectedContext(ctx)
	s, err := newSteps(steady)
	if err != nil {
		return result, err
	}
	if wait := job.At.Sub(workflow.Now(ctx)); wait > 0 && !job.Rehearse {
		if err := s.show(Progress{Step: "Wait until " + job.At.UTC().Format(time.RFC3339)}); err != nil {
			return result, err
		}
		if err := workflow.NewTimerWithOptions(ctx, wait, workflow.TimerOptions{Summary: "The draw's time"}).Get(ctx, nil); err != nil {
			return result, cmp.Or(s.run("Cancel the draw", nil, drawer.CancelDraw, job.DrawID), err)
		}
	}
	var state enrollment.DrawState
	if err := s.run("Begin", &state, drawer.BeginDraw, job.DrawID); err != nil {
		return result, err
	}
	if state == enrollment.DrawCancelled {
		return result, cmp.Or(ctx.Err(), temporal.NewNonRetryableApplicationError("The draw was cancelled", activities.RefusedType, nil))
	}
	var students int
	if err := s.run("Go through the rounds, and store the result", &students, drawer.ComputeDraw, job.DrawID); err != nil {
		return result, err
	}
	if !job.Rehearse {
		if err := s.countDown("Give each student their seats", students, 2000, drawer.ApplyDraw, job.DrawID); err != nil {
			return result, err
		}
	}
	if err := s.run("End", &result, drawer.EndDraw, job.DrawID); err != nil {
		return result, err
	}
	return result, s.done(students)
}
