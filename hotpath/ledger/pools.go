package ledger

import (
	"context"
	"slices"

	"registrar/internal/rules"
)

// JoinPools counts students in the new pools of their paused courses, and leaves them counted in the old ones.
func (l *Ledger) JoinPools(ctx context.Context, userIDs []string) error {
	return l.regroup(ctx, userIDs, func(course *rules.Course, pair rules.Pair) []rules.Counter {
		return union(pair.Holds, rules.HoldsOf(course.ID, course.PoolID, pair.Reserve)...)
	})
}

// FitPools counts students in just the pools that their courses have. That is safe at any time, since it leaves
// out the paused courses, which are the only ones whose pool may be another in Postgres.
func (l *Ledger) FitPools(ctx context.Context, userIDs []string) error {
	err := l.regroup(ctx, userIDs, func(course *rules.Course, pair rules.Pair) []rules.Counter {
		if course.Paused {
			return pair.Holds
		}
		return rules.HoldsOf(course.ID, course.PoolID, pair.Reserve)
	})
	if err == nil { // A pool that they left has seats again.
		_, err = l.run(ctx, lookAgainScript)
	}
	return err
}

func (l *Ledger) regroup(ctx context.Context, userIDs []string, holdsOf func(*rules.Course, rules.Pair) []rules.Counter) error {
	_, err := l.rewrite(ctx, userIDs, (*view).askWhole, func(c *commit, s *student) (pairs []rewritten, _ error) {
		for i, pair := range s.Pairs {
			if course := c.view.Courses[pair.CourseID]; course != nil && len(pair.Holds) > 0 {
				if holds := holdsOf(course, pair); !slices.Equal(holds, pair.Holds) {
					pair.Holds = holds
					pairs = append(pairs, rewritten{Pair: pair, mark: s.marks[i]})
				}
			}
		}
		return pairs, nil
	})
	return err
}

// misplaced reports whether FitPools would change a pair.
func (v *view) misplaced(pair rules.Pair) bool {
	course := v.Courses[pair.CourseID]
	return course != nil && !course.Paused && len(pair.Holds) > 0 && !slices.Equal(pair.Holds, rules.HoldsOf(course.ID, course.PoolID, pair.Reserve))
}
