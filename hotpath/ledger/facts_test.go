package ledger_test

import (
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// facts is what has happened, in plain maps. It knows no rule: it only shows package rules the truth.
type facts struct {
	courses   map[string]enrollment.Course
	term      enrollment.Term
	standings map[string]enrollment.Standing
	removed   map[string]bool
	pairs     map[enrollment.Pair]fact
	rows      map[enrollment.Pair]enrollment.Row
}

// fact is a pair's last change, and when it took the seat that it holds.
type fact struct {
	enrollment.Row
	taken enrollment.Stamp
}

func (f fact) holdsSeat() bool { return f.taken != enrollment.Stamp{} }

func newFacts() facts {
	return facts{
		courses: map[string]enrollment.Course{}, term: enrollment.Term{ID: "T", MaxCredits: new(6.0)}, standings: map[string]enrollment.Standing{},
		removed: map[string]bool{}, pairs: map[enrollment.Pair]fact{}, rows: map[enrollment.Pair]enrollment.Row{},
	}
}

func (f *facts) apply(c *enrollment.Change) {
	for _, move := range c.Moves {
		after := fact{c.RowAfter(move), f.pairs[c.Pair(move)].taken}
		if move.Status == enrollment.Confirmed {
			after.taken = c.Stamp
		}
		f.pairs[c.Pair(move)] = after
	}
}

// store applies a change to the rows, and returns those of its pairs.
func (f *facts) store(c *enrollment.Change) map[enrollment.Pair]enrollment.Row {
	rows := map[enrollment.Pair]enrollment.Row{}
	for _, move := range c.Moves {
		p := c.Pair(move)
		if f.rows[p].Admits(c.Stamp) {
			f.rows[p] = c.RowAfter(move)
		}
		rows[p] = f.rows[p]
		switch known, row := f.pairs[p], rows[p]; {
		case row.Status != enrollment.Cancelled:
		case !known.Stamp.After(row.Stamp):
			delete(f.pairs, p)
		case row.Stamp.After(known.taken):
			f.pairs[p] = fact{Row: known.Row}
		}
	}
	return rows
}

func (f *facts) student(userID string) *rules.Student {
	s := &rules.Student{ID: userID, Standings: []enrollment.Standing{f.standings[userID]}}
	if s.Standings[0].TermID = "T"; !f.removed[userID] {
		s.Role = enrollment.Student
	}
	for _, id := range courseIDs {
		if known, ok := f.pairs[pair(id, userID)]; ok {
			s.Pairs = append(s.Pairs, rules.Pair{CourseID: id, Status: known.Status, Replaces: known.Replaces})
			if known.holdsSeat() {
				s.Pairs[len(s.Pairs)-1].Holds = []rules.Counter{rules.Seats.Of(id)}
			}
		}
	}
	return s
}

func (f *facts) waitlist(courseID string) []string {
	of := func(userID string) fact { return f.pairs[pair(courseID, userID)] }
	waiting := slices.DeleteFunc(slices.Clone(userIDs), func(id string) bool { return of(id).Status != enrollment.Waitlisted })
	slices.SortFunc(waiting, func(a, b string) int { return of(a).Stamp.Compare(of(b).Stamp) })
	return waiting
}

func (f *facts) firstQualified(w *rules.World, courseID string) string {
	for _, id := range f.waitlist(courseID) {
		if w.Promote(f.student(id), courseID).Refusal == nil {
			return id
		}
	}
	return ""
}

// world counts a waitlist as unseen only if someone on it qualifies. The ledger must never know better than that.
func (f *facts) world() *rules.World {
	w := &rules.World{Counters: map[rules.Counter]int{}, Now: time.Now()}
	w.Courses, w.Terms = map[string]*rules.Course{}, map[string]enrollment.Term{"T": f.term}
	for id, course := range f.courses {
		w.Courses[id] = rules.NewCourse(course)
	}
	for _, id := range userIDs {
		for _, p := range f.student(id).Pairs {
			for _, counter := range p.Counted() {
				w.Counters[counter]++
			}
		}
	}
	for id, course := range f.courses {
		if course.Active && f.firstQualified(w, id) != "" {
			w.Counters[rules.Unseen.Of(id)] = 1
		}
	}
	return w
}
