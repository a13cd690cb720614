package postgres

import (
	"context"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// Seed is the first content of a database.
type Seed struct {
	Terms   []enrollment.Term
	Pools   []enrollment.Pool
	Courses []enrollment.Course
	// Seats gives the time at which each was taken.
	Seats       map[enrollment.Pair]time.Time
	Completions []enrollment.List[enrollment.Completion]
	Holds       []enrollment.List[enrollment.Hold]
	Carts       []enrollment.Cart
}

// Seed stores all of it or none. It goes past the ledger and makes no events, so a rebuild must follow.
func (s *Store) Seed(ctx context.Context, seed Seed) error {
	var rows db.InsertRowsParams
	for pair, taken := range seed.Seats {
		rows.CourseIds, rows.UserIds, rows.Times = append(rows.CourseIds, pair.CourseID), append(rows.UserIds, pair.UserID), append(rows.Times, taken)
		rows.Seqs = append(rows.Seqs, int64(len(rows.Times)))
	}
	n := len(seed.Seats)
	rows.Statuses = slices.Repeat([]string{string(enrollment.Confirmed)}, n)
	rows.Epochs, rows.Credits, rows.Replaces, rows.Withs = make([]int64, n), make([]float64, n), make([]string, n), make([]string, n)
	rows.Reserves, rows.OverCapacityBys, rows.OfferEnds = make([]string, n), make([]string, n), make([]time.Time, n)
	// A term's rows are marked as history when its state changes, so each starts live.
	live := slices.Clone(seed.Terms)
	for i := range live {
		live[i].State = enrollment.Live
	}
	return s.Transact(ctx, func(tx Tx) error {
		revision, err := tx.NextRevision(ctx)
		for _, step := range []func() error{
			func() error { return Terms.Save(ctx, tx, live, revision) },
			func() error { return Pools.Save(ctx, tx, seed.Pools, revision) },
			func() error { return Courses.Save(ctx, tx, seed.Courses, revision) },
			func() error { return tx.q.InsertRows(ctx, rows) },
			func() error { return Completions.Save(ctx, tx, seed.Completions, revision) },
			func() error { return Holds.Save(ctx, tx, seed.Holds, revision) },
			func() error { return Terms.Save(ctx, tx, seed.Terms, revision) },
		} {
			if err == nil {
				err = step()
			}
		}
		for i := 0; i < len(seed.Carts) && err == nil; i++ {
			_, err = tx.SaveCart(ctx, seed.Carts[i])
		}
		return err
	})
}
