package workflows

import (
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// PartitionStatus is PersistPartition's input, and the answer to its status query.
type PartitionStatus struct {
	Partition int32 `json:"partition"`
	// Total is the progress as of the last round, over all runs.
	Total activities.Progress `json:"total"`
	// Failures counts the rounds in a row that failed without progress.
	Failures  int    `json:"failures"`
	LastError string `json:"lastError,omitempty"`
	Quiet     quiet  `json:"quietRounds,omitempty"`
}

// PersistPartition carries one partition of the log into Postgres, for ever. A transient error is
// retried without end, since giving up would dead-letter a whole outage.
func PersistPartition(ctx workflow.Context, status PartitionStatus) error {
	if err := workflow.SetQueryHandler(ctx, StatusQuery, func() (PartitionStatus, error) { return status, nil }); err != nil {
		return err
	}
	for !historyIsLong(ctx) {
		var round activities.Progress
		summary := fmt.Sprintf("Persist partition %d from offset %d", status.Partition, status.Total.NextOffset)
		err := workflow.ExecuteActivity(status.Quiet.round(ctx, summary, 2*time.Minute), persister.Persist, status.Partition).Get(ctx, &round)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.HasDetails() {
			_ = failure.Details(&round)
		}
		status.note(round, err)
		workflow.SetCurrentDetails(ctx, status.details())

		if round.Parked > 0 {
			// Not awaited: the partition must not wait for the dead-letter topic. The sweep makes up for a failure.
			workflow.ExecuteActivity(once(ctx, "Publish dead letters", 5*time.Minute), deadLetters.PublishDeadLetters)
		}
		// After a timeout the worker is gone, and another can take over at once.
		if err != nil && !temporal.IsTimeoutError(err) {
			if err := backOff(ctx, status.Failures); err != nil {
				return err
			}
		}
	}
	return workflow.NewContinueAsNewError(ctx, PersistPartition, status)
}

func (s *PartitionStatus) note(round activities.Progress, err error) {
	s.Quiet.note(round.Batches > 0, err)
	if err == nil || round.Batches > 0 {
		s.Total.Add(round)
		s.Failures, s.LastError = 0, ""
	}
	if err != nil {
		s.Failures++
		s.LastError = cause(err)
	}
}

func (s *PartitionStatus) details() string {
	details := fmt.Sprintf("At offset %d: %d applied, %d parked.", s.Total.NextOffset, s.Total.Applied, s.Total.Parked)
	if s.Failures > 0 {
		details += fmt.Sprintf(" Stalled, after %d failures in a row; the status query has the error.", s.Failures)
	}
	return details
}

// cause strips an activity's error of Temporal's wrapping.
func cause(err error) string {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return failure.Message()
	}
	return err.Error()
}
