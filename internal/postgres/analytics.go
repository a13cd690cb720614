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
	return convert(rows, countedCourse), err
}

// FullestCourses lists the active courses with the greatest share of their seats taken.
func (r Reader) FullestCourses(ctx context.Context, most int32) ([]Course, error) {
	rows, err := r.q.FullestCourses(ctx, most)
	return convert(rows, countedCourse), err
}

// Bucket counts the confirmed enrollments that began in one span of time.
type Bucket struct {
	Start     time.Time
	Confirmed int64
}

// Series counts enrollments in the last n buckets, the newest of which holds now. A width is whole
// minutes and divides a day. An empty courseID means every course.
func (r Reader) Series(ctx context.Context, courseID string, now time.Time, width time.Duration, n int) ([]Bucket, error) {
	since := now.UTC().Truncate(width).Add(-time.Duration(n-1) * width)
	counted, err := r.countSince(ctx, courseID, since, int64(width.Seconds()))
	buckets := make([]Bucket, n)
	for i := range buckets {
		buckets[i].Start = since.Add(time.Duration(i) * width)
	}
	for _, bucket := range counted {
		// Redis's clock dates an enrollment, and may be a little ahead.
		buckets[min(int(bucket.Start.Sub(since)/width), n-1)].Confirmed += bucket.Confirmed
	}
	return buckets, err
}

func (r Reader) countSince(ctx context.Context, courseID string, since time.Time, seconds int64) ([]Bucket, error) {
	if courseID == "" {
		rows, err := r.q.Series(ctx, seconds, since)
		return convert(rows, func(row db.SeriesRow) Bucket { return Bucket(row) }), err
	}
	rows, err := r.q.CourseSeries(ctx, seconds, courseID, since)
	return convert(rows, func(row db.CourseSeriesRow) Bucket { return Bucket(row) }), err
}
