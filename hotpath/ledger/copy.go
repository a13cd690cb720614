package ledger

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

const copyTimeout = 10 * time.Second

// version names one state of the ledger's courses, terms and pools.
type version struct{ epoch, catalog int64 }

// catalogCopy is those, parsed, as of a version or later. It never changes once it is shared.
//
// A pair stays in the schedule of the term that its course had when the pair was made. So moving a course to
// another term moves no pair: until the next rebuild, the new term's students are read in both.
type catalogCopy struct {
	rules.Catalog
	version version
	// filings lists, by course, the terms whose schedules may have it.
	filings map[string][]string
	// sources lists the same for all the courses of a term, and everyTerm for all courses.
	sources   map[string][]string
	everyTerm []string
	// earlier lists the same for all the terms that start before one.
	earlier map[string][]string
	// reserving has the courses with reserves.
	reserving []*rules.Course
}

// termsFor lists the schedules that a decision about a course depends on.
func (c *catalogCopy) termsFor(courseID string) []string {
	if course := c.Courses[courseID]; course != nil {
		return c.sources[course.TermID]
	}
	return c.filings[courseID]
}

// catchUp makes the copy at least as new as a version that a read has seen.
func (l *Ledger) catchUp(ctx context.Context, to version) error {
	select {
	case l.copying <- struct{}{}:
	case <-ctx.Done():
		return wrap(ctx.Err())
	}
	done := make(chan error, 1)
	// A large catalog may take longer than one caller waits, and the next should not have to start again.
	go func() {
		defer func() { <-l.copying }()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), copyTimeout)
		defer cancel()
		done <- l.makeCopy(ctx, to)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return wrap(ctx.Err())
	}
}

func (l *Ledger) makeCopy(ctx context.Context, to version) (err error) {
	old := l.copy.Load()
	next := &catalogCopy{version: to}
	switch {
	case old.version.epoch != to.epoch:
		next.Courses, next.Terms, next.filings = map[string]*rules.Course{}, map[string]enrollment.Term{}, map[string][]string{}
		next.Pools, next.Archives = map[string]enrollment.Pool{}, map[string][]string{}
		err = l.copyAll(ctx, next)
	case old.version.catalog < to.catalog:
		next.Courses, next.Terms, next.filings = maps.Clone(old.Courses), maps.Clone(old.Terms), maps.Clone(old.filings)
		next.Pools, next.Archives = maps.Clone(old.Pools), maps.Clone(old.Archives)
		err = l.copyEdits(ctx, next, old.version.catalog)
	}
	if err == nil {
		err = l.stillIn(ctx, to.epoch)
	}
	if err == nil && next.Courses != nil {
		next.index()
		l.copy.Store(next)
	}
	return err
}

func (l *Ledger) copyAll(ctx context.Context, c *catalogCopy) error {
	for _, key := range []string{keyCourses, keyTerms, keyPools, keyArchives, keyFilings} {
		err := l.scanHash(ctx, key, func(page []string) error {
			for field := range slices.Chunk(page, 2) {
				c.set(key, field[0], field[1])
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *Ledger) copyEdits(ctx context.Context, c *catalogCopy, since int64) error {
	edits, err := l.redis.ZRangeArgs(ctx, redis.ZRangeArgs{Key: keyEdits, Start: since + 1, Stop: "+inf", ByScore: true}).Result()
	if err != nil {
		return wrap(err)
	}
	edited := map[string][]string{}
	for _, edit := range edits {
		key, id, _ := strings.Cut(edit, us)
		edited[key] = append(edited[key], id)
	}
	for key, ids := range edited {
		stored, err := l.values(ctx, key, ids)
		if err != nil {
			return err
		}
		for i, id := range ids {
			c.set(key, id, stored[i])
		}
	}
	return nil
}

func (c *catalogCopy) set(key, id, stored string) {
	switch key {
	case keyFilings:
		courseID, termID, _ := strings.Cut(id, us)
		c.filings[courseID] = union(c.filings[courseID], termID)
		if stored == "" {
			c.filings[courseID] = slices.DeleteFunc(slices.Clone(c.filings[courseID]), func(filed string) bool { return filed == termID })
		}
		if len(c.filings[courseID]) == 0 {
			delete(c.filings, courseID)
		}
	case keyTerms:
		setOrDelete(c.Terms, id, stored, decodeTerm)
	case keyPools:
		setOrDelete(c.Pools, id, stored, decodePool)
	case keyArchives:
		setOrDelete(c.Archives, id, stored, decodeArchive)
	case keyCourses:
		setOrDelete(c.Courses, id, stored, decodeCourse)
	}
}

func setOrDelete[T any](entries map[string]T, id, stored string, decode func(id, stored string) T) {
	if stored == "" {
		delete(entries, id)
	} else {
		entries[id] = decode(id, stored)
	}
}

// poolOf is empty for a course that is unknown, or in no pool.
func (c *catalogCopy) poolOf(courseID string) string {
	if course := c.Courses[courseID]; course != nil {
		return course.PoolID
	}
	return ""
}

func (c *catalogCopy) index() {
	c.Index()
	c.sources = map[string][]string{}
	for courseID, terms := range c.filings {
		c.everyTerm = union(c.everyTerm, terms...)
		if course := c.Courses[courseID]; course != nil {
			c.sources[course.TermID] = union(c.sources[course.TermID], terms...)
		}
	}
	c.earlier = map[string][]string{}
	for termID := range c.sources {
		for otherID, terms := range c.sources {
			if c.Before(otherID, termID) {
				c.earlier[termID] = union(c.earlier[termID], terms...)
			}
		}
	}
	for _, course := range c.Courses {
		if len(course.Reserves) > 0 {
			c.reserving = append(c.reserving, course)
		}
	}
}

// union never writes to the list that it is given, which others may share.
func union[T comparable](list []T, more ...T) []T {
	if len(list) == 0 {
		return more
	}
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}
