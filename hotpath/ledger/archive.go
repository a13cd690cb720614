package ledger

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// inState keeps a worker that was given up for dead from undoing what came after it.
func (v *view) inState(termID string, state enrollment.TermState) error {
	if found := v.Terms[termID].State; found != state {
		return fmt.Errorf("the ledger has term %s in the state %q, not %s", termID, found, state)
	}
	return nil
}

// PendingIn counts the changes that Postgres may not have yet in a term that is being archived, and so gets no more.
// It returns the ledger's epoch too.
func (l *Ledger) PendingIn(ctx context.Context, termID string) (pending int, epoch int64, err error) {
	v, err := l.read(ctx, 0, func(*view) {})
	if err != nil {
		return 0, 0, err
	}
	if err := v.inState(termID, enrollment.Archiving); err != nil {
		return 0, 0, err
	}
	err = l.EachPending(ctx, func(records []event.Record) error {
		for _, record := range records {
			if slices.ContainsFunc(record.Moves, func(m enrollment.Move) bool { return v.TermOf(m.CourseID) == termID }) {
				pending++
			}
		}
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	return pending, v.catalog.version.epoch, l.stillIn(ctx, v.catalog.version.epoch)
}

// Evict takes an archived term's pairs from some students.
func (l *Ledger) Evict(ctx context.Context, termID string, userIDs []string) error {
	_, err := l.rewrite(ctx, userIDs, (*view).askWhole, func(c *commit, s *student) (pairs []rewritten, _ error) {
		for i, pair := range s.Pairs {
			if c.view.TermOf(pair.CourseID) == termID {
				pairs = append(pairs, rewritten{Pair: rules.Pair{CourseID: pair.CourseID}, mark: s.marks[i]})
			}
		}
		return pairs, c.view.inState(termID, enrollment.Archived)
	})
	return err
}

// Restore gives back the pairs of a term that is being restored, whose courses must be back already.
func (l *Ledger) Restore(ctx context.Context, termID string, rows []enrollment.PairRow) error {
	byUser := map[string][]enrollment.PairRow{}
	for _, row := range rows {
		byUser[row.UserID] = append(byUser[row.UserID], row)
	}
	_, err := l.rewrite(ctx, slices.Collect(maps.Keys(byUser)), (*view).askWhole, func(c *commit, s *student) (pairs []rewritten, _ error) {
		for _, row := range byUser[s.ID] {
			course := c.view.Courses[row.CourseID]
			if course == nil {
				return nil, fmt.Errorf("the ledger lacks course %s", row.CourseID)
			}
			if s.index(row.CourseID) < 0 {
				pairs = append(pairs, rewritten{Pair: rules.PairOf(course.ID, course.PoolID, row.Row), mark: markOf(termID, row.Row)})
			}
		}
		return pairs, c.view.inState(termID, enrollment.Restoring)
	})
	return err
}
