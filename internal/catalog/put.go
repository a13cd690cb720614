package catalog

import (
	"context"

	"registrar/hotpath/ledger"
	"registrar/internal/postgres"
)

// put gives entries to the ledger, and fails if that is one which a newer epoch has replaced.
func (c *Catalog) put(ctx context.Context, kind ledger.Kind, entries []ledger.Entry, fence int64) error {
	if len(entries) == 0 {
		return nil
	}
	if err := c.ledger.Put(ctx, kind, entries); err != nil {
		return err
	}
	// A closed ledger admits nobody.
	status, err := c.ledger.Status(ctx)
	if err == nil && status.Open() && status.Epoch < fence {
		return ledger.ErrClosed
	}
	return err
}

// withdraw takes entries away from the ledger before their rows commit.
func (c *Catalog) withdraw(ctx context.Context, tx postgres.Tx, kind ledger.Kind, entries []ledger.Entry) error {
	epochs, err := tx.Epochs(ctx)
	if err != nil {
		return err
	}
	return c.put(ctx, kind, entries, epochs.Fence)
}

// checkEpoch refuses a ledger that a newer one has replaced: what it agreed to counts for nothing.
func checkEpoch(ctx context.Context, tx postgres.Tx, epoch int64) error {
	epochs, err := tx.Epochs(ctx)
	if err == nil && epochs.Fence != epoch {
		return ledger.ErrClosed
	}
	return err
}
