package postgres

import (
	"context"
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

// Departments lists the departments, largest first.
func (r Reader) Departments(ctx context.Context) ([]Department, error) {
	rows, err := r.q.Departments(ctx)
	return convert(rows, func(row db.DepartmentsRow) Department { return Department(row) }), err
}

// TopCourses lists the active courses with the most students.
func (r Reader) TopCourses(ctx context.Context, most int32) ([]Course, error) {
	rows, err := r.q.TopCourses(ctx, most)
	return r.counted(ctx, rows, err)
}

// FullestCourses lists the active courses with the greatest share of their seats taken.
func (r Reader) FullestCourses(ctx context.Context, most int32) ([]Course, error) {
	rows, err := r.q.FullestCourses(ctx, most)
	return r.counted(ctx, rows, err)
}

// Bucket counts the confirmed enrollments that began in one span of time.
type Bucket struct {
	Start     time.Time
	Confirmed int64
}

// Series counts enrollments in the buckets that begin at starts, which are whole minutes and in order. The last
// has no end, since Redis's clock dates an enrollment, and may be a little ahead. An empty courseID means every course.
func (r Reader) Series(ctx context.Context, courseID string, starts []time.Time) ([]Bucket, error) {
	counted, err := r.countBuckets(ctx, courseID, starts)
	buckets := convert(starts, func(start time.Time) Bucket { return Bucket{Start: start} })
	for _, row := range counted {
		buckets[row.Bucket-1].Confirmed = row.Confirmed
	}
	return buckets, err
}

func (r Reader) countBuckets(ctx context.Context, courseID string, starts []time.Time) ([]db.SeriesRow, error) {
	if courseID == "" {
		return r.q.Series(ctx, starts, starts[0])
	}
	rows, err := r.q.CourseSeries(ctx, starts, courseID, starts[0])
	return convert(rows, func(row db.CourseSeriesRow) db.SeriesRow { return db.SeriesRow(row) }), err
}
