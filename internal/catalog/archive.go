package catalog

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// The steps below archive a term and bring it back, while admission goes on. Each is safe to repeat.

// coursesAtOnce bounds the rows that a step holds in memory.
const coursesAtOnce = 500

// ErrNotStill means that a term still has pending changes or waiting students.
var ErrNotStill = errors.New("the term still has pending changes or waiting students")

// CheckDeadLetters refuses a term with open dead letters, which hold seats that only the ledger knows of.
func (c *Catalog) CheckDeadLetters(ctx context.Context, termID string) error {
	parked, err := c.store.ParkedChanges(ctx)
	if err != nil || len(parked) == 0 {
		return err
	}
	courseIDs, err := c.store.CourseIDsOfTerm(ctx, termID)
	for _, pair := range postgres.PairsOf(parked) {
		if _, found := slices.BinarySearch(courseIDs, pair.CourseID); found {
			return enrollment.Refuse(enrollment.TermLocked, "Term %s has dead letters, as for %s in %s; replay or purge them first", termID, pair.UserID, pair.CourseID)
		}
	}
	return err
}

// CheckArchive refuses a term that is unknown, has dead letters or is being drawn.
func (c *Catalog) CheckArchive(ctx context.Context, termID string) error {
	term, err := c.store.Term(ctx, termID)
	return cmp.Or(err, checkNotDrawing(term), c.CheckDeadLetters(ctx, termID))
}

// BeginArchive has a term refuse every later change.
func (c *Catalog) BeginArchive(ctx context.Context, actor enrollment.Actor, termID string) error {
	return c.moveTerm(ctx, actor, termID, enrollment.Live, enrollment.Archiving, event.TermArchiving, nil)
}

// CancelArchive undoes BeginArchive.
func (c *Catalog) CancelArchive(ctx context.Context, actor enrollment.Actor, termID string) error {
	if err := c.moveTerm(ctx, actor, termID, enrollment.Archiving, enrollment.Live, event.TermUnarchived, nil); err != nil {
		return err
	}
	return c.uncompleteSeats(ctx, actor, termID)
}

// FinishArchive makes a term's rows history, or returns ErrNotStill. Evict must follow.
func (c *Catalog) FinishArchive(ctx context.Context, actor enrollment.Actor, termID string) error {
	term, err := c.store.Term(ctx, termID)
	if err == nil && term.State == enrollment.Archiving {
		if _, err = c.checkStill(ctx, c.store.Reader, termID); err == nil {
			err = c.completeSeats(ctx, actor, termID)
		}
	}
	if err != nil {
		return err
	}
	return c.moveTerm(ctx, actor, termID, enrollment.Archiving, enrollment.Archived, event.TermArchived, func(tx postgres.Tx) error {
		epoch, err := c.checkStill(ctx, tx.Reader, termID)
		return cmp.Or(err, checkEpoch(ctx, tx, epoch))
	})
}

// checkStill returns the epoch in which a term had nothing pending and nobody waiting, or ErrNotStill.
func (c *Catalog) checkStill(ctx context.Context, r postgres.Reader, termID string) (epoch int64, err error) {
	pending, epoch, err := c.ledger.PendingIn(ctx, termID)
	if err != nil {
		return 0, err
	}
	waiting, err := r.CountWaiting(ctx, termID)
	if err == nil && pending+waiting > 0 {
		err = ErrNotStill
	}
	return epoch, err
}

// Evict takes an archived term out of the ledger.
func (c *Catalog) Evict(ctx context.Context, termID string) error {
	courseIDs, err := c.store.CourseIDsOfTerm(ctx, termID)
	if err != nil {
		return err
	}
	students, err := c.store.StudentsOfCourses(ctx, courseIDs)
	if err != nil {
		return err
	}
	if err := c.mendTerm(ctx, termID); err != nil {
		return err
	}
	if err := c.ledger.Evict(ctx, termID, students); err != nil {
		return err
	}
	return c.mendContents(ctx, termID, courseIDs)
}

