package temporal

import (
	"context"

	"registrar/activities"
	"registrar/workflows"
)

// NewMoveInID returns the id under which to stage an import of enrollments.
func NewMoveInID() string { return uniqueID("import-enrollments") }

// StartMoveIn starts admitting the rows that are staged under an id.
func (c *Client) StartMoveIn(ctx context.Context, id string, job activities.MoveIn) error {
	_, err := c.start(ctx, workerQueue, id, "Import enrollments", workflows.ImportEnrollments, job)
	return err
}
