package activities

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"registrar/hotpath/admission"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Drawer has the steps of a draw. Each takes the draw's id, and reads the rest from Postgres.
type Drawer struct {
	stores   Stores
	admitter *admission.Admitter
	// computing is a turn: each computation holds a whole campus in memory.
	computing chan struct{}
}

// BeginDraw marks the term, and says where the draw stands. One that can't begin is cancelled, so that it is in no other's way.
func (d *Drawer) BeginDraw(ctx context.Context, id string) (enrollment.DrawState, error) {
	draw, err := d.stores.Postgres.Draw(ctx, id)
	if err != nil || draw.Rehearse {
		return draw.State, final(err)
	}
	err = d.stores.editor().BeginDraw(ctx, &draw.Draw)
	if err != nil && !undecided(err) {
		if err := d.stores.editor().CancelDraw(ctx, enrollment.Actor{}, id, err.Error()); err != nil {
			return "", err
		}
	}
	if err != nil {
		return "", final(err)
	}
	draw, err = d.stores.Postgres.Draw(ctx, id)
	return draw.State, err
}

// CancelDraw follows the cancelling of the workflow, which may have come from the Temporal UI.
func (d *Drawer) CancelDraw(ctx context.Context, id string) error {
	return final(d.stores.editor().CancelDraw(ctx, enrollment.Actor{}, id, "Its workflow was cancelled."))
}

// ComputeDraw takes a snapshot, goes through the rounds in memory, and stores the result, unless that is done. It counts
// the students. A rehearsal is this step alone.
func (d *Drawer) ComputeDraw(ctx context.Context, id string) (int, error) {
	select {
	case d.computing <- struct{}{}:
		defer func() { <-d.computing }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	draw, err := d.stores.Postgres.Draw(ctx, id)
	if err == nil && draw.Totals == nil {
		if err = d.compute(ctx, &draw.Draw); err == nil {
			draw, err = d.stores.Postgres.Draw(ctx, id)
		}
	}
	if err != nil {
		return 0, final(err)
	}
	return draw.Totals.Students, nil
}

func (d *Drawer) compute(ctx context.Context, draw *enrollment.Draw) error {
	carts, err := d.stores.Postgres.EnteredCarts(ctx, draw.TermID)
	if err != nil {
		return err
	}
	world, entrants, err := d.stores.Ledger.Snapshot(ctx, draw.TermID, carts)
	if err != nil {
		return err
	}
	if !draw.Rehearse && world.Terms[draw.TermID].DrawID != draw.ID {
		return errors.New("the ledger does not have the term's mark yet")
	}
	entries, free := world.Draw(draw, entrants)
	tally := enrollment.NewTally(free)
	for i := range entries {
		tally.Add(&entries[i])
	}
	// Applied early, a permit's holder would find a seat free, and take one that was drawn for another.
	slices.SortStableFunc(entries, func(a, b enrollment.Entry) int { return lastIf(a.OverCapacity) - lastIf(b.OverCapacity) })
	return d.stores.Postgres.StoreResult(ctx, draw, entries, tally)
}

func lastIf(last bool) int {
	if last {
		return 1
	}
	return 0
}

// DrawResult is a workflow's result. Each course's figures stay in Postgres.
type DrawResult struct {
	TermID string `json:"termId"`
	enrollment.DrawTotals
}

// EndDraw waits until Postgres has every seat, and lets the term give others again.
func (d *Drawer) EndDraw(ctx context.Context, id string) (DrawResult, error) {
	draw, err := d.stores.Postgres.Draw(ctx, id)
	if err != nil {
		return DrawResult{}, final(err)
	}
	if draw.Rehearse {
		err = d.stores.Postgres.Transact(ctx, func(tx postgres.Tx) error {
			if _, err := tx.MoveDraw(ctx, id, enrollment.DrawScheduled, enrollment.DrawDone); err != nil {
				return err
			}
			return tx.TrimRehearsals(ctx, &draw.Draw)
		})
	} else {
		err = d.end(ctx, &draw)
	}
	if err != nil {
		return DrawResult{}, err
	}
	return DrawResult{draw.TermID, *draw.Totals}, nil
}

func (d *Drawer) end(ctx context.Context, draw *postgres.Draw) (err error) {
	draining, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	if err := d.stores.drain(draining); err != nil {
		return fmt.Errorf("waiting for Postgres: %w", err)
	}
	if err := d.stores.Postgres.Recount(ctx, draw.ID); err != nil {
		return err
	}
	if err := d.stores.editor().EndDraw(ctx, &draw.Draw); err != nil {
		return err
	}
	*draw, err = d.stores.Postgres.Draw(ctx, draw.ID)
	return err
}
