package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// CoursesOfTerm reads a term's courses in order, removed ones too.
func (r Reader) CoursesOfTerm(ctx context.Context, termID string) ([]enrollment.Course, error) {
	rows, err := r.q.CoursesOfTerm(ctx, termID)
	return convert(rows, courseOf), err
}

// SizeOfTerm counts a term's courses, removed ones too, and their confirmed enrollments.
func (r Reader) SizeOfTerm(ctx context.Context, termID string) (courses, enrollments int, err error) {
	size, err := r.q.SizeOfTerm(ctx, termID)
	return size.Courses, size.Enrollments, err
}

// WaitingInTerm lists some of a term's pairs that are waitlisted, or some that are offered.
func (r Reader) WaitingInTerm(ctx context.Context, termID string, status enrollment.Status, most int) ([]enrollment.Pair, error) {
	rows, err := r.q.WaitingInTerm(ctx, termID, string(status), int32(most))
	return convert(rows, func(row db.WaitingInTermRow) enrollment.Pair { return enrollment.Pair(row) }), err
}

// PoolIDsOfTerm lists the pools that a term's courses name.
func (r Reader) PoolIDsOfTerm(ctx context.Context, termID string) ([]string, error) {
	return r.q.PoolIDsOfTerm(ctx, termID)
}
