package activities

import (
	"context"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Waitlists gives free seats to those who wait.
type Waitlists struct {
	stores Stores
	// reservesNoted is the time up to which ended reserves have had their fill made due.
	reservesNoted time.Time
}

// Serve finishes the fills that are due, as after an edit, a rebuild or the end of a reserve, and moves word of those
// passed over to the journal. It is for one goroutine.
func (w *Waitlists) Serve(ctx context.Context) error {
	s := w.stores
	status, err := s.Ledger.Status(ctx)
	if err == nil && status.Open() {
		w.reservesNoted, err = s.Ledger.NoteEndedReserves(ctx, w.reservesNoted)
	}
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
