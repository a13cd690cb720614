package postgres

import (
	"context"
	"time"

	"registrar/internal/postgres/db"
)

// Epochs are the newest epoch that a rebuild took, and the fence.
type Epochs struct {
	Newest int64
	Fence  int64
}

// Epochs reads both.
func (r Reader) Epochs(ctx context.Context) (Epochs, error) {
	row, err := r.q.Epochs(ctx)
	return Epochs(row), err
}

// TakeEpoch returns an epoch that was never used. After a restore from a backup the log may know a
// newer one than Postgres does, so the caller names an epoch to stay above.
func (s *Store) TakeEpoch(ctx context.Context, above int64) (epoch int64, err error) {
	err = s.Transact(ctx, func(tx Tx) error {
		epoch, err = tx.q.TakeEpoch(ctx, above)
		return err
	})
	return epoch, err
}

// RaiseFence waits for every writer that saw the old fence, and shuts out all older epochs.
func (s *Store) RaiseFence(ctx context.Context, epoch int64) error {
	return s.transact(ctx, begin(frozenAfter, lockFence), func(tx Tx) error {
		if raised, err := tx.q.RaiseFence(ctx, epoch); err != nil || raised == 0 {
			return err
		}
		return tx.ruleFence(ctx, epoch)
	})
}

// Offsets maps each partition of a topic to the offset of the first record that is not persisted.
func (r Reader) Offsets(ctx context.Context, topicID string) (map[int32]int64, error) {
	rows, err := r.q.Offsets(ctx, topicID)
	offsets := make(map[int32]int64, len(rows))
	for _, row := range rows {
		offsets[int32(row.Partition)] = row.NextOffset
	}
	return offsets, err
}

// Reconciliation is the latest result of one pass.
type Reconciliation struct {
	Pass       string
	Checked    int64
	Mended     int64
	FinishedAt time.Time
}

// SaveReconciliation notes that a pass has just finished.
func (s *Store) SaveReconciliation(ctx context.Context, pass string, checked, mended int) error {
	return s.q.SaveReconciliation(ctx, pass, int64(checked), int64(mended))
}

// Reconciliations lists the latest result of each pass.
func (r Reader) Reconciliations(ctx context.Context) ([]Reconciliation, error) {
	rows, err := r.q.Reconciliations(ctx)
	return convert(rows, func(row db.Reconciliation) Reconciliation { return Reconciliation(row) }), err
}
