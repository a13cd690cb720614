package catalog

import (
	"cmp"
	"context"
	"errors"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/export"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

type courseRevision = revision[enrollment.Course]

// EditCourses adds, changes, removes and restores courses. Lowering a capacity, leaving a term or changing pools
// needs an open ledger, since only that knows every seat that is held.
func (c *Catalog) EditCourses(ctx context.Context, o Options, courseEdits ...enrollment.CourseEdit) (Result, error) {
	return c.EditSections(ctx, o, nil, courseEdits...)
}

// EditSections is EditCourses that sets the capacities of some pools in the same step.
func (c *Catalog) EditSections(ctx context.Context, o Options, capacities []enrollment.Pool, courseEdits ...enrollment.CourseEdit) (Result, error) {
	var terms map[string]enrollment.Term
	edits := make([]edit[enrollment.Course], len(courseEdits))
	mode := o.Mode
	for i := range courseEdits {
		e := &courseEdits[i] // A million closures should copy nothing.
		edits[i] = edit[enrollment.Course]{e.Row, e.ID, func(old *enrollment.Course) (enrollment.Course, error) {
			if err := mode.permit(old != nil, "Course", e.ID, enrollment.CourseNotFound); err != nil {
				return enrollment.Course{}, err
			}
			course, err := e.Apply(old)
			if err == nil && (old == nil || !old.Prerequisites.Equal(course.Prerequisites)) {
				err = course.Prerequisites.CheckGrades(c.ledger.Grades)
			}
			// An export has the archived terms too, and must import back.
			if mode == Import && old != nil && old.Equal(course) {
				return course, err
			}
			if old != nil {
				err = cmp.Or(checkLive(terms[old.TermID]), err)
			}
			return course, cmp.Or(err, checkLive(terms[course.TermID]))
		}}
	}
	pooling := &poolEdit{catalog: c, actor: o.Actor, wanted: capacities}
	result, err := editor[enrollment.Course]{
		part: courses, equal: enrollment.Course.Equal, describe: describeCourse, mayWait: courseMayWait,
		frozen: func(course enrollment.Course) bool { return checkLive(terms[course.TermID]) != nil },
		fields: export.CourseHeader, cells: export.Course,
		prepare: func(tx postgres.Tx) (err error) {
			terms, err = tx.TermsByID(ctx)
			return err
		},
		check: func(tx postgres.Tx, revisions []courseRevision, refuse func(int, error)) error {
			if err := c.checkTermsLeft(ctx, tx, revisions, refuse); err != nil {
				return err
			}
			if err := refuseErased(ctx, tx, revisions, namedInstructors, refuse); err != nil {
				return err
			}
			if err := c.checkRoom(ctx, revisions, refuse); err != nil {
				return err
			}
			return pooling.save(ctx, tx, terms, revisions)
		},
		review: func(tx postgres.Tx, revisions []courseRevision, w *enrollment.Warnings, refuse func(int, error)) error {
			if err := reviewLinks(ctx, tx, revisions, w, refuse); err != nil {
				return err
			}
			if err := reviewPools(ctx, tx, revisions, w, refuse); err != nil {
				return err
			}
			warnOfTerms(terms, revisions, w)
			warnOfErasedInstructors(revisions, w)
			return warnOfCourses(ctx, tx, revisions, w)
		},
		finish: func(tx postgres.Tx, revisions []courseRevision, number int64, refuse func(int, error)) error {
			if o.DryRun {
				return nil
			}
			// Someone may have enrolled while a long import was saved.
			if err := c.checkTermsLeft(ctx, tx, revisions, refuse); err != nil {
				return err
			}
			if err := pooling.takeAway(ctx, tx, revisions, refuse); err != nil {
				return err
			}
			return c.takeAwayCourses(ctx, tx, revisions, number, refuse)
		},
	}.run(ctx, c, o, edits)
	if o.DryRun {
		return result, err
	}
	notInForce := pooling.conclude(ctx, err == nil || errors.Is(err, errNotInForce))
	return result, cmp.Or(err, notInForce)
}

func checkLive(term enrollment.Term) error {
	if term.State != enrollment.Live {
		return enrollment.ErrArchived(term.ID)
	}
	return nil
}

func describeCourse(r courseRevision) (event.Kind, string) {
	switch {
	case r.before == nil:
		return event.CourseCreated, r.after.ID
	case r.before.Active == r.after.Active:
		return event.CourseUpdated, r.after.ID
	case r.after.Active:
		return event.CourseRestored, r.after.ID
	}
	return event.CourseRemoved, r.after.ID
}

// courseMayWait is true of a new course, and of an edit that leaves the fields of the rules alone. One that
// changes nothing may be the retry of any other.
func courseMayWait(before *enrollment.Course, after enrollment.Course) bool {
	if before == nil || before.Equal(after) {
		return before == nil
	}
	// A cut or a removal is in the ledger before it commits.
	after.Name, after.Department, after.Description = before.Name, before.Department, before.Description
	after.Capacity, after.Active = before.Capacity, before.Active
	after.Number, after.Section, after.Topic, after.Instructors = before.Number, before.Section, before.Topic, before.Instructors
	return before.Equal(after)
}

func shrinks(r courseRevision) bool { return r.before != nil && r.after.Capacity < r.before.Capacity }

func leavesTerm(r courseRevision) bool {
	return r.before != nil && r.before.TermID != "" && r.before.TermID != r.after.TermID
}

func courseIDs(revisions []courseRevision, wanted func(courseRevision) bool) (ids []string) {
	for _, r := range revisions {
		if wanted(r) {
			ids = append(ids, r.after.ID)
		}
	}
	return ids
}

// held counts the seats held in courses, those that Postgres does not have yet among them.
func (c *Catalog) held(ctx context.Context, ids []string) (map[string]int, error) {
	if len(ids) == 0 {
		return map[string]int{}, nil
	}
	status, err := c.ledger.Status(ctx)
	if err != nil {
		return nil, err
	}
	if !status.Open() {
		return nil, ledger.ErrClosed
	}
	return c.ledger.Held(ctx, ids)
}

// checkTermsLeft keeps a course's students from being carried into a term that they never chose.
func (c *Catalog) checkTermsLeft(ctx context.Context, tx postgres.Tx, revisions []courseRevision, refuse func(int, error)) error {
	ids := courseIDs(revisions, leavesTerm)
	if len(ids) == 0 {
		return nil
	}
	taken, err := tx.CoursesWithStudents(ctx, ids)
	if err != nil {
		return err
	}
	held, err := c.held(ctx, ids)
	if err != nil {
		return err
	}
	waiting, err := c.ledger.Counts(ctx, rules.Waiting, ids)
	if err != nil {
		return err
	}
	for _, id := range taken {
		held[id]++
	}
	for _, r := range revisions {
		if held[r.after.ID]+waiting[r.after.ID] > 0 {
			refuse(r.row, enrollment.Refuse(enrollment.TermLocked,
				"%s has had students in %s, so it can't move to %s; give the new course an id of its own",
				r.after.ID, r.before.TermID, termName(r.after)))
		}
	}
	return nil
}

// checkRoom names every course that is too full for its new capacity, without changing the ledger.
func (c *Catalog) checkRoom(ctx context.Context, revisions []courseRevision, refuse func(int, error)) error {
	held, err := c.held(ctx, courseIDs(revisions, shrinks))
	refuseOverfull(revisions, held, refuse)
	return err
}

func refuseOverfull(revisions []courseRevision, held map[string]int, refuse func(int, error)) {
	for _, r := range revisions {
		if n := held[r.after.ID]; n > r.after.Capacity {
			refuse(r.row, enrollment.Refuse(enrollment.CapacityBelowEnrolled,
				"totalCapacity %d is below the %d seats held in %s", r.after.Capacity, n, r.after.ID))
		}
	}
}

func (c *Catalog) takeAwayCourses(ctx context.Context, tx postgres.Tx, revisions []courseRevision, number int64, refuse func(int, error)) error {
	var shrunk, removed []ledger.Entry
	for _, r := range revisions {
		if changesPool(r) {
			continue // It is paused, at its new capacity.
		}
		if shrinks(r) {
			shrunk = append(shrunk, ledger.CourseEntry(r.after, number))
		} else if kind, _ := describeCourse(r); kind == event.CourseRemoved {
			removed = append(removed, ledger.CourseEntry(r.after, number))
		}
	}
	if len(shrunk) > 0 {
		// Seats may have gone since checkRoom. This check and the change are one step.
		epoch, held, err := c.ledger.Shrink(ctx, ledger.Courses, shrunk)
		if refuseOverfull(revisions, held, refuse); err != nil || len(held) > 0 {
			return err
		}
		if err := checkEpoch(ctx, tx, epoch); err != nil {
			return err
		}
	}
	return c.withdraw(ctx, tx, ledger.Courses, removed)
}
