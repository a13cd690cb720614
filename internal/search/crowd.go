package search

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"registrar/internal/postgres"
)

const (
	// Searches beyond this many a second are a crowd.
	exactRate, exactBurst = 50, 200
	// What a crowd is shown is read again once it is refreshAfter old, and is not shown once it is tooOld.
	refreshAfter, tooOld = time.Second, 5 * time.Second
)

// crowd keeps the live courses in memory while a whole campus browses, so that no search waits for Postgres.
type crowd struct {
	// read gets what it returned before, or nil.
	read       func(ctx context.Context, earlier map[string]*postgres.Course) (map[string]*postgres.Course, error)
	exact      *rate.Limiter
	last       atomic.Pointer[reading]
	refreshing atomic.Bool
}

// reading never changes.
type reading struct {
	courses map[string]*postgres.Course
	began   time.Time
}

// join counts a search. It returns the reading to answer from, or nil if the search is to read Postgres.
func (c *crowd) join(ctx context.Context) *reading {
	last := c.last.Load()
	if c.exact.Allow() && (last == nil || time.Since(last.began) > refreshAfter) {
		return nil
	}
	if (last == nil || time.Since(last.began) > refreshAfter) && c.refreshing.CompareAndSwap(false, true) {
		go c.refresh(context.WithoutCancel(ctx), last)
	}
	if last == nil || time.Since(last.began) > tooOld {
		return nil
	}
	return last
}

// refresh drops an error, since searches then go back to Postgres and meet it themselves.
func (c *crowd) refresh(ctx context.Context, last *reading) {
	defer c.refreshing.Store(false)
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	next := &reading{began: time.Now()}
	if last != nil {
		next.courses = last.courses
	}
	var err error
	if next.courses, err = c.read(ctx, next.courses); err == nil {
		c.last.Store(next)
		time.AfterFunc(time.Minute, func() { c.forget(time.Minute) })
	}
}

func (c *crowd) forget(age time.Duration) {
	if last := c.last.Load(); last != nil && time.Since(last.began) >= age {
		c.last.CompareAndSwap(last, nil)
	}
}

func (r *reading) full() (ids []string) {
	for id, c := range r.courses {
		if c.Available == 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

// readCourses asks Postgres unless the reading has them all. It leaves out the courses that don't exist.
func (s *Search) readCourses(ctx context.Context, from *reading, ids []string) (map[string]*postgres.Course, error) {
	if from != nil && !slices.ContainsFunc(ids, func(id string) bool { return from.courses[id] == nil }) {
		return from.courses, nil
	}
	courses, err := s.store.CoursesByID(ctx, ids)
	return keyed(courses, courseID), err
}

// CoursesByID returns those of some courses that exist, each once.
func (s *Search) CoursesByID(ctx context.Context, ids []string) ([]postgres.Course, error) {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	courses, err := s.readCourses(ctx, s.crowd.join(ctx), ids)
	return inOrder(courses, ids), err
}
