package search

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"registrar/internal/postgres"
)

// shelf is the index of some courses, which also knows the full ones.
type shelf struct {
	*index
	scope postgres.Scope

	// Reading which courses are full scans them all, so searches that come faster than this share a reading.
	fullReads *rate.Limiter
	fullMutex sync.Mutex
	fullAt    postgres.ListingVersion

	// keptUp is when the last keepUp that read Postgres, and succeeded, began.
	keptUp    atomic.Pointer[time.Time]
	keepingUp sync.Mutex
}

// shelfFor returns a shelf that has the wanted courses, and says whether their term exists. It is up to date, or for a
// crowd about as new as their reading.
func (s *Search) shelfFor(ctx context.Context, from *reading, wanted postgres.Scope, withSeats bool) (found *shelf, known bool, err error) {
	found, known = s.shelf(postgres.Scope{WithArchived: wanted.WithArchived && wanted.TermID == ""}), true
	if from != nil && !found.scope.WithArchived && (wanted.TermID == "" || found.has(wanted.TermID)) {
		return found, true, found.keepUp(ctx, from)
	}
	version, err := found.catchUp(ctx)
	if err == nil && wanted.TermID != "" && !found.has(wanted.TermID) {
		var archived bool
		if known, archived, err = s.store.LookUpTerm(ctx, wanted.TermID); archived {
			found = s.shelf(postgres.Scope{TermID: wanted.TermID})
			version, err = found.catchUp(ctx)
		}
	}
	if err == nil && withSeats {
		err = found.markFull(ctx, version)
	}
	return found, known, err
}

func (s *Search) shelf(scope postgres.Scope) *shelf {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.shelves[scope] == nil {
		s.shelves[scope] = &shelf{
			index: newIndex(s.store, postgres.CourseListings(scope)), scope: scope,
			fullReads: rate.NewLimiter(rate.Every(250*time.Millisecond), 40),
		}
	}
	return s.shelves[scope]
}

// keepUp has one search of a crowd bring the live shelf up to date. The others wait for that only if it is too old.
func (s *shelf) keepUp(ctx context.Context, from *reading) error {
	began, last := time.Now(), s.keptUp.Load()
	if last != nil && began.Sub(*last) < tooOld {
		if began.Sub(*last) < refreshAfter || !s.keepingUp.TryLock() {
			return nil
		}
		defer s.keepingUp.Unlock()
	}
	_, err := s.catchUp(ctx)
	if err == nil {
		s.setFull(from.full())
		s.keptUp.Store(&began)
	}
	return err
}

func (s *shelf) markFull(ctx context.Context, version postgres.ListingVersion) error {
	s.fullMutex.Lock()
	defer s.fullMutex.Unlock()
	if !s.fullReads.Allow() && s.fullAt == version {
		return nil
	}
	ids, err := s.store.FullCourses(ctx, s.scope)
	if err == nil {
		s.setFull(ids)
		s.fullAt = version
	}
	return err
}
