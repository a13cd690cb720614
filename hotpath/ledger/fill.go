package ledger

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// One step of a fill looks at up to MaxBatch students: a few in each of many courses, or many in one.
const maxFillCourses, maxFillQueue = 64, 64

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
	ledger *Ledger
	// promotions has a draft for each plan, which is empty unless the plan promotes.
	promotions []event.Record
	judged     map[*student]bool
}

func (l *Ledger) planFill(ctx context.Context, courseIDs []string) (_ *fill, err error) {
	if len(courseIDs) == 0 {
		if courseIDs, err = l.redis.SRandMemberN(ctx, keyDue, maxFillCourses).Result(); err != nil || len(courseIDs) == 0 {
			return nil, wrap(err)
		}
	}
	courseIDs = courseIDs[:min(len(courseIDs), maxFillCourses)]
	queues, err := l.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range courseIDs {
			pipe.ZRange(ctx, keyUnseen+id, 0, int64(min(MaxBatch/len(courseIDs), maxFillQueue)-1))
		}
		return nil
	})
	if err != nil {
		return nil, wrap(err)
	}
	queue := func(i int) []string { return queues[i].(*redis.StringSliceCmd).Val() }
	v, err := l.read(ctx, MaxBatch, func(v *view) {
		for i, id := range courseIDs {
			v.askCounters(id)
			for _, userID := range queue(i) {
				v.askDecision(userID, id)
				// The course that they would give up may be in any term.
				v.askUser(userID).terms = v.catalog.everyTerm
			}
		}
	})
	if err != nil {
		return nil, err
	}
	f := &fill{commit: v.newCommit(), ledger: l, judged: map[*student]bool{}}
	for i, id := range courseIDs {
		if err := f.serve(id, queue(i)); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *fill) serve(courseID string, queue []string) error {
	for n := 0; ; n++ {
		owed, plan := f.view.Owed(courseID)
		switch {
		case !owed:
			f.checkBounds(&plan)
			f.add(writeServed, courseID, 0)
			f.close(heading{plan: &plan})
			return nil
		case n == len(queue) || f.judged[f.view.students[queue[n]]]:
			f.add(writeDue, courseID, 0) // It recounts too, in case the queue is not what its counter says.
			f.close(heading{})
			return nil
		}
		s := f.view.students[queue[n]]
		if s.damage != nil {
			return s.damage
		}
		f.lookAt(s, courseID)
		f.judged[s] = true
		f.view.Counters[rules.Unseen.Of(courseID)]--
	}
}

func (f *fill) lookAt(s *student, courseID string) {
	plan := f.view.Promote(&s.Student, courseID)
	h := heading{writesTo: s.ID, plan: &plan}
	f.checkStudent(s)
	f.checkBounds(&plan)
	f.addText(checkNext, courseID, s.ID)
	switch pair, m := s.pair(courseID); {
	case pair.Status != enrollment.Waitlisted: // They have left since the queue was read, or it was tampered with.
		f.add(writeLeave, courseID, 0)
	case plan.Refusal == nil:
		h.draft = f.change(s, &plan, &enrollment.Change{Cause: enrollment.ByPromotion})
	default:
		f.add(writePassOver, courseID, 0)
		if code := plan.Refusal.Code; code != m.passedOver && code != enrollment.UserNotFound {
			m.passedOver = code
			s.set(pair, m)
			f.saveSchedules(s, m.term)
			f.addText(writeNote, join(courseID, s.ID, decimal(m.rank), string(code)), join(millis(&f.view.Now), plan.Refusal.Message))
		}
	}
	f.close(h)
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

// PassOver says that fill passed a waiting student over.
type PassOver struct {
	enrollment.Pair
	Joined enrollment.Stamp
	Reason *enrollment.Refusal
	Time   time.Time
}

// TakePassOvers hands the pass-overs to record, and forgets those that it took without an error.
func (l *Ledger) TakePassOvers(ctx context.Context, record func([]PassOver) error) error {
	return l.scanHash(ctx, keyPassOvers, func(fields []string) error {
		var passOvers []PassOver
		var names []string
		for field := range slices.Chunk(fields, 2) {
			f := strings.SplitN(join(field...), us, 6)
			if len(f) < 6 {
				return fmt.Errorf("%w: a pass-over reads %q", ErrDamaged, field)
			}
			names = append(names, field[0])
			passOvers = append(passOvers, PassOver{
				Pair: enrollment.Pair{CourseID: f[0], UserID: f[1]}, Joined: enrollment.StampOf(integer(f[2])),
				Reason: &enrollment.Refusal{Code: enrollment.Code(f[3]), Message: f[5]}, Time: instant(f[4]),
			})
		}
		if err := record(passOvers); err != nil {
			return err
		}
		return wrap(l.redis.HDel(ctx, keyPassOvers, names...).Err())
	})
}
