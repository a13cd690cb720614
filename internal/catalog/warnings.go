package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

func warnOfCourses(ctx context.Context, tx postgres.Tx, revisions []courseRevision, w *enrollment.Warnings) error {
	if err := warnOfClashes(ctx, tx, revisions, w); err != nil {
		return err
	}
	return warnOfLookAlikes(ctx, "courses", postgres.Courses.ID, tx.CoursesAlike, revisions, w)
}

func warnOfTerms(terms map[string]enrollment.Term, revisions []courseRevision, w *enrollment.Warnings) {
	others := "No term is set up yet."
	if len(terms) > 0 {
		others = "The terms are " + strings.Join(slices.Sorted(maps.Keys(terms)), ", ") + "."
	}
	for _, r := range revisions {
		if leavesTerm(r) {
			w.Add(r.row, "Course %s moves from %s to %s, and is no longer offered in the first.", r.after.ID, r.before.TermID, termName(r.after))
		}
		if term := r.after.TermID; term != "" && terms[term].ID == "" && (r.before == nil || r.before.TermID != term) {
			w.Add(r.row, "There is no term %s, so no window, hold or credit limit applies to its courses. %s", term, others)
		}
	}
}

// warnOfClashes looks at the courses that now take hours which they did not. An edit evicts nobody.
func warnOfClashes(ctx context.Context, tx postgres.Tx, revisions []courseRevision, w *enrollment.Warnings) error {
	moved := map[string]courseRevision{}
	for _, r := range revisions {
		if r.before != nil && r.after.Active && r.after.TermID != "" && len(r.after.Meetings) > 0 &&
			(!r.before.Active || r.before.TermID != r.after.TermID || !slices.EqualFunc(r.before.Meetings, r.after.Meetings, enrollment.Meeting.SameTime)) {
			moved[r.after.ID] = r
		}
	}
	if len(moved) == 0 {
		return nil
	}
	pairs, err := tx.CoursesTakenBeside(ctx, slices.Collect(maps.Keys(moved)))
	for _, p := range pairs {
		if _, both := moved[p.Other.ID]; both && p.Other.ID < p.CourseID {
			continue // It was named the other way round.
		}
		if r := moved[p.CourseID]; rules.Clash(r.after.Meetings, p.Other.Meetings) {
			w.Add(r.row, "Course %s clashes with %s for %s. Both seats are kept.", p.CourseID, p.Other.ID, studentsName(p.Students))
		}
	}
	return err
}

// warnOfLookAlikes names each new id that looks like an older one, or like another new one.
func warnOfLookAlikes[T any](
	ctx context.Context, plural string, idOf func(T) string, find func(context.Context, []string) ([][]string, error),
	revisions []revision[T], w *enrollment.Warnings,
) error {
	var ids []string
	for _, r := range revisions {
		if r.before == nil {
			ids = append(ids, idOf(r.after))
		}
	}
	if len(ids) == 0 {
		return nil
	}
	groups, err := find(ctx, ids)
	like := map[string]string{}
	for _, group := range groups {
		for _, id := range group[1:] {
			like[id] = group[0]
		}
	}
	for _, r := range revisions {
		if other, alike := like[idOf(r.after)]; alike && r.before == nil {
			w.Add(r.row, "The new id %q looks like %q, but they are two %s. If they should be one, remove one.", idOf(r.after), other, plural)
		}
	}
	return err
}

func warnOfUsers(ctx context.Context, tx postgres.Tx, actor enrollment.Actor, revisions []userRevision, w *enrollment.Warnings) error {
	for _, r := range revisions {
		if r.after.ID == actor.ID && (!r.after.Active || r.after.Role != enrollment.Admin) {
			w.Add(r.row, "This ends your own access as an admin. Only another admin can give it back.")
		}
	}
	return warnOfLookAlikes(ctx, "users", postgres.Users.ID, tx.UsersAlike, revisions, w)
}

func warnOfTerm(ctx context.Context, tx postgres.Tx, term enrollment.Term, w *enrollment.Warnings) error {
	if term.OpensAt != nil && term.DropDeadline != nil && !term.DropDeadline.After(*term.OpensAt) {
		w.Add(0, "The drop deadline passes before registration opens, so students can drop no course.")
	}
	if term.ClosesAt == nil {
		return nil
	}
	late, err := tx.StandingsOpeningFrom(ctx, term.ID, *term.ClosesAt)
	if late.Count > 0 {
		warnOfLateOpening(0, late, term, w)
	}
	return err
}

func warnOfStandings(term enrollment.Term, revisions []standingRevision, w *enrollment.Warnings) {
	for _, r := range revisions {
		if term.ClosesAt != nil && r.after.OpensAt != nil && !r.after.OpensAt.Before(*term.ClosesAt) {
			warnOfLateOpening(r.row, postgres.Students{Count: 1, First: r.after.UserID}, term, w)
		}
	}
}

func warnOfLateOpening(row int, late postgres.Students, term enrollment.Term, w *enrollment.Warnings) {
	w.Add(row, "%s closes at %s, before it opens for %s, who can therefore never register.",
		term.ID, localTime(*term.ClosesAt, term.Zone()), studentsName(late))
}

func termName(c enrollment.Course) string { return cmp.Or(c.TermID, "no term") }

func studentsName(s postgres.Students) string {
	if s.Count == 1 {
		return s.First
	}
	return fmt.Sprintf("%d students, such as %s", s.Count, s.First)
}

func localTime(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("2006-01-02 15:04:05 MST")
}
