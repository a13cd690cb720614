package postgres

import (
	"context"
	"fmt"
	"time"

	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

const lockRelay = "SELECT pg_advisory_xact_lock(1380271945, 101)"

// Relay passes the oldest events that are not yet relayed to send, about mostBytes of the journal, and
// marks them and adds them to the feed if it succeeds within timeout. Relays take turns, so none overtakes
// another. It returns how many bytes of the journal that was.
func (s *Store) Relay(ctx context.Context, mostBytes int, timeout time.Duration, send func([]event.Outgoing) error) (size int, err error) {
	err = s.transact(ctx, begin(timeout, byIndexOnly, lockRelay), func(tx Tx) error {
		rows, err := tx.q.Unrelayed(ctx, pageSize, int64(mostBytes))
		if err != nil || len(rows) == 0 {
			return err
		}
		var events []event.Outgoing
		for _, row := range rows {
			appendEvents := event.AppendReadyMade
			if row.Kind == journalChanges {
				appendEvents = event.AppendChanges
			}
			if events, err = appendEvents(events, row.Body); err != nil {
				return fmt.Errorf("journal row %d: %w", row.JournalID, err)
			}
			size += len(row.Body)
		}
		if err := send(events); err != nil {
			return err
		}
		if err := tx.placeInFeed(ctx, events); err != nil {
			return err
		}
		return tx.q.MarkRelayed(ctx, convert(rows, func(row db.UnrelayedRow) int64 { return row.JournalID }))
	})
	return size, err
}

// JournalBacklog counts the journal's rows that are not yet relayed.
func (r Reader) JournalBacklog(ctx context.Context) (int64, error) { return r.q.CountUnrelayed(ctx) }

// TrimJournal deletes some rows that are relayed and older than age, and counts them.
func (s *Store) TrimJournal(ctx context.Context, age time.Duration) (trimmed int64, err error) {
	err = s.transact(ctx, begin(frozenAfter, byIndexOnly), func(tx Tx) error {
		trimmed, err = tx.q.TrimJournal(ctx, 200, age.Seconds())
		return err
	})
	return trimmed, err
}
