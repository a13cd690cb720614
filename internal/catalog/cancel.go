package catalog

import (
	"cmp"
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// CheckCancel refuses to cancel a course that is history or has dead letters, or to move its students where none could go.
func (c *Catalog) CheckCancel(ctx context.Context, courseID, moveTo string) error {
	course, err := c.store.Course(ctx, courseID)
	if err != nil {
		return err
	}
	terms, err := c.store.TermsByID(ctx)
	if err != nil {
		return err
	}
	term := terms[course.TermID]
	if err := checkLive(term); err != nil {
		return err
	}
	if term.IsHistory(time.Now()) {
		return enrollment.Refuse(enrollment.TermLocked, "Term %s ended on %s, so the enrollments of %s are history; remove the course instead", term.ID, term.EndsOn, courseID)
	}
	if moveTo != "" {
		if err := cmp.Or(c.checkMove(ctx, course.Course, moveTo), checkNotDrawing(term)); err != nil {
			return err
		}
	}
	return c.checkDeadLettersOfCourse(ctx, courseID)
}

func (c *Catalog) checkMove(ctx context.Context, course enrollment.Course, moveTo string) error {
	target, err := c.store.Course(ctx, moveTo)
	switch {
	case err != nil:
		return err
	case moveTo == course.ID:
		return enrollment.Invalid("moveTo", "must be another course than the one that is cancelled")
	case !target.Active:
		return enrollment.Invalid("moveTo", "names %s, which is removed", moveTo)
	case target.TermID != course.TermID:
		return enrollment.Invalid("moveTo", "must be in the same term: %s is in %s, and %s in %s", course.ID, termName(course), moveTo, termName(target.Course))
	case course.Code != "" && target.Offering() == course.Offering() && target.Component != course.Component:
		return enrollment.Invalid("moveTo", "must be the same component of %s: %s is %q, and %s is %q", course.Code, course.ID, course.Component, moveTo, target.Component)
	}
	return nil
}

// checkDeadLettersOfCourse is CheckDeadLetters for one course.
func (c *Catalog) checkDeadLettersOfCourse(ctx context.Context, courseID string) error {
	parked, err := c.store.ParkedChanges(ctx)
	for _, pair := range postgres.PairsOf(parked) {
		if pair.CourseID == courseID {
			return enrollment.Refuse(enrollment.TermLocked, "Course %s has dead letters, as for %s; replay or purge them first", courseID, pair.UserID)
		}
	}
	return err
}
