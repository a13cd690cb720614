package activities

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"registrar/hotpath/admission"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// CancelJob is a course to cancel, and the admin who asked. Its revision is what RemoveCourse returns.
type CancelJob struct {
	postgres.Cancellation
	MoveTo string           `json:"moveTo,omitempty"`
	Reason string           `json:"reason"`
	Actor  enrollment.Actor `json:"actor"`
}

// Cancelled is what a cancellation did. Its JSON form is the state in its event.
type Cancelled struct {
	postgres.Cancellation
	TermID string `json:"termId,omitempty"`
	MoveTo string `json:"moveTo,omitempty"`
	postgres.CancelledPlaces
}

// Canceller empties cancelled courses.
type Canceller struct {
	stores   Stores
	admitter *admission.Admitter
}

// RemoveCourse keeps everyone from joining the course, and returns its revision.
func (c *Canceller) RemoveCourse(ctx context.Context, job CancelJob) (int64, error) {
	editor := c.stores.editor()
	if err := editor.CheckCancel(ctx, job.CourseID, job.MoveTo); err != nil {
		return 0, final(err)
	}
	removal := enrollment.CourseEdit{ID: job.CourseID, Active: new(false)}
	if _, err := editor.EditCourses(ctx, catalog.Options{Actor: job.Actor, Mode: catalog.Update}, removal); err != nil {
		return 0, final(err)
	}
	course, err := c.stores.Postgres.Course(ctx, job.CourseID)
	return course.Revision, err
}

// ListStudents fixes who had a seat or waited for one, and in which order.
func (c *Canceller) ListStudents(ctx context.Context, job CancelJob) (postgres.CancelledPlaces, error) {
	if _, err := c.awaitCourse(ctx, job); err != nil {
		return postgres.CancelledPlaces{}, final(err)
	}
	if err := c.stores.Postgres.ListCancelledPlaces(ctx, job.Cancellation); err != nil {
		return postgres.CancelledPlaces{}, err
	}
	return c.stores.Postgres.CountCancelledPlaces(ctx, job.Cancellation)
}

// awaitCourse reads the course once Postgres has its every change. It refuses if the cancellation can't go on.
func (c *Canceller) awaitCourse(ctx context.Context, job CancelJob) (postgres.Course, error) {
	err := until(ctx, func() (bool, error) {
		pending, err := c.hasPending(ctx, job.CourseID)
		if err != nil {
			return false, err
		}
		// The target matters only while students are moved.
		return !pending, c.stores.editor().CheckCancel(ctx, job.CourseID, "")
	})
	if err != nil {
		return postgres.Course{}, err
	}
	course, err := c.stores.Postgres.Course(ctx, job.CourseID)
	if err == nil && course.Active {
		err = enrollment.Refuse(enrollment.EditedMeanwhile, "Course %s was restored while it was being cancelled; the students who are still in it stay", job.CourseID)
	}
	return course, err
}

var errRebuilt = errors.New("the ledger is being rebuilt")

