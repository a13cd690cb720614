package activities

import (
	"context"

	"registrar/hotpath/ledger"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// ServeWaitlists finishes the fills that are due, as after an edit or a rebuild, and moves word of
// those passed over to the journal.
func (a *Activities) ServeWaitlists(ctx context.Context) error {
	s := a.stores
	status, err := s.Ledger.Status(ctx)
	if err != nil {
		return err
	}
	for due := status.Unfilled; due > 0; {
		filled, err := s.Ledger.Fill(ctx)
		if err != nil {
			return err
		}
		if err := s.Kafka.Send(ctx, kafka.LogMessages(filled.Promotions...)...); err != nil {
			return err
		}
		due = filled.Unfilled
	}
	if status.Passes == 0 {
		return nil
	}
	return s.Ledger.TakePasses(ctx, func(passes []ledger.Pass) error {
		events := make([]event.Event, len(passes))
		for i, pass := range passes {
			events[i] = event.NewPass(pass.Pair, pass.Joined, pass.Reason, pass.Time)
		}
		return s.Postgres.Transact(ctx, func(tx postgres.Tx) error { return tx.Journal(ctx, events...) })
	})
}
