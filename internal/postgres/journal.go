package postgres

import (
	"context"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// The kinds of journal row.
const (
	journalChanges = "CHANGES"
	journalEvents  = "EVENTS"
)

// Journal writes events, which so exist if and only if the transaction commits.
func (tx Tx) Journal(ctx context.Context, events ...event.Event) error {
	if err := tx.nameActors(ctx, events); err != nil {
		return err
	}
	for chunk := range slices.Chunk(events, 2000) {
		if err := tx.q.WriteJournal(ctx, journalEvents, event.Encode(chunk)); err != nil {
			return err
		}
	}
	return nil
}

// nameActors names those whom a workflow knows only by id.
func (tx Tx) nameActors(ctx context.Context, events []event.Event) error {
	names := map[string]*string{}
	for i := range events {
		p := &events[i].Payload
		if p.ActorID == nil || *p.ActorName != "" {
			continue
		}
		if names[*p.ActorID] == nil {
			users, err := tx.UsersByID(ctx, []string{*p.ActorID})
			if err != nil {
				return err
			}
			if names[*p.ActorID] = p.ActorName; len(users) > 0 {
				names[*p.ActorID] = &users[0].Name
			}
		}
		p.ActorName = names[*p.ActorID]
	}
	return nil
}

// SettledJournalRow returns the id of a row such that every change journaled from now on comes after it. Rows commit out of
// order, so it waits for the batches that are under way.
func (s *Store) SettledJournalRow(ctx context.Context) (end int64, err error) {
	err = s.transact(ctx, begin(frozenAfter, lockFence), func(tx Tx) error {
		end, err = tx.q.NewestJournalRow(ctx)
		return err
	})
	return end, err
}

// EachJournaledChange passes to visit the changes that were persisted after a row and since a moment, oldest first.
func (r Reader) EachJournaledChange(ctx context.Context, afterRow int64, since time.Time, visit func([]*enrollment.Change) error) error {
	return scan(func(last db.JournaledChangesAfterRow) ([]db.JournaledChangesAfterRow, error) {
		return r.q.JournaledChangesAfter(ctx, max(afterRow, last.JournalID), since, 50)
	}, func(rows []db.JournaledChangesAfterRow) error {
		var changes []*enrollment.Change
		for _, row := range rows {
			journaled, err := event.DecodeJournaled(row.Body)
			if err != nil {
				return err
			}
			for _, j := range journaled {
				changes = append(changes, j.Change)
			}
		}
		return visit(changes)
	})
}