func (c *Canceller) hasPending(ctx context.Context, courseID string) (pending bool, err error) {
	before, err := c.stores.Ledger.Status(ctx)
	if err != nil {
		return false, err
	}
	err = c.stores.Ledger.EachPending(ctx, func(records []event.Record) error {
		for _, record := range records {
			pending = pending || slices.ContainsFunc(record.Moves, func(m enrollment.Move) bool { return m.CourseID == courseID })
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	// A ledger that was lost has nothing pending, whatever the log still holds.
	after, err := c.stores.Ledger.Status(ctx)
	if err == nil && (!before.Open() || !after.Open() || before.Epoch != after.Epoch) {
		err = errRebuilt
	}
	return pending, err
}

// MoveStudents tries to move the next students, and counts those whose turn has yet to come. It takes one at a time,
// since a batch would not keep their order.
func (c *Canceller) MoveStudents(ctx context.Context, job CancelJob, most int) (int, error) {
	course, err := c.awaitCourse(ctx, job)
	if err != nil {
		return 0, final(err)
	}
	target, err := c.stores.Postgres.Course(ctx, job.MoveTo)
	if err != nil {
		return 0, final(err)
	}
	movers, err := c.stores.Postgres.NextToMove(ctx, job.Cancellation, most)
	if err != nil {
		return 0, err
	}
	for _, mover := range movers {
		swap := rules.Item{CourseID: target.ID, Replaces: course.ID, Credits: new(target.CreditsFor(course.CreditsFor(mover.Credits)))}
		if err := c.move(ctx, job, mover.UserID, swap); err != nil {
			return 0, final(err)
		}
	}
	counts, err := c.stores.Postgres.CountCancelledPlaces(ctx, job.Cancellation)
	return counts.Undecided, err
}

func (c *Canceller) move(ctx context.Context, job CancelJob, userID string, swap rules.Item) error {
	mover := staff{c.admitter, job.Actor.ID, job.Reason, []enrollment.Waiver{enrollment.WaiveWindow, enrollment.WaiveDropDeadline}}
	answers, err := mover.admit(ctx, mover.request(userID, swap))
	if err != nil {
		return err
	}
	outcome, refusal := postgres.OutcomeNotMoved, answers[0].Refusal()
	switch {
	case refusal == nil:
		outcome = postgres.OutcomeMoved
	case refusal.Code == enrollment.NotEnrolled:
		outcome = postgres.OutcomeLeft
	case refusal.Code == enrollment.AlreadyEnrolled:
		outcome, err = c.alreadyThere(ctx, job, userID)
	case refusal.Code == enrollment.InvalidRequest:
		err = fmt.Errorf("%s may have been edited: %s", job.MoveTo, refusal.Message)
	case refusal.Code == enrollment.CourseNotFound:
		// Going on would drop everyone for what is no fault of theirs.
		err = enrollment.Refuse(refusal.Code, "Course %s was removed while students were moved to it; cancel %s again", job.MoveTo, job.CourseID)
	case refusal.Code == enrollment.TermArchived:
		err = refusal
	}
	if err != nil {
		return err
	}
	return c.stores.Postgres.RecordMove(ctx, job.Cancellation, userID, outcome, refusal)
}

// alreadyThere tells a student whom an earlier try moved from one who has both courses.
func (c *Canceller) alreadyThere(ctx context.Context, job CancelJob, userID string) (postgres.Outcome, error) {
	if _, err := c.awaitCourse(ctx, job); err != nil {
		return "", err
	}
	old, target := enrollment.Pair{CourseID: job.CourseID, UserID: userID}, enrollment.Pair{CourseID: job.MoveTo, UserID: userID}
	state, err := c.stores.Postgres.State(ctx, []enrollment.Pair{old, target})
	switch {
	case err != nil:
		return "", err
	case state.Rows[old].Status != enrollment.Confirmed:
		return postgres.OutcomeMoved, nil
	case state.Rows[target].Status == enrollment.Confirmed:
		return postgres.OutcomeNotMoved, nil
	}
	return "", fmt.Errorf("a seat in %s is pending, or was lost in a rebuild", job.MoveTo)
}

// CountLeftOver counts those who still have a seat or wait for one, once every move has landed.
func (c *Canceller) CountLeftOver(ctx context.Context, job CancelJob) (int, error) {
	course, err := c.awaitCourse(ctx, job)
	if err != nil {
		return 0, final(err)
	}
	return course.Enrolled + course.Waitlisted, c.stores.Postgres.ForgetLostMoves(ctx, job.Cancellation)
}

// DropStudents drops some of those who have a seat or wait for one, and counts those who are left.
func (c *Canceller) DropStudents(ctx context.Context, job CancelJob, most int) (int, error) {
	if _, err := c.awaitCourse(ctx, job); err != nil {
		return 0, final(err)
	}
	rows, err := c.stores.Postgres.LiveRowsOfCourses(ctx, []string{job.CourseID})
	if err != nil {
		return 0, err
	}
	pairs := make([]enrollment.Pair, min(len(rows), most))
	for i := range pairs {
		pairs[i] = rows[i].Pair
	}
	dropper := staff{c.admitter, job.Actor.ID, job.Reason, rules.StaffDropWaivers}
	if err := dropper.drop(ctx, pairs, ""); err != nil {
		return 0, err
	}
	course, err := c.awaitCourse(ctx, job)
	return course.Enrolled + course.Waitlisted, final(err)
}

// RecordCancellation sums it up, and writes its event.
func (c *Canceller) RecordCancellation(ctx context.Context, job CancelJob) (result Cancelled, err error) {
	err = c.stores.Postgres.Transact(ctx, func(tx postgres.Tx) error {
		course, err := tx.Course(ctx, job.CourseID)
		if err != nil {
			return err
		}
		if err := tx.CloseCancellation(ctx, job.Cancellation); err != nil {
			return err
		}
		counts, err := tx.CountCancelledPlaces(ctx, job.Cancellation)
		if err != nil {
			return err
		}
		result = Cancelled{job.Cancellation, course.TermID, job.MoveTo, counts}
		e := event.New(event.CourseCancelled, job.Actor, job.CourseID, nil, result).In(course.TermID)
		e.Payload.Reason = job.Reason
		return tx.Journal(ctx, onceFor(fmt.Sprint(job.CourseID, " ", job.Revision), e))
	})
	return result, err
}
