package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// Member is a student or a teacher of a course, now or earlier.
type Member struct {
	enrollment.Pair
	Teaches bool
	// Active is false once the student has dropped, or the user or the course is removed.
	Active bool
}

// EachPersonIn passes to visit the users who teach in some terms, or ever had a seat or waited for one there.
func (r Reader) EachPersonIn(ctx context.Context, termIDs []string, visit func([]enrollment.User) error) error {
	return scan(func(last enrollment.User) ([]enrollment.User, error) {
		rows, err := r.q.PeopleOfTermsAfter(ctx, last.ID, termIDs, pageSize)
		return convert(rows, func(row db.User) enrollment.User { return revisedUser(row).Value }), err
	}, visit)
}

// EachMemberIn passes to visit a term's teachers, and then its students. It leaves out those who have only waited, and still do.
func (r Reader) EachMemberIn(ctx context.Context, termID string, visit func([]Member) error) error {
	err := r.EachCourseIn(ctx, termID, func(courses []Revised[enrollment.Course]) error {
		teachers, err := r.teachersOf(ctx, courses)
		if err != nil {
			return err
		}
		return visit(teachers)
	})
	if err != nil {
		return err
	}
	return scan(func(last Member) ([]Member, error) {
		rows, err := r.q.StudentsOfTermAfter(ctx, db.StudentsOfTermAfterParams{TermID: termID, AfterCourse: last.CourseID, AfterUser: last.UserID, Most: pageSize})
		return convert(rows, func(row db.StudentsOfTermAfterRow) Member {
			return Member{Pair: enrollment.Pair{CourseID: row.CourseID, UserID: row.UserID}, Active: row.Active}
		}), err
	}, visit)
}

// teachersOf lists the instructors who are users, each once for a course.
func (r Reader) teachersOf(ctx context.Context, courses []Revised[enrollment.Course]) (teachers []Member, err error) {
	var ids []string
	for _, c := range courses {
		ids = append(ids, convert(c.Value.Instructors, func(i enrollment.Instructor) string { return i.UserID })...)
	}
	users, err := r.UsersByID(ctx, ids)
	active, listed := map[string]bool{}, map[enrollment.Pair]bool{}
	for _, u := range users {
		active[u.ID] = u.Active
	}
	for _, c := range courses {
		for _, instructor := range c.Value.Instructors {
			pair := enrollment.Pair{CourseID: c.Value.ID, UserID: instructor.UserID}
			if isActive, known := active[instructor.UserID]; known && !listed[pair] {
				teachers, listed[pair] = append(teachers, Member{pair, true, isActive && c.Value.Active}), true
			}
		}
	}
	return teachers, err
}
