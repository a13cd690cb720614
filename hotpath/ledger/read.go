package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// view is what one read found. Plans are made on it, and change it as they go.
type view struct {
	rules.World
	catalog  *catalogCopy
	students map[string]*student
	order    []*student
	counters []string
}

// read finds what want asks for, in one round trip unless the catalog has changed.
//
// It needs no transaction. The versions are read first, so a write that comes in between makes the plans stale.
func (l *Ledger) read(ctx context.Context, students int, want func(*view)) (*view, error) {
	for {
		c := l.copy.Load()
		v := &view{catalog: c, students: make(map[string]*student, students), order: make([]*student, 0, students)}
		v.Catalog, v.Counters, v.Grades = c.Catalog, map[rules.Counter]int{}, l.Grades
		want(v)
		found, err := l.fetch(ctx, v)
		switch {
		case err != nil:
			return nil, err
		case found.epoch == 0:
			return nil, ErrClosed
		case found == c.version:
			return v, nil
		}
		if err := l.catchUp(ctx, found); err != nil {
			return nil, err
		}
	}
}

// askUser has the read find a user's entry.
func (v *view) askUser(userID string) *student {
	s := v.students[userID]
	if s == nil {
		s = &student{Student: rules.Student{ID: userID}}
		v.students[userID], v.order = s, append(v.order, s)
	}
	return s
}

// askPair has it find the schedules that a pair, and the others of its term, would be in.
func (v *view) askPair(userID, courseID string) *student {
	s := v.askUser(userID)
	s.terms = union(s.terms, v.catalog.termsFor(courseID)...)
	return s
}

// askWhole has it find a student's schedules in every term.
func (v *view) askWhole(userID string) { v.askUser(userID).terms = v.catalog.everyTerm }

// askAll adds what a course that is not yet known may need: one to give up may be in any term, and one to take along may
// have prerequisites.
func (v *view) askAll(userID string) {
	v.askWhole(userID)
	v.students[userID].graded = true
}

// askDecision has it find all that the rules need to judge a student in a course.
func (v *view) askDecision(userID, courseID string) {
	s := v.askPair(userID, courseID)
	s.judged = true
	course := v.Courses[courseID]
	if course == nil {
		return
	}
	if course.TermID != "" && !slices.Contains(s.standings, course.TermID) {
		s.standings = append(s.standings, course.TermID)
	}
	if !course.Prerequisites.IsZero() {
		s.graded, s.terms = true, union(s.terms, v.catalog.earlier[course.TermID]...)
	}
	v.askCounters(courseID)
}

// askCounters has it find a course's counters, and those of its pool and of the pool's other courses.
func (v *view) askCounters(courseID string) {
	course := v.Courses[courseID]
	if course == nil || v.counts(course) {
		return
	}
	courses := []*rules.Course{course}
	if course.Pool != "" {
		courses, v.counters = v.Pooled(course), append(v.counters, string(course.Pool))
	}
	for _, c := range courses {
		v.Counters[c.Seats] = 0
		v.counters = append(v.counters, string(c.Seats), string(c.Waiting), string(c.Unseen))
		if c.Pool != "" {
			v.counters = append(v.counters, string(c.Swapping))
		}
		for _, counter := range c.ReserveCounters() {
			v.counters = append(v.counters, string(counter))
		}
	}
}

// counts reports whether the view has a course's counters.
func (v *view) counts(course *rules.Course) bool {
	_, asked := v.Counters[course.Seats]
	return asked
}

func (l *Ledger) fetch(ctx context.Context, v *view) (version, error) {
	users, schedules := make([]string, len(v.order)), make([]string, 0, len(v.order))
	var standings, judged, graded []string
	for i, s := range v.order {
		if users[i] = s.ID; s.judged {
			judged = append(judged, s.ID)
		}
		if s.graded {
			graded = append(graded, s.ID)
		}
		for _, termID := range s.terms {
			schedules = append(schedules, scheduleField(termID, s.ID))
		}
		for _, termID := range s.standings {
			standings = append(standings, enrollment.StandingID(termID, s.ID))
		}
	}
	pipe := l.redis.Pipeline()
	state := ask(ctx, pipe, keyState, "epoch", "catalog")
	versions, entries := ask(ctx, pipe, keyVersions, users...), ask(ctx, pipe, keyUsers, users...)
	storedSchedules, storedStandings := ask(ctx, pipe, keySchedules, schedules...), ask(ctx, pipe, keyStandings, standings...)
	holds, permits, completions := ask(ctx, pipe, keyHolds, judged...), ask(ctx, pipe, keyPermits, judged...), ask(ctx, pipe, keyCompletions, graded...)
	counts, now := ask(ctx, pipe, keyCounters, v.counters...), pipe.Time(ctx)
	if _, err := pipe.Exec(ctx); err != nil {
		return version{}, wrap(err)
	}

	v.Now = now.Val().Truncate(time.Millisecond).UTC()
	for _, s := range v.order {
		s.actor, s.Tags = decodeUser(s.ID, entries.next())
		if s.version, s.Role = integer(versions.next()), s.actor.Role; s.judged {
			s.Holds, s.Permits = decodeList(holds.next(), decodeHold), decodeList(permits.next(), decodePermit)
		}
		if s.graded {
			s.Completions = decodeCompletions(completions.next())
		}
		for _, termID := range s.terms {
			s.readSchedule(termID, storedSchedules.next())
		}
		for _, termID := range s.standings {
			if stored := storedStandings.next(); stored != "" {
				s.Standings = append(s.Standings, decodeStanding(termID, s.ID, stored))
			}
		}
	}
	for _, counter := range v.counters {
		if count := integer(counts.next()); count != 0 {
			v.Counters[rules.Counter(counter)] = int(count)
		}
	}
	return version{integer(state.next()), integer(state.next())}, nil
}

// column is some values of a hash, to be taken in the order that they were asked for.
type column struct {
	reply *redis.SliceCmd
	taken int
}

func ask(ctx context.Context, pipe redis.Pipeliner, key string, fields ...string) column {
	if len(fields) == 0 {
		return column{}
	}
	args := append(make([]any, 0, 2+len(fields)), "hmget", key)
	for i := range fields {
		args = append(args, &fields[i]) // A pointer goes into an interface without a copy.
	}
	c := column{reply: redis.NewSliceCmd(ctx, args...)}
	_ = pipe.Process(ctx, c.reply) // It only queues.
	return c
}

// next is empty for a field that is missing.
func (c *column) next() string {
	c.taken++
	return text(c.reply.Val()[c.taken-1])
}

// values reads any number of fields of a hash, some at a time.
func (l *Ledger) values(ctx context.Context, key string, fields []string) ([]string, error) {
	values := make([]string, 0, len(fields))
	for chunk := range slices.Chunk(fields, chunkSize) {
		stored, err := l.redis.HMGet(ctx, key, chunk...).Result()
		if err != nil {
			return nil, wrap(err)
		}
		for _, value := range stored {
			values = append(values, text(value))
		}
	}
	return values, nil
}
