package postgres

import (
	"cmp"
	"context"
	"slices"
	"time"

	"registrar/internal/postgres/db"
)

// Department sums up the courses of one department.
type Department struct {
	Department    string
	Courses       int64
	ActiveCourses int64
	Enrolled      int64
	Waitlisted    int64
	Capacity      int64
}

// Departments lists the departments of a term, largest first. Here and below, an empty termID means every course that
// is not archived. A pool's free seats are shared out by the room that its courses have, so the capacities add up.
func (r Reader) Departments(ctx context.Context, termID string) ([]Department, error) {
	rows, err := r.q.Departments(ctx, termID)
	room, given := map[string]int64{}, map[string]int64{}
	for _, row := range rows {
		room[row.PoolID] += row.Free
	}
	var departments []Department
	for i, row := range rows {
		free := row.Free
		if left := row.PoolFree - given[row.PoolID]; row.PoolID != "" && left < room[row.PoolID] {
			free = left * row.Free / room[row.PoolID]
		}
		given[row.PoolID] += free
		room[row.PoolID] -= row.Free
		if i == 0 || rows[i-1].Department != row.Department {
			departments = append(departments, Department{Department: row.Department})
		}
		d := &departments[len(departments)-1]
		d.Courses += row.Courses
		d.ActiveCourses += row.ActiveCourses
		d.Enrolled += row.Enrolled
		d.Waitlisted += row.Waitlisted
		d.Capacity += row.Enrolled + free
	}
	slices.SortStableFunc(departments, func(a, b Department) int { return cmp.Compare(b.Enrolled, a.Enrolled) })
	return departments, err
}

// TopCourses lists the active courses with the most students.
func (r Reader) TopCourses(ctx context.Context, termID string, most int32) ([]Course, error) {
	rows, err := r.q.TopCourses(ctx, termID, most)
	return r.counted(ctx, rows, err)
}

// FullestCourses lists the active courses with the greatest share of their seats taken.
func (r Reader) FullestCourses(ctx context.Context, termID string, most int32) ([]Course, error) {
	rows, err := r.q.FullestCourses(ctx, termID, most)
	return r.counted(ctx, rows, err)
}

// Bucket counts the confirmed enrollments that began in one span of time.
type Bucket struct {
	Start     time.Time
	Confirmed int64
}

// Series counts enrollments in the buckets that begin at starts, which are whole minutes and in order. The last
// has no end, since Redis's clock dates an enrollment, and may be a little ahead. An empty courseID means the whole term.
func (r Reader) Series(ctx context.Context, termID, courseID string, starts []time.Time) ([]Bucket, error) {
	counted, err := r.countBuckets(ctx, termID, courseID, starts)
	buckets := convert(starts, func(start time.Time) Bucket { return Bucket{Start: start} })
	for _, row := range counted {
		buckets[row.Bucket-1].Confirmed = row.Confirmed
	}
	return buckets, err
}

func (r Reader) countBuckets(ctx context.Context, termID, courseID string, starts []time.Time) ([]db.SeriesRow, error) {
	if courseID == "" {
		return r.q.Series(ctx, starts, starts[0], termID)
	}
	rows, err := r.q.CourseSeries(ctx, starts, courseID, starts[0])
	return convert(rows, func(row db.CourseSeriesRow) db.SeriesRow { return db.SeriesRow(row) }), err
}
