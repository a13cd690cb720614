package temporal

import (
	"context"
	"fmt"

	"registrar/activities"
	"registrar/workflows"
)

// StartErasure starts erasing a user, or joins the run that does the same with their seats.
func (c *Client) StartErasure(ctx context.Context, job activities.EraseJob) (string, error) {
	task := fmt.Sprintf("Erase user %.100s", job.UserID)
	if job.ReleaseSeats {
		task += ", and drop their courses"
	}
	return c.startAlone(ctx, idFor("erase", job.UserID), task, workflows.EraseUser, job)
}
