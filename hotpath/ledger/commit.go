package ledger

import (
	"context"
	"slices"
	"sync"

	"github.com/redis/go-redis/v9"
	"github.com/tinylib/msgp/msgp"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// step is a check or a write of a plan, with two operands. lua/commit.lua has the same numbers.
type step int

const (
	checkNever      step = iota // leaves a plan stale, once its token and key are dealt with
	checkVersion                // user, version
	checkBelow                  // counter, limit
	checkReached                // counter, limit
	checkNext                   // course, the user who must be the first that fill has not looked at
	checkNoneBefore             // course, a rank that all whom fill has not looked at must come after

	writeCount    // counter, how much to add
	writeSchedule // field, pairs
	writeJoin     // course, rank, or 0 for that of the change
	writeLeave    // course
	writePassOver // course
	writeNote     // field and value, for the record of a pass-over
	writeDue      // course that may now be owed
	writeServed   // course that is not owed
	writeBlock    // course, 1 if fill found that the student lacks some other seat, or 0 if their request did
	writeReopen   // course that was full, whose blocked students fill must look at again
)

// array is a MessagePack array that is still being written.
type array struct {
	size  uint32
	items []byte
}

func (a *array) text(s string)  { a.size, a.items = a.size+1, msgp.AppendString(a.items, s) }
func (a *array) bytes(b []byte) { a.size, a.items = a.size+1, msgp.AppendStringFromBytes(a.items, b) }
func (a *array) number(n int64) { a.size, a.items = a.size+1, msgp.AppendInt64(a.items, n) }

// commit gathers plans for one call of the script. They go by column, and as one argument, since each
// argument costs Redis about as much as a lookup does.
type commit struct {
	view *view

	*buffers
	// lastCheck counts the values of the steps up to the last check of the plan in hand.
	lastCheck uint32
}

// buffers are used again, since growing them would be half of all that admission allocates.
type buffers struct {
	actors, refills, bursts, keys, answers, users, expiries, drafts, lastChecks, lastSteps array

	steps, people, counters array
	named                   map[string]struct{}
	counted                 map[rules.Counter]struct{}
	scratch                 []byte
}

var spareBuffers = sync.Pool{New: func() any { return &buffers{named: map[string]struct{}{}, counted: map[rules.Counter]struct{}{}} }}

func (v *view) newCommit() *commit { return &commit{view: v, buffers: spareBuffers.Get().(*buffers)} }

// heading is what a plan has beside its steps. Every part is optional.
type heading struct {
	actorID string
	bucket  Bucket
	// key is a digest, and answer what is stored under it.
	key, answer string
	// writesTo is the student whose version the plan raises.
	writesTo string
	plan     *rules.Plan
	draft    event.Record
}

// end closes the plan whose steps were just added, checks first.
func (c *commit) end(h heading) {
	var expires int64
	if h.plan != nil && !h.plan.Expires.IsZero() {
		expires = h.plan.Expires.UnixMilli()
	}
	c.actors.text(h.actorID)
	c.refills.number(h.bucket.refillMicros())
	c.bursts.number(int64(h.bucket.Burst))
	c.keys.text(h.key)
	c.answers.text(h.answer)
	c.users.text(h.writesTo)
	c.expiries.number(expires)
	c.drafts.bytes(h.draft.Bytes)
	c.lastChecks.number(int64(c.lastCheck))
	c.lastSteps.number(int64(c.steps.size))
	c.lastCheck = c.steps.size
}

func (c *commit) start(s step, operand string) {
	c.steps.number(int64(s))
	c.steps.text(operand)
	if s < writeCount {
		c.lastCheck = c.steps.size + 1
	}
}

func (c *commit) add(s step, a string, b int64) {
	c.start(s, a)
	c.steps.number(b)
}

func (c *commit) addText(s step, a, b string) {
	c.start(s, a)
	c.steps.text(b)
}

func (c *commit) checkStudent(s *student) {
	if _, named := c.named[s.ID]; !named {
		c.named[s.ID] = struct{}{}
		c.people.text(s.ID)
	}
	c.add(checkVersion, s.ID, s.version)
}

func (c *commit) addCounter(s step, counter rules.Counter, n int) {
	if _, named := c.counted[counter]; !named {
		c.counted[counter] = struct{}{}
		c.counters.text(string(counter))
	}
	c.add(s, string(counter), int64(n))
}

func (c *commit) checkBounds(plan *rules.Plan) {
	for _, bound := range plan.Bounds {
		if bound.Below {
			c.addCounter(checkBelow, bound.Counter, bound.Limit)
		} else {
			c.addCounter(checkReached, bound.Counter, bound.Limit)
		}
	}
}

// count also tells the view, since the next plans take this one as made.
func (c *commit) count(s *student, courseID string, counters, except []rules.Counter, by int) {
	for _, counter := range counters {
		if !slices.Contains(except, counter) && !s.holdsBeside(courseID, counter) {
			c.addCounter(writeCount, counter, by)
			c.view.Counters[counter] += by
		}
	}
}

// setPair changes a pair, with the counters and the waitlist that follow from it. saveSchedules must follow.
func (c *commit) setPair(s *student, after rules.Pair, m mark) {
	before, _ := s.pair(after.CourseID)
	counted, counting := before.Counted(), after.Counted()
	c.count(s, after.CourseID, counted, counting, -1)
	c.count(s, after.CourseID, counting, counted, +1)
	if after.Status == enrollment.Waitlisted {
		c.add(writeJoin, after.CourseID, max(m.rank, 0))
	} else if before.Status == enrollment.Waitlisted {
		c.add(writeLeave, after.CourseID, 0)
	}
	s.set(after, m)
}

func (c *commit) saveSchedules(s *student, terms ...string) {
	for _, termID := range terms {
		c.scratch = s.appendSchedule(c.scratch[:0], termID)
		c.start(writeSchedule, scheduleField(termID, s.ID))
		c.steps.bytes(c.scratch)
	}
}

// change adds the writes of a plan's moves, and drafts their record.
func (c *commit) change(s *student, plan *rules.Plan, change *enrollment.Change) event.Record {
	var terms []string
	for _, after := range plan.After {
		before, m := s.pair(after.CourseID)
		if before.Status == "" {
			m.term = c.view.Courses[after.CourseID].TermID
		}
		if m.rank, m.passedOver = thisChange, ""; after.Status.Seated() {
			m.taken = thisChange
		}
		c.setPair(s, after, m)
		terms = union(terms, m.term)
		if after.Status == enrollment.Waitlisted && len(c.view.Courses[after.CourseID].Reserves) > 0 {
			c.add(writeDue, after.CourseID, 0) // It may have free seats, though none for this student.
		}
	}
	for _, courseID := range plan.Free {
		c.add(writeBlock, courseID, 0)
	}
	c.saveSchedules(s, terms...)
	change.Version, change.Time, change.UserID, change.Moves = enrollment.Format, c.view.Now, s.ID, plan.Moves
	return event.Draft(change)
}

// stale is the result of a plan that relied on something which no longer holds.
const stale = -1

// send uses up a commit. It returns a result for each plan, and whether a fill became due.
func (l *Ledger) send(ctx context.Context, script *redis.Script, c *commit) (results []any, due bool, err error) {
	arrays := []*array{
		&c.actors, &c.refills, &c.bursts, &c.keys, &c.answers, &c.users, &c.expiries, &c.drafts, &c.lastChecks, &c.lastSteps,
		&c.steps, &c.people, &c.counters,
	}
	c.scratch = c.scratch[:0]
	for _, a := range arrays {
		c.scratch = append(msgp.AppendArrayHeader(c.scratch, a.size), a.items...)
		*a = array{items: a.items[:0]}
	}
	read := c.view.catalog.version
	reply, err := l.run(ctx, script, read.epoch, read.catalog, c.scratch)
	clear(c.named)
	clear(c.counted)
	spareBuffers.Put(c.buffers)
	c.buffers = nil
	if err != nil {
		return nil, false, err
	}
	return list(list(reply)[1]), number(list(reply)[0]) == 1, nil
}
