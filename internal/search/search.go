// Package search finds courses and users by what people type. It matches in memory, where a search of a large
// catalog takes a fraction of a millisecond, and reads from Postgres only what has changed and the page that it found.
package search

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Search is safe for concurrent use.
type Search struct {
	store          *postgres.Store
	courses, users index

	// Reading which courses are full scans the table, so searches that come faster than this share a reading.
	fullReads *rate.Limiter
	fullMutex sync.Mutex
	fullAt    postgres.ListingVersion
}

// New returns a search that has read nothing yet.
func New(store *postgres.Store) *Search {
	return &Search{
		store:     store,
		courses:   index{store: store, listings: postgres.CourseListings},
		users:     index{store: store, listings: postgres.UserListings},
		fullReads: rate.NewLimiter(rate.Every(250*time.Millisecond), 40),
	}
}

// CourseFilter narrows the catalog. An empty field lets everything through.
type CourseFilter struct {
	Query       string
	Department  string
	TermID      string
	OpenOnly    bool
	WithRemoved bool
}

// Courses returns a page of courses, best match first, and how many there are in all.
func (s *Search) Courses(ctx context.Context, f CourseFilter, page postgres.Page) ([]postgres.Course, int64, error) {
	version, err := s.courses.catchUp(ctx)
	if err == nil && f.OpenOnly {
		err = s.markFull(ctx, version)
	}
	if err != nil {
		return nil, 0, err
	}
	ids, total := s.courses.find(f.Query, func(e *entry) bool {
		return (e.active || f.WithRemoved) && (!e.full || !f.OpenOnly) && lets(f.TermID, e.kind) && lets(f.Department, e.detail)
	}, page)
	courses, err := s.store.CoursesByID(ctx, ids)
	return inOrder(courses, ids, func(c postgres.Course) string { return c.ID }), total, err
}

func (s *Search) markFull(ctx context.Context, version postgres.ListingVersion) error {
	s.fullMutex.Lock()
	defer s.fullMutex.Unlock()
	if !s.fullReads.Allow() && s.fullAt == version {
		return nil
	}
	ids, err := s.store.FullCourses(ctx)
	if err == nil {
		s.courses.setFull(ids)
		s.fullAt = version
	}
	return err
}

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
	ids, total := s.users.find(f.Query, func(e *entry) bool { return (e.active || f.WithRemoved) && lets(string(f.Role), e.kind) }, page)
	users, err := s.store.UsersByID(ctx, ids)
	return inOrder(users, ids, func(u postgres.User) string { return u.ID }), total, err
}

func lets(filter, value string) bool { return filter == "" || filter == value }

func inOrder[T any](rows []T, ids []string, id func(T) string) []T {
	ordered := make([]T, 0, len(rows))
	for _, wanted := range ids {
		if i := slices.IndexFunc(rows, func(row T) bool { return id(row) == wanted }); i >= 0 {
			ordered = append(ordered, rows[i])
		}
	}
	return ordered
}
