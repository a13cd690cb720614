package activities

import (
	"context"
	"fmt"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
)

// ReconcileCatalog gives the ledger Postgres's catalog wherever they differ,
// drops what removed users still hold, and forgets old receipts and imports of enrollments.
func (r *Reconciler) ReconcileCatalog(ctx context.Context) (Pass, error) {
	s := r.stores
	return s.runPass(ctx, "catalog", func(pass *Pass, _ ledger.Status) error {
		comparison := catalog.Comparison{Mend: true, Pause: s.pacer(ctx)}
		if err := catalog.New(s.Postgres, s.Ledger).Compare(ctx, &comparison); err != nil {
			return err
		}
		pass.Checked = comparison.Checked
		pass.found(comparison.Differences...)
		if err := s.Postgres.TrimMoveIns(ctx, moveInLifetime); err != nil {
			return err
		}
		if err := s.Postgres.TrimReceipts(ctx, time.Now().Add(-s.ReceiptLife)); err != nil {
			return err
		}
		dropped, err := r.releaser.ReleaseSeats(ctx, "")
		if dropped > 0 {
			pass.found(fmt.Sprintf("dropped %d enrollments of removed users", dropped))
		}
		return err
	})
}
