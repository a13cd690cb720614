package postgres

import (
	"context"
	"slices"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// The lists that each student has.
var (
	Completions = listTable[enrollment.Completion](6, (*db.Queries).LockCompletions, (*db.Queries).CompletionsAfter, (*db.Queries).SaveCompletions)
	Holds       = listTable[enrollment.Hold](7, (*db.Queries).LockHolds, (*db.Queries).HoldsAfter, (*db.Queries).SaveHolds)
	Permits     = listTable[enrollment.Permit](8, (*db.Queries).LockPermits, (*db.Queries).PermitsAfter, (*db.Queries).SavePermits)
)

type listRow interface {
	db.Completion | db.Hold | db.Permit
}

func listTable[T any, Row listRow](
	lockNumber int,
	lock func(*db.Queries, context.Context, []string) ([]Row, error),
	after func(*db.Queries, context.Context, string, int32) ([]Row, error),
	save func(*db.Queries, context.Context, int64, []byte) error,
) Table[enrollment.List[T]] {
	// A row is some dozens of items, and a pass rests only between pages.
	fewer := func(q *db.Queries, ctx context.Context, id string, most int32) ([]Row, error) {
		return after(q, ctx, id, most/10)
	}
	return table(lockNumber, func(l enrollment.List[T]) string { return l.UserID }, revisedList[T, Row], lock, fewer, save)
}

// revisedList takes a list that plain SQL wrote in another shape as empty, rather than stop every rebuild.
func revisedList[T any, Row listRow](selected Row) Revised[enrollment.List[T]] {
	row := db.Hold(selected)
	list := enrollment.List[T]{UserID: row.UserID}
	if json.Unmarshal(row.Items, &list.Items) != nil {
		list.Items = nil
	}
	return Revised[enrollment.List[T]]{list, row.Revision}
}

func itemsByUser[T any, Row listRow](rows []Row, err error) (map[string][]T, error) {
	items := make(map[string][]T, len(rows))
	for _, row := range rows {
		list := revisedList[T](row).Value
		items[list.UserID] = list.Items
	}
	return items, err
}

// CompletionsOf reads the completions of some students.
func (r Reader) CompletionsOf(ctx context.Context, userIDs ...string) (map[string][]enrollment.Completion, error) {
	rows, err := r.q.CompletionsOfUsers(ctx, userIDs)
	return itemsByUser[enrollment.Completion](rows, err)
}

// HoldsOf reads the holds of some students, without those of their standings.
func (r Reader) HoldsOf(ctx context.Context, userIDs ...string) (map[string][]enrollment.Hold, error) {
	rows, err := r.q.HoldsOfUsers(ctx, userIDs)
	return itemsByUser[enrollment.Hold](rows, err)
}

// PermitsOf reads the permits of some students, expired ones too.
func (r Reader) PermitsOf(ctx context.Context, userIDs ...string) (map[string][]enrollment.Permit, error) {
	rows, err := r.q.PermitsOfUsers(ctx, userIDs)
	return itemsByUser[enrollment.Permit](rows, err)
}

// UsersHeldBy lists the students with a hold from a source.
func (r Reader) UsersHeldBy(ctx context.Context, source string) ([]string, error) {
	return r.q.UsersHeldBy(ctx, source)
}

// Permit reads one permit.
func (r Reader) Permit(ctx context.Context, id string) (enrollment.Permit, error) {
	found, err := r.permitsWith(ctx, "id", id, func(p enrollment.Permit) string { return p.ID })
	if err != nil {
		return enrollment.Permit{}, err
	}
	if len(found) == 0 {
		return enrollment.Permit{}, enrollment.Refuse(enrollment.NotFound, "Permit %s was not found", id)
	}
	return found[0], nil
}

// PermitsOfCourse lists the permits that name a course, by student.
func (r Reader) PermitsOfCourse(ctx context.Context, courseID string) ([]enrollment.Permit, error) {
	return r.permitsWith(ctx, "courseId", courseID, func(p enrollment.Permit) string { return p.CourseID })
}

func (r Reader) permitsWith(ctx context.Context, field, value string, valueOf func(enrollment.Permit) string) (permits []enrollment.Permit, err error) {
	rows, err := r.q.PermitsWith(ctx, field, value)
	for _, row := range rows {
		permits = append(permits, revisedList[enrollment.Permit](row).Value.Items...)
	}
	return slices.DeleteFunc(permits, func(p enrollment.Permit) bool { return valueOf(p) != value }), err
}
