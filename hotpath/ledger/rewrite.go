package ledger

import (
	"context"
	"slices"

	"registrar/internal/rules"
)

// rewritten is what a pair becomes other than by a change. One with no status is removed.
type rewritten struct {
	rules.Pair
	mark
	// frees means that a seat may come free. The view must then have the course's counters.
	frees bool
}

// rewrite gives students the pairs that edit returns for them, each on their version, and tries again those who
// changed meanwhile. It reports whether a fill became due.
func (l *Ledger) rewrite(
	ctx context.Context, userIDs []string, ask func(v *view, userID string), edit func(*commit, *student) ([]rewritten, error),
) (due bool, err error) {
	for left := slices.Clone(userIDs); len(left) > 0; {
		some := left[:min(len(left), MaxBatch)]
		v, err := l.read(ctx, len(some), func(v *view) {
			for _, userID := range some {
				v.askUser(userID)
				ask(v, userID)
			}
		})
		if err != nil {
			return due, err
		}
		c := v.newCommit()
		for _, s := range v.order {
			pairs, err := edit(c, s)
			if err != nil {
				return due, err
			}
			if s.damage != nil {
				return due, s.damage
			}
			c.rewrite(s, pairs)
		}
		results, madeDue, err := l.send(ctx, commitScript, c)
		if due = due || madeDue; err != nil {
			return due, err
		}
		left = left[len(some):]
		for i, result := range results {
			if number(result) == stale {
				left = append(left, v.order[i].ID)
			}
		}
	}
	return due, nil
}

func (c *commit) rewrite(s *student, pairs []rewritten) {
	c.checkStudent(s)
	next := map[string]step{}
	for _, pair := range pairs {
		if pair.frees {
			c.noteFreed(pair.CourseID, next)
		}
	}
	var h heading
	var terms []string
	for _, pair := range pairs {
		c.setPair(s, pair.Pair, pair.mark)
		h.writesTo, terms = s.ID, union(terms, pair.term)
	}
	for courseID, step := range next {
		c.add(step, courseID, 0)
	}
	c.saveSchedules(s, terms...)
	c.end(h)
}

// noteFreed says what a freed seat means for the waitlists of its course and its pool. Only where it is the first free
// one can it help a student who is blocked.
func (c *commit) noteFreed(courseID string, next map[string]step) {
	course := c.view.Courses[courseID]
	if course == nil {
		return
	}
	for _, freed := range append([]*rules.Course{course}, c.view.Pooled(course)...) {
		if _, noted := next[freed.ID]; noted {
			continue
		}
		next[freed.ID] = writeReopen
		if full, plan := c.view.Full(freed); !full {
			c.checkBounds(&plan)
			next[freed.ID] = writeDue
		}
	}
}
