package temporal

import (
	"context"
	"fmt"

	"registrar/internal/enrollment"
	"registrar/workflows"
)

// NewDrawID returns an id for a draw or a rehearsal, and its workflow.
func NewDrawID(rehearse bool) string {
	if rehearse {
		return uniqueID("rehearsal")
	}
	return uniqueID("draw")
}

// StartDraw starts the workflow of a draw that Postgres has, unless it is running.
func (c *Client) StartDraw(ctx context.Context, d enrollment.Draw) (string, error) {
	summary := "Draw the carts of term " + d.TermID
	if d.Rehearse {
		summary = "Rehearse the draw of term " + d.TermID
	}
	return c.start(ctx, workerQueue, d.ID, summary, workflows.RunDraw, workflows.DrawJob{DrawID: d.ID, At: d.At, Rehearse: d.Rehearse})
}

// CancelDraw ends the wait of a draw's workflow, if it has one.
func (c *Client) CancelDraw(ctx context.Context, id string) error {
	if err := c.client.CancelWorkflow(ctx, id, ""); err != nil && !isNotFound(err) {
		return fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return nil
}
