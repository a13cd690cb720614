package catalog

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

// CancelRestore undoes BeginRestore, without ever letting the term take a change. Evict must follow.
func (c *Catalog) CancelRestore(ctx context.Context, actor enrollment.Actor, termID string) error {
	return c.moveTerm(ctx, actor, termID, enrollment.Restoring, enrollment.Archived, event.TermArchived, nil)
}
