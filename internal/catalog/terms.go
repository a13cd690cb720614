package catalog

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// PutTerm adds or replaces a term.
func (c *Catalog) PutTerm(ctx context.Context, o Options, term enrollment.Term) error {
	put := func(*enrollment.Term) (enrollment.Term, error) { return term, term.Check() }
	_, err := editor[enrollment.Term]{
		part: terms, equal: enrollment.Term.Equal,
		describe: func(revision[enrollment.Term]) (event.Kind, string) { return event.TermSet, term.ID },
	}.run(ctx, c, o, []edit[enrollment.Term]{{id: term.ID, apply: put}})
	return err
}

type standingRevision = revision[enrollment.Standing]

// EditStandings sets students' opening times, credit caps and holds in a term that exists.
func (c *Catalog) EditStandings(ctx context.Context, o Options, termID string, standingEdits ...enrollment.StandingEdit) (Result, error) {
	if _, err := c.store.Term(ctx, termID); err != nil {
		return Result{}, err
	}
	edits := make([]edit[enrollment.Standing], len(standingEdits))
	for i, e := range standingEdits {
		edits[i] = edit[enrollment.Standing]{e.Row, enrollment.StandingID(termID, e.UserID), func(old *enrollment.Standing) (enrollment.Standing, error) {
			return e.Apply(termID, old)
		}}
	}
	return editor[enrollment.Standing]{
		part: standings, equal: enrollment.Standing.Equal,
		describe: func(r standingRevision) (event.Kind, string) { return event.StandingSet, r.after.UserID },
		check: func(tx postgres.Tx, revisions []standingRevision, refuse func(int, error)) error {
			// In a file, an unknown student is one more bad row.
			code := enrollment.UserNotFound
			if o.Mode == Import {
				code = enrollment.InvalidRequest
			}
			return checkStudents(ctx, tx, revisions, func(r standingRevision) {
				refuse(r.row, enrollment.Refuse(code, "User %s was not found", r.after.UserID))
			})
		},
	}.run(ctx, c, o, edits)
}

func checkStudents(ctx context.Context, tx postgres.Tx, revisions []standingRevision, unknown func(standingRevision)) error {
	ids := make([]string, len(revisions))
	for i, r := range revisions {
		ids[i] = r.after.UserID
	}
	found, err := tx.KnownUsers(ctx, ids)
	if err != nil {
		return err
	}
	known := make(map[string]bool, len(found))
	for _, id := range found {
		known[id] = true
	}
	for _, r := range revisions {
		if !known[r.after.UserID] {
			unknown(r)
		}
	}
	return nil
}
