package activities

import (
	"context"

	"registrar/hotpath/ledger"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Waitlists gives free seats to those who wait.
type Waitlists struct{ stores Stores }

// Serve finishes the fills that are due, as after an edit or a rebuild, and moves word of those passed
// over to the journal.
func (w *Waitlists) Serve(ctx context.Context) error {
	s := w.stores
	status, err := s.Ledger.Status(ctx)
	for done := status.Due == 0; err == nil && !done; {
		done, err = s.fill(ctx)
	}
	if err != nil || status.PassOvers == 0 {
		return err
	}
	return s.Ledger.TakePassOvers(ctx, func(passOvers []ledger.PassOver) error {
		events := make([]event.Event, len(passOvers))
		for i, p := range passOvers {
			events[i] = event.NewPassOver(p.Pair, p.TermID, p.Joined, p.Reason, p.Time)
		}
		return s.Postgres.Transact(ctx, func(tx postgres.Tx) error { return tx.Journal(ctx, events...) })
	})
}
