package postgres

import (
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// CoursesAlike returns, for those of the ids that look like another course's, all that look so, oldest first.
func (r Reader) CoursesAlike(ctx context.Context, ids []string) ([][]string, error) {
	return r.q.CoursesAlike(ctx, ids)
}

// UsersAlike is CoursesAlike for users.
func (r Reader) UsersAlike(ctx context.Context, ids []string) ([][]string, error) {
	return r.q.UsersAlike(ctx, ids)
}

// CoursesWithStudents returns those of the courses in which anyone has ever had a seat, or waited for one.
func (r Reader) CoursesWithStudents(ctx context.Context, ids []string) ([]string, error) {
	return r.q.CoursesWithStudents(ctx, ids)
}

// Students counts some students, and names one.
type Students struct {
	Count int
	First string
}

// TakenBeside says that students of one course also have seats in another.
type TakenBeside struct {
	CourseID string
	Other    enrollment.Course
	Students Students
}

// CoursesTakenBeside lists the active courses with meetings that the students of some courses take in the same term.
func (r Reader) CoursesTakenBeside(ctx context.Context, ids []string) ([]TakenBeside, error) {
	rows, err := r.q.CoursesTakenBeside(ctx, ids)
	return convert(rows, func(row db.CoursesTakenBesideRow) TakenBeside {
		return TakenBeside{row.Beside, revisedCourse(row.Course).Value, Students{row.Students, row.FirstStudent}}
	}), err
}

// StandingsOpeningFrom finds the students whose own opening time in a term is not before a moment.
func (r Reader) StandingsOpeningFrom(ctx context.Context, termID string, moment time.Time) (Students, error) {
	row, err := r.q.StandingsOpeningFrom(ctx, termID, moment)
	return Students{row.Students, row.FirstStudent}, err
}
