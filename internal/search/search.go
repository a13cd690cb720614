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
	courses, users *index

	// Reading which courses are full scans the table, so searches that come faster than this share a reading.
	fullReads *rate.Limiter
	fullMutex sync.Mutex
	fullAt    postgres.ListingVersion
}

// New returns a search that has read nothing yet.
func New(store *postgres.Store) *Search {
	return &Search{
		store:     store,
		courses:   newIndex(store, postgres.CourseListings),
		users:     newIndex(store, postgres.UserListings),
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
	found := s.courses.find(filter{f.Query, f.TermID, f.Department, f.OpenOnly, f.WithRemoved, page})
	courses, err := s.store.CoursesByID(ctx, found.ids)
	return inOrder(courses, found.ids, func(c postgres.Course) string { return c.ID }), found.total, err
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
	found := s.users.find(filter{typed: f.Query, kind: string(f.Role), withRemoved: f.WithRemoved, page: page})
	users, err := s.store.UsersByID(ctx, found.ids)
	return inOrder(users, found.ids, func(u postgres.User) string { return u.ID }), found.total, err
}

func inOrder[T any](rows []T, ids []string, id func(T) string) []T {
	ordered := make([]T, 0, len(rows))
	for _, wanted := range ids {
		if i := slices.IndexFunc(rows, func(row T) bool { return id(row) == wanted }); i >= 0 {
			ordered = append(ordered, rows[i])
		}
	}
	return ordered
}
