package workflows

import (
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// CancelCourse removes a course, moves those of its students who fit if there is somewhere to go, and drops the rest.
// What became of each is kept in Postgres, so that the history stays small and a second run goes on from the first.
func CancelCourse(ctx workflow.Context, job activities.CancelJob) (result activities.Cancelled, err error) {
	s, err := newSteps(ctx)
	if err != nil {
		return result, err
	}
	if err := s.run("Remove the course, so that nobody joins", &job.Revision, canceller.RemoveCourse, job); err != nil {
		return result, err
	}
	var places activities.Cancelled
	if err := s.run("Let pending changes land, and list the students", &places, canceller.ListStudents, job); err != nil {
		return result, err
	}
	if job.MoveTo != "" {
		if err := s.countDown("Move those who fit", places.Undecided, 100, canceller.MoveStudents, job); err != nil {
			return result, err
		}
	}
	var left int
	if err := s.run("Count those who are left to drop", &left, canceller.CountLeftOver, job); err != nil {
		return result, err
	}
	if err := s.countDown("Drop the students", left, 1000, canceller.DropStudents, job); err != nil {
		return result, err
	}
	if err := s.run("Record the cancellation", &result, canceller.RecordCancellation, job); err != nil {
		return result, err
	}
	return result, s.done(result.Enrolled + result.Waitlisted)
}
