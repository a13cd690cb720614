package postgres

import (
	"context"
	"slices"
	"time"

	"registrar/internal/event"
)

// TrimAudit deletes a batch of the oldest entries from before a moment, and counts them.
func (s *Store) TrimAudit(ctx context.Context, before time.Time) (deleted int64, err error) {
	err = s.transact(ctx, begin(frozenAfter, lockRelay, "SET LOCAL registrar.audit_edit = 'DELETE'"), func(tx Tx) error {
		if err := tx.q.RaiseAuditStart(ctx, before); err != nil {
			return err
		}
		deleted, err = tx.q.TrimAudit(ctx, before, pageSize)
		return err
	})
	return deleted, err
}

// TrimNotifications deletes a batch of those from before a moment, and counts them. Their events stay noted, so
// nobody is told again.
func (s *Store) TrimNotifications(ctx context.Context, before time.Time) (int64, error) {
	return s.q.TrimNotifications(ctx, before, pageSize)
}

// retained leaves out the events whose entries retention has deleted, or would have.
func (s *Store) retained(ctx context.Context, events []event.Received) ([]event.Received, error) {
	start, err := s.q.AuditStart(ctx)
	tooOld := func(e event.Received) bool { return e.OccurredAt.Before(start) }
	if err != nil || !slices.ContainsFunc(events, tooOld) {
		return events, err
	}
	var ids []string
	for _, e := range events {
		if tooOld(e) {
			ids = append(ids, e.ID)
		}
	}
	// The relay publishes an event before it commits its place in the feed.
	err = s.transact(ctx, begin(frozenAfter, lockRelay), func(tx Tx) error { return tx.q.SkipInFeed(ctx, ids) })
	return slices.DeleteFunc(slices.Clone(events), tooOld), err
}
