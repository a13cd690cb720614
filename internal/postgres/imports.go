package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// SectionsOfTerm returns what a section file is compared with: a term's courses, removed ones too, and its pools.
func (r Reader) SectionsOfTerm(ctx context.Context, termID string) ([]enrollment.Course, []enrollment.Pool, error) {
	courses, err := r.q.SectionsOfTerm(ctx, termID)
	if err != nil {
		return nil, nil, err
	}
	pools, err := r.q.PoolsForImport(ctx, termID)
	return convert(courses, courseOf), convert(pools, func(row db.Pool) enrollment.Pool { return revisedPool(row).Value }), err
}
