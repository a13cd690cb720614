package catalog

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strconv"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

type termRevision = revision[enrollment.Term]

// PutTerm adds or replaces a term. It has no dry run.
func (c *Catalog) PutTerm(ctx context.Context, o Options, term enrollment.Term) (Result, error) {
	put := func(old *enrollment.Term) (enrollment.Term, error) {
		if old != nil {
			term.DrawID = old.DrawID
			return term, cmp.Or(checkLive(*old), term.Check())
		}
		return term, term.Check()
	}
	return editor[enrollment.Term]{
		part: terms, equal: enrollment.Term.Equal,
		describe: func(termRevision) (event.Kind, string) { return event.TermSet, term.ID },
		review: func(tx postgres.Tx, _ []termRevision, w *enrollment.Warnings, _ func(int, error)) error {
			return warnOfTerm(ctx, tx, term, w)
		},
	}.run(ctx, c, o, []edit[enrollment.Term]{{id: term.ID, apply: put}})
}

// DeleteTerm deletes a term that no course names, with its standings.
func (c *Catalog) DeleteTerm(ctx context.Context, o Options, termID string) error {
	var standingIDs []string
	err := postgres.Terms.Edit(ctx, c.store, []string{termID}, func(tx postgres.Tx, found map[string]postgres.Revised[enrollment.Term]) error {
		term, exists := found[termID]
		if err := cmp.Or(Update.permit(exists, "Term", termID, enrollment.NotFound), checkNotDrawing(term.Value), postgres.Standings.Exclude(ctx, tx)); err != nil {
			return err
		}
		if o.IfRevision != nil && !o.IfRevision(term.Revision) {
			return errEditedMeanwhile
		}
		courseIDs, err := tx.CourseIDsOfTerm(ctx, termID)
		if err != nil {
			return err
		}
		if len(courseIDs) > 0 {
			return enrollment.Refuse(enrollment.TermLocked, "Term %s can't be deleted while courses name it, as %s does; archive it instead", termID, courseIDs[0])
		}
		if standingIDs, err = tx.StandingIDsOfTerm(ctx, termID); err != nil {
			return err
		}
		if err := tx.DeleteTerm(ctx, termID); err != nil {
			return err
		}
		return tx.Journal(ctx, event.New(event.TermDeleted, o.Actor, termID, term.Value, nil))
	})
	if err != nil {
		return err
	}
	ctx, cancel := afterward(ctx, len(standingIDs))
	defer cancel()
	if err := errors.Join(c.mendTerm(ctx, termID), standings.mend(ctx, c, standingIDs...)); err != nil {
		slog.WarnContext(ctx, "the ledger missed a term's deletion; the next rebuild or catalog pass brings it", "error", err)
	}
	return nil
}

type standingRevision = revision[enrollment.Standing]

// EditStandings sets students' opening times, credit caps and holds in a term that exists.
func (c *Catalog) EditStandings(ctx context.Context, o Options, termID string, standingEdits ...enrollment.StandingEdit) (Result, error) {
	term, err := c.store.Term(ctx, termID)
	if err != nil {
		return Result{}, err
	}
	edits := make([]edit[enrollment.Standing], len(standingEdits))
	for i, e := range standingEdits {
		edits[i] = edit[enrollment.Standing]{e.Row, enrollment.StandingID(termID, e.UserID), func(old *enrollment.Standing) (enrollment.Standing, error) {
			after, err := e.Apply(termID, old)
			if err == nil && old != nil && old.Hold != "" && after.Hold == "" && e.UserID == o.Actor.ID {
				err = errOwnHold
			}
			return after, err
		}}
	}
	return editor[enrollment.Standing]{
		part: standings, equal: enrollment.Standing.Equal,
		describe: func(r standingRevision) (event.Kind, string) { return event.StandingSet, r.after.UserID },
		fields:   []string{"userId", "opensAt", "maxCredits", "hold"}, cells: standingCells(term.Zone()),
		prepare: func(tx postgres.Tx) error {
			current, err := tx.Term(ctx, termID)
			return cmp.Or(err, checkLive(current))
		},
		review: func(_ postgres.Tx, revisions []standingRevision, w *enrollment.Warnings, _ func(int, error)) error {
			warnOfStandings(term, revisions, w)
			return nil
		},
		check: func(tx postgres.Tx, revisions []standingRevision, refuse func(int, error)) error {
			if err := refuseErased(ctx, tx, revisions, givenHold, refuse); err != nil {
				return err
			}
			return checkUsers(ctx, tx, o.Mode, revisions, func(s enrollment.Standing) string { return s.UserID }, refuse)
		},
	}.run(ctx, c, o, edits)
}

func standingCells(zone *time.Location) func(enrollment.Standing) []string {
	return func(s enrollment.Standing) []string {
		var opensAt, maxCredits string
		if s.OpensAt != nil {
			opensAt = localTime(*s.OpensAt, zone)
		}
		if s.MaxCredits != nil {
			maxCredits = strconv.FormatFloat(*s.MaxCredits, 'f', -1, 64)
		}
		return []string{s.UserID, opensAt, maxCredits, s.Hold}
	}
}
