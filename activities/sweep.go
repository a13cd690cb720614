package activities

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// pendingTime is how long a change may be pending before someone has dropped it: longer than a
// request lives, and than a batch takes.
const pendingTime = 4 * time.Second

// Sweep finishes the changes that a crash left pending. It settles those that Postgres is done with, and
// produces the others again.
func (r *Reconciler) Sweep(ctx context.Context) (Pass, error) {
	if reason, err := r.rebuilder.CheckLedger(ctx); reason != "" || err != nil {
		return Pass{Skipped: reason, NeedsRebuild: reason != ""}, err
	}
	s := r.stores
	return s.runPass(ctx, "sweep", func(pass *Pass, status ledger.Status) error {
		if status.Pending == 0 {
			return nil
		}
		// Until Postgres has caught up, a change that it lacks is most likely just waiting in the log.
		catchingUp, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		if err := s.drain(catchingUp); errors.Is(err, context.DeadlineExceeded) {
			pass.Skipped = "Postgres is behind the log"
			return nil
		} else if err != nil {
			return err
		}
		pass.Checked = status.Pending
		return s.eachOverdue(ctx, status.Now.Add(-pendingTime), func(records []event.Record, state postgres.State) error {
			return s.finish(ctx, pass, status.Epoch, records, state)
		})
	})
}

func (s Stores) finish(ctx context.Context, pass *Pass, epoch int64, records []event.Record, state postgres.State) error {
	var done []enrollment.Stamp
	var lost []event.Record
	for _, r := range records {
		_, parked := state.Parked[postgres.KeyOf(r.Change)]
		applied := slices.ContainsFunc(r.Moves, func(m enrollment.Move) bool { return state.Rows[r.Pair(m)].Stamp == r.Stamp })
		// A change of an older epoch came from a dead letter, so the journal has its key.
		journaled := parked || applied || r.Stamp.Epoch < epoch
		if !journaled {
			// Even if a later change has overtaken it: a retry is told that it was accepted, so its key must last.
			lost = append(lost, r)
			pass.found(fmt.Sprintf("produced again: %s in %s to %s", r.UserID, r.Moves[0].CourseID, r.Moves[0].Status))
		} else if !r.Alters(state.Rows) {
			done = append(done, r.Stamp)
		}
	}
	settled, err := s.settle(ctx, state.Rows, done)
	if settled > 0 {
		pass.found(fmt.Sprintf("settled %d changes that Postgres already had", settled))
		pass.Mended += settled - 1
	}
	return errors.Join(err, s.Kafka.Log(ctx, lost...))
}

// eachOverdue passes visit the changes that have been pending since before a moment, and what Postgres knows of them.
func (s Stores) eachOverdue(ctx context.Context, before time.Time, visit func([]event.Record, postgres.State) error) error {
	return s.Ledger.EachPending(ctx, func(records []event.Record) error {
		records = slices.DeleteFunc(records, func(r event.Record) bool { return r.Time.After(before) })
		if len(records) == 0 {
			return nil
		}
		changes := make([]*enrollment.Change, len(records))
		for i, r := range records {
			changes[i] = r.Change
		}
		state, err := s.Postgres.State(ctx, postgres.PairsOf(changes))
		if err != nil {
			return err
		}
		return visit(records, state)
	})
}
