package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// stepTimeout ends a try that hangs. The next one goes on from where it stopped.
const stepTimeout = 10 * time.Minute

// steps runs the steps of an admin's job, shows each, and answers the status query.
type steps struct {
	ctx workflow.Context
	at  Progress
}

func newSteps(ctx workflow.Context) (*steps, error) {
	s := &steps{ctx: ctx}
	return s, workflow.SetQueryHandler(ctx, StatusQuery, func() (Progress, error) { return s.at, nil })
}

func (s *steps) show(at Progress) error {
	s.at = at
	return showProgress(s.ctx, at)
}

// run runs an activity until it succeeds or is refused.
func (s *steps) run(name string, result, activity any, args ...any) error {
	return s.runAt(Progress{Step: name}, result, activity, args...)
}

func (s *steps) runAt(at Progress, result, activity any, args ...any) error {
	if err := s.show(at); err != nil {
		return err
	}
	return workflow.ExecuteActivity(untilDone(s.ctx, at.Step, stepTimeout), activity, args...).Get(s.ctx, result)
}

// countDown repeats an activity that takes a job and a batch's size, and returns how much is left. Batches grow
// with the total, so that the history does not.
func (s *steps) countDown(name string, total, leastBatch int, activity, job any) error {
	const mostBatches = 25
	for left := total; left > 0; {
		if err := s.runAt(Progress{name, max(total-left, 0), total}, &left, activity, job, max(leastBatch, total/mostBatches+1)); err != nil {
			return err
		}
	}
	return nil
}

func (s *steps) done(total int) error { return s.show(Progress{"Done", total, total}) }

// Refusal returns the sentence with which a step was refused, or nothing if err is of another kind.
func Refusal(err error) string {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.Type() == activities.RefusedType {
		return failure.Message()
	}
	return ""
}
