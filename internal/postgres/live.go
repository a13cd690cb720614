package postgres

import (
	"context"

	"registrar/internal/postgres/db"
)

// LiveCourses returns every course that is not archived, by its id. Of those that an earlier call returned, and that
// were not edited since, it reads only the counts.
func (r Reader) LiveCourses(ctx context.Context, earlier map[string]*Course) (map[string]*Course, error) {
	counts, err := r.q.LiveCounts(ctx)
	if err != nil {
		return nil, err
	}
	var edited, poolIDs []string
	for _, row := range counts {
		if c := earlier[row.CourseID]; c == nil || c.Revision != row.Revision {
			edited = append(edited, row.CourseID)
		} else if c.PoolID != "" {
			poolIDs = append(poolIDs, c.PoolID)
		}
	}
	pools, err := r.PoolsByID(ctx, poolIDs)
	if err != nil {
		return nil, err
	}
	courses := make(map[string]*Course, len(counts))
	for _, row := range counts {
		if c := earlier[row.CourseID]; c != nil && c.Revision == row.Revision {
			courses[c.ID] = new(withCounts(c.Course, &db.Course{
				Enrolled: row.Enrolled, Offered: row.Offered, Waitlisted: row.Waitlisted, OverCapacity: row.OverCapacity,
				AvailableSeats: row.AvailableSeats, ReservesTaken: row.ReservesTaken, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt, Revision: c.Revision,
			}, pools))
		}
	}
	if len(edited) == 0 {
		return courses, nil
	}
	read, err := r.CoursesByID(ctx, edited)
	for i := range read {
		courses[read[i].ID] = &read[i]
	}
	return courses, err
}