// BeginRestore makes an archived term's rows live again. It still refuses every change.
func (c *Catalog) BeginRestore(ctx context.Context, actor enrollment.Actor, termID string) error {
	return c.moveTerm(ctx, actor, termID, enrollment.Archived, enrollment.Restoring, event.TermRestoring, nil)
}

// FinishRestore puts a term back into the ledger, and then lets it take changes.
func (c *Catalog) FinishRestore(ctx context.Context, actor enrollment.Actor, termID string) error {
	term, err := c.store.Term(ctx, termID)
	if err != nil {
		return err
	}
	status, err := c.ledger.Status(ctx)
	if err == nil && term.State == enrollment.Restoring {
		err = c.restore(ctx, termID)
	}
	if err != nil {
		return err
	}
	err = c.moveTerm(ctx, actor, termID, enrollment.Restoring, enrollment.Live, event.TermUnarchived, func(tx postgres.Tx) error {
		if !status.Open() {
			return ledger.ErrClosed
		}
		return checkEpoch(ctx, tx, status.Epoch)
	})
	if err != nil {
		return err
	}
	return c.uncompleteSeats(ctx, actor, termID)
}

func (c *Catalog) restore(ctx context.Context, termID string) error {
	courseIDs, err := c.store.CourseIDsOfTerm(ctx, termID)
	if err != nil {
		return err
	}
	if err := cmp.Or(c.mendTerm(ctx, termID), c.mendContents(ctx, termID, courseIDs)); err != nil {
		return err
	}
	for some := range slices.Chunk(courseIDs, coursesAtOnce) {
		rows, err := c.store.LiveRowsOfCourses(ctx, some)
		if err != nil {
			return err
		}
		if err := c.ledger.Restore(ctx, termID, rows); err != nil {
			return err
		}
	}
	return nil
}

// moveTerm takes a term from one state to the next. ready runs last, while no rebuild can raise the fence.
func (c *Catalog) moveTerm(
	ctx context.Context, actor enrollment.Actor, termID string, from, to enrollment.TermState, kind event.Kind, ready func(postgres.Tx) error,
) error {
	move := func(old *enrollment.Term) (enrollment.Term, error) {
		if err := Update.permit(old != nil, "Term", termID, enrollment.NotFound); err != nil {
			return enrollment.Term{}, err
		}
		if old.State != from && old.State != to {
			return *old, enrollment.Refuse(enrollment.TermLocked, "Term %s is %s", termID, cmp.Or(old.State, "not archived"))
		}
		moved := *old
		moved.State = to
		return moved, checkNotDrawing(*old)
	}
	_, err := editor[enrollment.Term]{
		part: terms, equal: enrollment.Term.Equal,
		describe: func(termRevision) (event.Kind, string) { return kind, termID },
		prepare: func(tx postgres.Tx) error {
			return cmp.Or(postgres.Courses.Exclude(ctx, tx), postgres.Standings.Exclude(ctx, tx))
		},
		finish: func(tx postgres.Tx, revisions []termRevision, _ int64, _ func(int, error)) error {
			if ready == nil || len(revisions) == 0 {
				return nil
			}
			return ready(tx)
		},
	}.run(ctx, c, Options{Actor: actor}, []edit[enrollment.Term]{{id: termID, apply: move}})
	if err != nil {
		return err
	}
	return archives.mend(ctx, c, termID)
}

func (c *Catalog) mendTerm(ctx context.Context, termID string) error {
	return cmp.Or(terms.mend(ctx, c, termID), archives.mend(ctx, c, termID))
}

func (c *Catalog) mendContents(ctx context.Context, termID string, courseIDs []string) error {
	standingIDs, err := c.store.StandingIDsOfTerm(ctx, termID)
	if err != nil {
		return err
	}
	poolIDs, err := c.store.PoolIDsOfTerm(ctx, termID)
	if err != nil {
		return err
	}
	return cmp.Or(courses.mend(ctx, c, courseIDs...), pools.mend(ctx, c, poolIDs...), standings.mend(ctx, c, standingIDs...))
}
