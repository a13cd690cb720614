package workflows

import (
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// OfConsumers lists the workflows that each consumer role runs, on its own task queue.
var OfConsumers = []any{ConsumeEvents, RetryEvents}

// FlowStatus is the input of RelayJournal and ConsumeEvents, and the answer to their status query.
type FlowStatus struct {
	// Total is as of the last round, over all runs.
	Total activities.Carried `json:"total"`
	// Failures counts the rounds in a row that failed without progress.
	Failures  int    `json:"failures"`
	LastError string `json:"lastError,omitempty"`
	Quiet     quiet  `json:"quietRounds,omitempty"`
}

// RelayJournal carries the journal's events to the domain topics, for ever.
func RelayJournal(ctx workflow.Context, status FlowStatus) error {
	return status.flow(ctx, RelayJournal, "Relay the journal", relayer.Relay)
}

// ConsumeEvents processes a consumer group's topics, for ever. It waits out an outage of any length.
func ConsumeEvents(ctx workflow.Context, status FlowStatus) error {
	return status.flow(ctx, ConsumeEvents, "Consume events", consumer.Consume)
}

func (s *FlowStatus) flow(ctx workflow.Context, self any, summary string, activity any) error {
	if err := workflow.SetQueryHandler(ctx, StatusQuery, func() (FlowStatus, error) { return *s, nil }); err != nil {
		return err
	}
	for !historyIsLong(ctx) {
		var round activities.Carried
		err := workflow.ExecuteActivity(s.Quiet.round(ctx, summary, 5*time.Minute), activity).Get(ctx, &round)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.HasDetails() {
			_ = failure.Details(&round)
		}
		s.note(round, err)
		// After a timeout the worker is gone, and another can take over at once.
		if err != nil && !temporal.IsTimeoutError(err) {
			if err := backOff(ctx, s.Failures); err != nil {
				return err
			}
		}
	}
	return workflow.NewContinueAsNewError(ctx, self, *s)
}

func (s *FlowStatus) note(round activities.Carried, err error) {
	s.Quiet.note(round.Events > 0, err)
	s.Total.Events += round.Events
	s.Total.SetAside += round.SetAside
	s.Total.Parked += round.Parked
	if err == nil || round.Events > 0 {
		s.Failures, s.LastError = 0, ""
	}
	if err != nil {
		s.Failures++
		s.LastError = cause(err)
	}
}

// Retried is RetryEvents's result.
type Retried struct {
	Tries  int `json:"tries"`
	Parked int `json:"parked"`
}

// RetryEvents tries a batch's failed events again after each delay, and then parks those that are left.
// An outage uses up no try.
func RetryEvents(ctx workflow.Context, delays []time.Duration) (Retried, error) {
	var result Retried
	for i, delay := range delays {
		result.Tries++
		summary := fmt.Sprintf("Retry %d of %d", result.Tries, len(delays))
		if err := workflow.NewTimerWithOptions(ctx, delay, workflow.TimerOptions{Summary: summary}).Get(ctx, nil); err != nil {
			return result, err
		}
		var failing int
		retry := activities.Retry{Number: result.Tries, Last: i == len(delays)-1}
		err := workflow.ExecuteActivity(untilDone(ctx, summary, 5*time.Minute), consumer.RetryEvents, retry).Get(ctx, &failing)
		if err != nil || failing == 0 {
			return result, err
		}
		if retry.Last {
			result.Parked = failing
		}
	}
	return result, nil
}
