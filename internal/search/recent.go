package search

import (
	"context"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"registrar/internal/postgres"
)

const (
	// Up to this many pages a second are read from Postgres, and so are exact.
	exactPages, exactBurst = 10, 200
	// recentFor is how old the courses of the other pages may be.
	recentFor  = 2 * time.Second
	mostRecent = 20_000
)

// recent reads courses with their seats. When a whole campus browses, it answers from what it read a moment ago.
type recent struct {
	read    func(ctx context.Context, ids []string) ([]postgres.Course, error)
	exact   *rate.Limiter
	courses *lru.Cache[string, *recentCourse]
}

type recentCourse struct {
	postgres.Course
	readAt time.Time
}

func newRecent(read func(ctx context.Context, ids []string) ([]postgres.Course, error)) *recent {
	courses, _ := lru.New[string, *recentCourse](mostRecent) // It fails only for a size below one.
	return &recent{read, rate.NewLimiter(exactPages, exactBurst), courses}
}

// byID leaves out the courses that don't exist.
func (r *recent) byID(ctx context.Context, ids []string) (map[string]*postgres.Course, error) {
	now, found, missing := time.Now(), make(map[string]*postgres.Course, len(ids)), ids
	if !r.exact.Allow() {
		missing = nil
		for _, id := range ids {
			if c, kept := r.courses.Get(id); kept && now.Sub(c.readAt) < recentFor {
				found[id] = &c.Course
			} else {
				missing = append(missing, id)
			}
		}
	}
	if len(missing) == 0 {
		return found, nil
	}
	courses, err := r.read(ctx, missing)
	for _, course := range courses {
		c := &recentCourse{course, now}
		found[c.ID] = &c.Course
		r.courses.Add(c.ID, c)
	}
	return found, err
}

// CoursesByID returns those of some courses that exist, each once.
func (s *Search) CoursesByID(ctx context.Context, ids []string) ([]postgres.Course, error) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	courses, err := s.recent.byID(ctx, ids)
	return inOrder(courses, ids), err
}
