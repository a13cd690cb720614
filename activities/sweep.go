package activities

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// pendingTime is how long a change may be pending before someone has dropped it: longer than a
// request lives, and than a batch takes.
const pendingTime = 4 * time.Second

// Behind is the one reason to skip a sweep that is no reason to rebuild the ledger.
const Behind = "Postgres is behind the log"

// Sweep finishes the changes that a crash left pending. It settles those that Postgres has, and produces
// the others again.
func (a *Activities) Sweep(ctx context.Context) (Pass, error) {
	if reason, err := a.CheckLedger(ctx); reason != "" || err != nil {
		return Pass{Skipped: reason}, err
	}
	s := a.stores
	return s.runPass(ctx, "sweep", func(pass *Pass, status ledger.Status) error {
		if status.Pending == 0 {
			return nil
		}
		// Until Postgres has caught up, a change that it lacks is most likely just waiting in the log.
		catchingUp, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		if err := s.drain(catchingUp); errors.Is(err, context.DeadlineExceeded) {
			pass.Skipped = Behind
			return nil
		} else if err != nil {
			return err
		}
		pass.Checked = status.Pending
		return s.eachOverdue(ctx, status.Now.Add(-pendingTime), func(rows postgres.Rows, lost []*enrollment.Change) error {
			settled, err := s.settle(ctx, rows)
			if settled > 0 {
				pass.found(fmt.Sprintf("settled %d pairs that Postgres already had", settled))
				pass.Mended += settled - 1
			}
			for _, change := range lost {
				pass.found(fmt.Sprintf("produced again: %s in %s to %s", change.UserID, change.CourseID, change.Status))
			}
			return errors.Join(err, s.Kafka.Send(ctx, kafka.LogMessages(lost...)...))
		})
	})
}

// eachOverdue looks up the changes that have been pending since before a moment. It passes visit their
// rows, and those of them that Postgres has neither applied, voided nor parked.
func (s Stores) eachOverdue(ctx context.Context, before time.Time, visit func(rows postgres.Rows, lost []*enrollment.Change) error) error {
	return s.Ledger.EachPending(ctx, func(changes []*enrollment.Change) error {
		changes = slices.DeleteFunc(changes, func(c *enrollment.Change) bool { return c.Time.After(before) })
		if len(changes) == 0 {
			return nil
		}
		state, err := s.Postgres.State(ctx, postgres.PairsOf(changes))
		if err != nil {
			return err
		}
		return visit(state.Rows, slices.DeleteFunc(changes, func(c *enrollment.Change) bool {
			_, parked := state.Parked[postgres.KeyOf(c)]
			return parked || !slices.ContainsFunc(c.Moves(), func(m enrollment.Move) bool { return state.Rows[m.Pair].Admits(c.Stamp) })
		}))
	})
}
