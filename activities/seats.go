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

// ReconcileSeats compares every pair that has nothing pending, and every counter that stands still.
// It never writes a seat itself: on a mismatch it closes the ledger, and a rebuild follows. It only
// moves seats to their courses' pools, which an edit that was cut short leaves to it.
func (r *Reconciler) ReconcileSeats(ctx context.Context) (Pass, error) {
	s := r.stores
	return s.runPass(ctx, "seats", func(pass *Pass, status ledger.Status) error {
		comparison := seatComparison{Stores: s, pause: s.pacer(ctx)}
		if err := comparison.run(ctx, status.Epoch); err != nil {
			return err
		}
		pass.Checked = comparison.checked
		switch pass.found(comparison.differences()...); {
		case len(comparison.mismatches)+len(comparison.miscounts) > 0:
			return s.Ledger.CloseEpoch(ctx, status.Epoch)
		case len(comparison.misplaced) > 0:
			return s.Ledger.FitPools(ctx, slices.Collect(maps.Keys(comparison.misplaced)))
		}
		return nil
	})
}

// seatComparison walks through the users, and compares their pairs in both stores.
type seatComparison struct {
	Stores
	pause      func()
	checked    int
	mismatches map[enrollment.Pair]string
	miscounts  []string
	// misplaced goes by student.
	misplaced map[string]string
}

func (c *seatComparison) differences() []string {
	return slices.Concat(slices.Sorted(maps.Values(c.mismatches)), c.miscounts, slices.Sorted(maps.Values(c.misplaced)))
}

func (c *seatComparison) run(ctx context.Context, epoch int64) error {
	c.mismatches, c.misplaced = map[enrollment.Pair]string{}, map[string]string{}
	census, err := c.Ledger.StartCensus(ctx, epoch)
	if err != nil {
		return err
	}
	err = postgres.Users.Each(ctx, c.Postgres.Reader, func(page []postgres.Revised[enrollment.User]) error {
		for users := range slices.Chunk(page, 250) {
			ids := make([]string, len(users))
			for i, user := range users {
				ids[i] = user.Value.ID
			}
			if err := c.compare(ctx, census, ids); err != nil {
				return err
			}
			c.pause()
		}
		return nil
	})
	if err == nil {
		c.miscounts, err = census.Finish(ctx)
	}
	return err
}

// compare takes a cheap look, and a close one at whatever seems to differ.
func (c *seatComparison) compare(ctx context.Context, census *ledger.Census, userIDs []string) error {
	rows, err := c.Postgres.LiveRowsOfUsers(ctx, userIDs)
	if err != nil {
		return err
	}
	glances, err := census.Visit(ctx, userIDs)
	if err != nil {
		return err
	}
	c.checked += len(rows)
	var suspects []enrollment.Pair
	for _, row := range rows {
		// The cheap look sees neither a waitlist's order nor an offer's deadline.
		if glances[row.Pair] != (ledger.Glance{Status: row.Status, Credits: row.Credits, Seat: row.Seat}) || row.Status.Waits() {
			suspects = append(suspects, row.Pair)
		}
		delete(glances, row.Pair)
	}
	return c.confirm(ctx, slices.AppendSeq(suspects, maps.Keys(glances)))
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
		row, was, found := after.Rows[pair], before.Rows[pair], inspections[i]
		if found.Misplaced {
			c.misplaced[pair.UserID] = fmt.Sprintf("%q in %q: the ledger counts the seat in the wrong pool", pair.UserID, pair.CourseID)
		}
		if row.Stamp == was.Stamp && row.Voided == was.Voided && !found.Pending && !found.Agrees(row) {
			c.mismatches[pair] = fmt.Sprintf("%q in %q: Postgres has %s; the ledger has %s", pair.UserID, pair.CourseID, cmp.Or(row.Status, "no row"), found)
		}
	}
	return nil
}
