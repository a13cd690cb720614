package workflows

import (
	"fmt"
	"time"

	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// ReplayDeadLetters tries dead letters again. Each entry's own result is kept in Postgres, so that the
// history stays small however many there are.
func ReplayDeadLetters(ctx workflow.Context, selection activities.Selection) (activities.Tally, error) {
	return workThrough(ctx, selection, "Replay", deadLetters.ReplayDeadLetters)
}

// PurgeDeadLetters gives up on dead letters, and frees their seats.
func PurgeDeadLetters(ctx workflow.Context, selection activities.Selection) (activities.Tally, error) {
	return workThrough(ctx, selection, "Purge", deadLetters.PurgeDeadLetters)
}

func workThrough(ctx workflow.Context, selection activities.Selection, verb string, activity any) (activities.Tally, error) {
	var tally activities.Tally
	if err := workflow.SetQueryHandler(ctx, StatusQuery, func() (activities.Tally, error) { return tally, nil }); err != nil {
		return nil, err
	}
	err := workflow.ExecuteActivity(untilDone(ctx, "Choose the entries", time.Minute), deadLetters.ChooseDeadLetters, selection).Get(ctx, &tally)
	for err == nil && tally.Waiting() > 0 {
		var next activities.Tally
		summary := fmt.Sprintf("%s %d entries", verb, tally.Waiting())
		err = workflow.ExecuteActivity(untilDone(ctx, summary, 3*time.Minute), activity, selection.Actor).Get(ctx, &next)
		tally = next
	}
	return tally, err
}
