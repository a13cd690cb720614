package catalog

import (
	"context"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// relinks reports whether a revision gives a course needs, or takes it with them to another offering.
func relinks(r courseRevision) bool {
	return r.before == nil || r.before.Offering() != r.after.Offering() || !slices.Equal(r.before.Needs, r.after.Needs)
}

// reviewLinks refuses a new need that nothing in the offering could meet, and warns of any other that nothing does now.
func reviewLinks(ctx context.Context, tx postgres.Tx, revisions []courseRevision, w *enrollment.Warnings, refuse func(int, error)) error {
	var touched []*enrollment.Course
	relinked, rows := map[string]bool{}, map[string]int{}
	for i := range revisions {
		r := &revisions[i]
		if len(r.after.Needs) > 0 {
			touched, relinked[r.after.ID], rows[r.after.ID] = append(touched, &r.after), relinks(*r), r.row
		}
		if b := r.before; b != nil && b.Code != "" && (relinks(*r) || b.Component != r.after.Component || b.Group != r.after.Group || !r.after.Active) {
			touched = append(touched, b)
		}
	}
	if len(touched) == 0 {
		return nil
	}
	offerings, err := tx.OfferedWith(ctx, touched)
	for _, first := range touched {
		offering := offerings[first.Offering()]
		delete(offerings, first.Offering())
		for _, course := range offering {
			for _, need := range course.Needs {
				offered := func(c enrollment.Course) bool { return c.Component == need }
				serves := func(c enrollment.Course) bool { return offered(c) && c.Active && c.Serves(&course) }
				if relinked[course.ID] && !slices.ContainsFunc(offering, offered) {
					refuse(rows[course.ID], enrollment.Invalid("needs", "names %s, but %s has no %s section in %s; add one first", need, course.Code, need, termName(course)))
				} else if course.Active && !slices.ContainsFunc(offering, serves) {
					w.Add(rows[course.ID], "Nobody can enroll in %s: it needs a %s section, and none that is offered goes with it.", course.ID, need)
				}
			}
		}
	}
	return err
}
