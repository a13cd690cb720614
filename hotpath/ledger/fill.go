package ledger

import (
	"cmp"
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// One step of a fill looks at up to MaxBatch students: a few in each of many courses, or many in one.
const maxFillCourses, maxFillQueue = 64, 64

// maxFillReads bounds how often a step reads again, with the courses that its students turn out to depend on.
const maxFillReads = 4

// Filled is what came of one step of a fill.
type Filled struct {
	// Promotions are new pending changes, which the caller must produce.
	Promotions []event.Record
	// Done means that no course was due.
	Done bool
}

// Fill takes one bounded step through the waitlists of some courses, or else of those that are due.
func (l *Ledger) Fill(ctx context.Context, courseIDs ...string) (Filled, error) {
	f, err := l.planFill(ctx, courseIDs)
	if err != nil || f == nil {
		return Filled{Done: err == nil}, err
	}
	return f.finish(ctx)
}

// fill is a step that is decided, and not yet committed.
type fill struct {
	*commit
	ledger    *Ledger
	courseIDs []string
	// queues has the first students of each course that fill has not looked at, and waiters all of them, by rank.
	queues  map[string][]waiter
	waiters []waiter
	// promotions has a draft for each plan, which is empty unless the plan promotes.
	promotions []event.Record
	judged     map[*student]bool
}

type waiter struct {
	enrollment.Pair
	rank int64
}

func (l *Ledger) planFill(ctx context.Context, courseIDs []string) (_ *fill, err error) {
	if len(courseIDs) == 0 {
		if courseIDs, err = l.redis.SRandMemberN(ctx, keyDue, maxFillCourses).Result(); err != nil || len(courseIDs) == 0 {
			return nil, wrap(err)
		}
	}
	f := &fill{ledger: l, judged: map[*student]bool{}}
	var v *view
	for reads := 0; len(courseIDs) > 0 && reads < maxFillReads; reads++ {
		f.courseIDs = append(f.courseIDs, courseIDs[:min(len(courseIDs), maxFillCourses)]...)
		if v, err = f.read(ctx); err != nil {
			return nil, err
		}
		courseIDs = f.related(v)
	}
	f.commit = v.newCommit()
	if f.release() {
		return f, nil
	}
	// In one order for all the courses, since pools and linked sets make them compete.
	for _, w := range f.waiters {
		f.lookAt(w)
	}
	for _, id := range f.courseIDs {
		if owed, plan := v.Owed(id); owed {
			f.add(writeDue, id, 0) // It recounts too, in case the queue is not what its counter says.
			f.close(heading{})
		} else {
			f.checkBounds(&plan)
			f.add(writeServed, id, 0)
			f.close(heading{plan: &plan})
		}
	}
	return f, nil
}

func (f *fill) read(ctx context.Context) (*view, error) {
	depth := max(1, min(MaxBatch/len(f.courseIDs), maxFillQueue))
	queues, err := f.ledger.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range f.courseIDs {
			pipe.ZRangeWithScores(ctx, keyUnseen+id, 0, int64(depth-1))
		}
		return nil
	})
	if err != nil {
		return nil, wrap(err)
	}
	f.queues, f.waiters = map[string][]waiter{}, nil
	for i, id := range f.courseIDs {
		for _, z := range queues[i].(*redis.ZSliceCmd).Val() {
			f.queues[id] = append(f.queues[id], waiter{enrollment.Pair{CourseID: id, UserID: text(z.Member)}, int64(z.Score)})
		}
		f.waiters = append(f.waiters, f.queues[id]...)
	}
	slices.SortStableFunc(f.waiters, func(a, b waiter) int { return cmp.Compare(a.rank, b.rank) })
	v, err := f.ledger.read(ctx, len(f.waiters), func(v *view) {
		for _, id := range f.courseIDs {
			v.askCounters(id)
		}
		for _, w := range f.waiters {
			v.askDecision(w.UserID, w.CourseID)
			v.askAll(w.UserID)
		}
	})
	if err != nil {
		return nil, err
	}
	return v, v.damage()
}

// related lists the courses that the step lacks: the rest of each waiting student's set, and what is owed in each pool.
func (f *fill) related(v *view) (courseIDs []string) {
	add := func(id string) {
		if !slices.Contains(f.courseIDs, id) && !slices.Contains(courseIDs, id) {
			courseIDs = append(courseIDs, id)
		}
	}
	for _, w := range f.waiters {
		if pair, _ := v.students[w.UserID].pair(w.CourseID); v.owed(w.CourseID) {
			for _, id := range pair.With {
				add(id)
			}
		}
	}
	for _, id := range f.courseIDs {
		if course := v.Courses[id]; course != nil {
			for _, other := range v.Pooled(course) {
				if v.owed(other.ID) {
					add(other.ID)
				}
			}
		}
	}
	return courseIDs
}

