// Package search finds courses, offerings and users by what people type. It matches in memory, where a search of a large
// catalog takes a fraction of a millisecond, and reads from Postgres only what has changed and the page that it found.
package search

import (
	"context"
	"sync"

	"golang.org/x/time/rate"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Search is safe for concurrent use.
type Search struct {
	store *postgres.Store
	users *index
	crowd crowd

	mutex sync.Mutex
	// shelves has the live courses, and apart from them each archived term that was asked for.
	shelves map[postgres.Scope]*shelf
}

// New returns a search that has read nothing yet. A process that never searches may have no store.
func New(store *postgres.Store) *Search {
	read := func(ctx context.Context, earlier map[string]*postgres.Course) (map[string]*postgres.Course, error) {
		return store.LiveCourses(ctx, earlier)
	}
	return &Search{
		store: store, users: newIndex(store, postgres.UserListings), shelves: map[postgres.Scope]*shelf{},
		crowd: crowd{read: read, exact: rate.NewLimiter(exactRate, exactBurst)},
	}
}

// CourseFilter narrows the catalog. An empty field lets everything through, but for removed and archived courses.
type CourseFilter struct {
	Query      string
	Department string
	// TermID may name an archived term.
	TermID       string
	OpenOnly     bool
	WithRemoved  bool
	WithArchived bool
}

// Courses returns a page of courses, best match first, and how many there are in all.
func (s *Search) Courses(ctx context.Context, f CourseFilter, page postgres.Page) ([]postgres.Course, int64, error) {
	from := s.crowd.join(ctx)
	shelf, _, err := s.shelfFor(ctx, from, postgres.Scope{TermID: f.TermID, WithArchived: f.WithArchived}, f.OpenOnly)
	if err != nil {
		return nil, 0, err
	}
	found := shelf.find(filter{f.Query, f.TermID, f.Department, f.OpenOnly, f.WithRemoved, page})
	courses, err := s.readCourses(ctx, from, found.ids)
	return inOrder(courses, found.ids), found.total, err
}

func courseID(c postgres.Course) string { return c.ID }

// UserFilter narrows the list of users. An empty field lets everything through.
type UserFilter struct {
	Query       string
	Role        enrollment.Role
	WithRemoved bool
}

// Users returns a page of users, best match first, and how many there are in all.
func (s *Search) Users(ctx context.Context, f UserFilter, page postgres.Page) ([]postgres.User, int64, error) {
	if _, err := s.users.catchUp(ctx); err != nil {
		return nil, 0, err
	}
	found := s.users.find(filter{typed: f.Query, kind: string(f.Role), withRemoved: f.WithRemoved, page: page})
	users, err := s.store.UsersByID(ctx, found.ids)
	return inOrder(keyed(users, func(u postgres.User) string { return u.ID }), found.ids), found.total, err
}

func keyed[T any](rows []T, id func(T) string) map[string]*T {
	byID := make(map[string]*T, len(rows))
	for i := range rows {
		byID[id(rows[i])] = &rows[i]
	}
	return byID
}

// inOrder leaves out a row that was deleted since it was found.
func inOrder[T any](rows map[string]*T, ids []string) []T {
	ordered := make([]T, 0, len(ids))
	for _, id := range ids {
		if row := rows[id]; row != nil {
			ordered = append(ordered, *row)
		}
	}
	return ordered
}
