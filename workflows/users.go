package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"
)

// Released is ReleaseSeats's result.
type Released struct {
	Dropped int64 `json:"dropped"`
}

// ReleaseSeats drops the courses of a removed user, or of all removed users if userID is empty.
func ReleaseSeats(ctx workflow.Context, userID string) (result Released, err error) {
	err = workflow.ExecuteActivity(untilDone(ctx, "Drop their courses", time.Hour), releaser.ReleaseSeats, userID).Get(ctx, &result.Dropped)
	return result, err
}