func (v *view) owed(courseID string) bool {
	owed, _ := v.Owed(courseID)
	return owed
}

// lookAt judges a student if it is their turn. If not, their course stays due for the next step.
func (f *fill) lookAt(w waiter) {
	s, queue := f.view.students[w.UserID], f.queues[w.CourseID]
	pair, m := s.pair(w.CourseID)
	unread := func(id string) bool { return !slices.Contains(f.courseIDs, id) }
	if len(queue) == 0 || queue[0] != w || f.judged[s] || !f.view.owed(w.CourseID) || slices.ContainsFunc(pair.With, unread) {
		return
	}
	plan := f.view.Promote(&s.Student, w.CourseID)
	heads, inTurn := f.headsOf(w, &plan)
	if !inTurn {
		return
	}
	h := heading{writesTo: s.ID, plan: &plan}
	f.judged[s] = true
	f.checkStudent(s)
	f.checkBounds(&plan)
	for _, id := range union(heads, plan.Rivals...) {
		if slices.Contains(heads, id) {
			f.addText(checkNext, id, s.ID)
			f.queues[id] = f.queues[id][1:]
			f.view.Counters[rules.Unseen.Of(id)]--
		} else if plan.Refusal == nil {
			f.add(checkNoneBefore, id, w.rank)
		}
	}
	switch {
	case pair.Status != enrollment.Waitlisted: // They have left since the queue was read, or it was tampered with.
		f.addEach(writeLeave, heads, 0)
	case plan.Refusal == nil:
		h.draft = f.change(s, &plan, &enrollment.Change{Cause: enrollment.ByPromotion})
	case plan.Refusal.Code == enrollment.CourseFull || plan.Refusal.Code == enrollment.Unavailable:
		f.addEach(writeBlock, heads, 1)
	case plan.Refusal.Code == enrollment.SeatsReserved: // A seat may open, or they may gain a tag or a permit.
		f.addEach(writeBlock, heads, 1)
		f.addEach(writePassOver, heads, 0)
	default:
		f.addEach(writePassOver, heads, 0)
		if code := plan.Refusal.Code; code != m.passedOver && code != enrollment.UserNotFound {
			f.notePassOver(s, w.CourseID, plan.Refusal)
		}
	}
	f.close(h)
}

// headsOf lists the courses of a student's set in which they are next. It is not their turn while someone who joined
// earlier is next for one of the seats that they would take.
func (f *fill) headsOf(w waiter, plan *rules.Plan) (heads []string, inTurn bool) {
	heads = []string{w.CourseID}
	pair, _ := f.view.students[w.UserID].pair(w.CourseID)
	for _, id := range plan.Rivals {
		switch queue := f.queues[id]; {
		case id == w.CourseID || len(queue) == 0:
		case queue[0].rank < w.rank && plan.Refusal == nil:
			return nil, false
		case queue[0].UserID == w.UserID && slices.Contains(pair.With, id):
			heads = append(heads, id)
		}
	}
	return heads, true
}

func (f *fill) addEach(s step, courseIDs []string, operand int64) {
	for _, id := range courseIDs {
		f.add(s, id, operand)
	}
}

// notePassOver marks every pair of the student's set, and has them told once.
func (f *fill) notePassOver(s *student, courseID string, reason *enrollment.Refusal) {
	own, joined := s.pair(courseID)
	var terms []string
	for _, id := range append([]string{courseID}, own.With...) {
		if pair, m := s.pair(id); pair.Status == enrollment.Waitlisted {
			m.passedOver, terms = reason.Code, union(terms, m.term)
			s.set(pair, m)
		}
	}
	f.saveSchedules(s, terms...)
	f.addText(writeNote, join(courseID, s.ID, decimal(joined.rank), string(reason.Code)),
		join(millis(&f.view.Now), f.view.TermOf(courseID), reason.Message))
}

func (f *fill) close(h heading) {
	f.promotions = append(f.promotions, h.draft)
	f.end(h)
}

func (f *fill) finish(ctx context.Context) (filled Filled, _ error) {
	results, _, err := f.ledger.send(ctx, commitScript, f.commit)
	for i, result := range results {
		if rank := number(result); rank > 0 {
			filled.Promotions = append(filled.Promotions, f.promotions[i].Stamped(enrollment.StampOf(rank)))
		}
	}
	return filled, err
}
