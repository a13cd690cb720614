package activities

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// ReconcileSeats compares every pair that has nothing pending. It never writes a seat itself: on a
// mismatch it closes the ledger, and a rebuild follows.
func (a *Activities) ReconcileSeats(ctx context.Context) (Pass, error) {
	s := a.stores
	return s.runPass(ctx, "seats", func(pass *Pass, status ledger.Status) error {
		comparison := seatComparison{Stores: s, pause: s.pacer(ctx)}
		if err := comparison.run(ctx); err != nil {
			return err
		}
		pass.Checked = comparison.checked
		if pass.found(comparison.differences()...); pass.Mended == 0 {
			return nil
		}
		return s.Ledger.Condemn(ctx, status.Epoch)
	})
}

// seatComparison walks the pairs twice, since the ledger keeps each by course and by student.
type seatComparison struct {
	Stores
	pause      func()
	checked    int
	mismatches map[enrollment.Pair]string
}

func (c *seatComparison) differences() []string { return slices.Sorted(maps.Values(c.mismatches)) }

func (c *seatComparison) run(ctx context.Context) error {
	c.mismatches = map[enrollment.Pair]string{}
	byCourse := side{c.Postgres.LiveRowsOfCourses, c.Ledger.ByCourse, 25}
	if err := walk(ctx, c, postgres.Courses, byCourse); err != nil {
		return err
	}
	pairs := c.checked
	err := walk(ctx, c, postgres.Users, side{c.Postgres.LiveRowsOfUsers, c.Ledger.ByStudent, 500})
	c.checked = pairs
	return err
}

// side reads both stores' pairs by one of their two ids, some ids a step.
type side struct {
	rows     func(context.Context, []string) ([]enrollment.PairRow, error)
	statuses func(context.Context, []string) (ledger.Statuses, error)
	step     int
}

func walk[T any](ctx context.Context, c *seatComparison, table postgres.Table[T], by side) error {
	return table.Each(ctx, c.Postgres.Reader, func(page []postgres.Revised[T]) error {
		for rows := range slices.Chunk(page, by.step) {
			ids := make([]string, len(rows))
			for i, row := range rows {
				ids[i] = table.ID(row.Value)
			}
			if err := c.compare(ctx, by, ids); err != nil {
				return err
			}
			c.pause()
		}
		return nil
	})
}

// compare takes a cheap look, and a close one at whatever seems to differ.
func (c *seatComparison) compare(ctx context.Context, by side, ids []string) error {
	rows, err := by.rows(ctx, ids)
	if err != nil {
		return err
	}
	statuses, err := by.statuses(ctx, ids)
	if err != nil {
		return err
	}
	c.checked += len(rows)
	var suspects []enrollment.Pair
	for _, row := range rows {
		// The cheap look does not see a waitlist's order.
		if statuses[row.Pair] != row.Status || row.Status == enrollment.Waitlisted {
			suspects = append(suspects, row.Pair)
		}
		delete(statuses, row.Pair)
	}
	return c.confirm(ctx, slices.AppendSeq(suspects, maps.Keys(statuses)))
}

// confirm reads Postgres, the ledger, and Postgres again. Stamps only rise, so a row that is the same
// both times was that row when the ledger was read, and a pair with nothing pending must agree with it.
// That holds in the thick of a rush too.
func (c *seatComparison) confirm(ctx context.Context, pairs []enrollment.Pair) error {
	if len(pairs) == 0 {
		return nil
	}
	before, err := c.Postgres.State(ctx, pairs)
	if err != nil {
		return err
	}
	inspections, err := c.Ledger.Inspect(ctx, pairs)
	if err != nil {
		return err
	}
	after, err := c.Postgres.State(ctx, pairs)
	if err != nil {
		return err
	}
	for i, pair := range pairs {
		if row, found := after.Rows[pair], inspections[i]; row == before.Rows[pair] && !found.Pending && !found.Agrees(row) {
			c.mismatches[pair] = fmt.Sprintf("%q in %q: Postgres has %s; the ledger has %s", pair.UserID, pair.CourseID, cmp.Or(row.Status, "no row"), found)
		}
	}
	return nil
}
