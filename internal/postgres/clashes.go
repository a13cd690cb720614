package postgres

import (
	"context"
	"maps"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
	"registrar/internal/rules"
)

// Clash is a student with two courses that meet at the same time.
type Clash struct {
	UserID  string
	Courses [2]*enrollment.Course
	// Waiting means that the student is on the first course's waitlist. They have a seat in the second.
	Waiting bool
}

// ClashesInTerm lists the clashes between seats in a term's active courses, by student.
func (r Reader) ClashesInTerm(ctx context.Context, termID string) ([]Clash, error) {
	rows, err := r.q.SeatsOfTerm(ctx, termID)
	seats := map[string][]*rules.Course{}
	for _, row := range rows {
		course := rules.NewCourse(courseOf(row.Course))
		for _, userID := range row.UserIds {
			seats[userID] = append(seats[userID], course)
		}
	}
	var clashes []Clash
	for _, userID := range slices.Sorted(maps.Keys(seats)) {
		for i, course := range seats[userID] {
			for _, other := range seats[userID][i+1:] {
				if rules.SeatsClash(course, other) {
					clashes = append(clashes, Clash{UserID: userID, Courses: [2]*enrollment.Course{&course.Course, &other.Course}})
				}
			}
		}
	}
	return clashes, err
}

// ClashesWith lists the clashes of a course, as it is given, with the other seats of its students, seated and waiting.
func (r Reader) ClashesWith(ctx context.Context, c enrollment.Course) ([]Clash, error) {
	students, err := r.q.SeatsBeside(ctx, c.ID)
	ids := slices.Concat(convert(students, func(s db.SeatsBesideRow) []string { return s.CourseIds })...)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	slices.Sort(ids)
	rows, err := r.q.CoursesByID(ctx, slices.Compact(ids))
	course, clashing := rules.NewCourse(c), map[string]*enrollment.Course{}
	for _, row := range rows {
		if other := rules.NewCourse(courseOf(row)); rules.SeatsClash(course, other) {
			clashing[other.ID] = &other.Course
		}
	}
	var clashes []Clash
	for _, student := range students {
		for _, id := range student.CourseIds {
			if other := clashing[id]; other != nil {
				clashes = append(clashes, Clash{student.UserID, [2]*enrollment.Course{&c, other}, enrollment.Status(student.Status).Waits()})
			}
		}
	}
	return clashes, err
}
