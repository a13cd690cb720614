package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

func courseOf(row db.Course) enrollment.Course { return revisedCourse(row).Value }

// OfferedWith returns the offerings of some courses, removed courses included.
func (r Reader) OfferedWith(ctx context.Context, courses []*enrollment.Course) (map[enrollment.Offering][]enrollment.Course, error) {
	termIDs, codes := make([]string, len(courses)), make([]string, len(courses))
	offerings := make(map[enrollment.Offering][]enrollment.Course, len(courses))
	for i, c := range courses {
		termIDs[i], codes[i], offerings[c.Offering()] = c.TermID, c.Code, nil
	}
	rows, err := r.q.CoursesOfOfferings(ctx, termIDs, codes)
	for _, c := range convert(rows, courseOf) {
		if others, wanted := offerings[c.Offering()]; wanted {
			offerings[c.Offering()] = append(others, c)
		}
	}
	return offerings, err
}

// Pool is a pool with the number of its students.
type Pool struct {
	enrollment.Pool
	Enrolled int
}

func revisedPool(row db.Pool) Revised[enrollment.Pool] {
	return Revised[enrollment.Pool]{enrollment.Pool{ID: row.PoolID, Capacity: row.Capacity}, row.Revision}
}

func countedPool(row db.Pool) Pool { return Pool{revisedPool(row).Value, row.Enrolled} }

// PoolsByID reads those of some pools that exist.
func (r Reader) PoolsByID(ctx context.Context, ids []string) (map[string]Pool, error) {
	if len(ids) == 0 {
		return map[string]Pool{}, nil
	}
	rows, err := r.q.PoolsByID(ctx, ids)
	pools := make(map[string]Pool, len(rows))
	for _, row := range rows {
		pools[row.PoolID] = countedPool(row)
	}
	return pools, err
}

// PoolsOfTerm returns a page of a term's pools, or of all if termID is empty, and how many there are.
func (r Reader) PoolsOfTerm(ctx context.Context, termID string, page Page) (pools []Pool, total int64, err error) {
	rows, err := r.q.PoolsOfTerm(ctx, termID, page.skip(), page.most())
	if err == nil && len(rows) == 0 && page.Number > 0 { // Only a row carries the total.
		_, total, err = r.PoolsOfTerm(ctx, termID, Page{Size: 1})
	}
	for _, row := range rows {
		pools, total = append(pools, countedPool(row.Pool)), row.Total
	}
	return pools, total, err
}

// CoursesOfPools lists the courses of each pool, removed ones too.
func (r Reader) CoursesOfPools(ctx context.Context, ids []string) (map[string][]enrollment.Course, error) {
	rows, err := r.q.CoursesOfPools(ctx, ids)
	pools := map[string][]enrollment.Course{}
	for _, row := range rows {
		pools[row.PoolID] = append(pools[row.PoolID], courseOf(row))
	}
	return pools, err
}

// StudentsOfCourses lists those who have a seat in any of some courses.
func (r Reader) StudentsOfCourses(ctx context.Context, ids []string) ([]string, error) {
	return r.q.StudentsOfCourses(ctx, ids)
}

// LockSeats locks courses, and then their pools. Every writer takes them in this order.
func (tx Tx) LockSeats(ctx context.Context, courseIDs []string) error {
	if err := tx.q.LockSeats(ctx, courseIDs); err != nil {
		return err
	}
	return tx.q.LockPoolsOfCourses(ctx, courseIDs)
}
