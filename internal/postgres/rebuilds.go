package postgres

import (
	"context"
	"time"

	"registrar/internal/postgres/db"
)

// keptRebuilds bounds the list, in epochs.
const keptRebuilds = 50

// Rebuild is one try at rebuilding the ledger.
type Rebuild struct {
	Epoch      int64
	Cause      string
	StartedAt  time.Time
	FinishedAt *time.Time
}

// StartRebuild notes why an epoch was taken.
func (s *Store) StartRebuild(ctx context.Context, epoch int64, cause string) error {
	return s.q.StartRebuild(ctx, epoch, cause, epoch-keptRebuilds+1)
}

// FinishRebuild notes that the ledger has opened in an epoch.
func (s *Store) FinishRebuild(ctx context.Context, epoch int64) error {
	return s.q.FinishRebuild(ctx, epoch)
}

// Rebuilds lists the latest tries, newest first.
func (r Reader) Rebuilds(ctx context.Context) ([]Rebuild, error) {
	rows, err := r.q.Rebuilds(ctx)
	return convert(rows, func(row db.Rebuild) Rebuild { return Rebuild(row) }), err
}
