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
	records   map[string]record
	pools     map[string]enrollment.Pool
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
		pools: map[string]enrollment.Pool{}, removed: map[string]bool{}, records: map[string]record{},
		pairs: map[enrollment.Pair]fact{}, rows: map[enrollment.Pair]enrollment.Row{},
	}
}

func (f *facts) apply(c *enrollment.Change) {
	for _, move := range c.Moves {
		after := fact{c.RowAfter(move), f.pairs[c.Pair(move)].taken}
		if move.Status.Seated() {
			after.taken = c.Stamp
		} else {
			after.Seat = f.pairs[c.Pair(move)].Seat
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
			known.Seat = enrollment.Seat{}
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
			s.Pairs = append(s.Pairs, rules.Pair{
				CourseID: id, Status: known.Status, Replaces: known.Replaces, With: known.With, Credits: known.Credits, Seat: known.Seat,
				OfferExpiresAt: known.OfferExpiresAt,
			})
			if known.holdsSeat() {
				s.Pairs[len(s.Pairs)-1].Holds = rules.HoldsOf(id, f.courses[id].PoolID, known.Reserve)
			}
		}
	}
	f.records[userID].fill(s)
	return s
}

func (f *facts) waitlist(courseID string) []string {
	of := func(userID string) fact { return f.pairs[pair(courseID, userID)] }
	waiting := slices.DeleteFunc(slices.Clone(userIDs), func(id string) bool { return of(id).Status != enrollment.Waitlisted })
	slices.SortFunc(waiting, func(a, b string) int { return of(a).Stamp.Compare(of(b).Stamp) })
	return waiting
}

// qualified lists in order those whom a promotion could give a seat now.
func (f *facts) qualified(w *rules.World, courseID string) []string {
	return slices.DeleteFunc(f.waitlist(courseID), func(id string) bool { return w.Promote(f.student(id), courseID).Refusal != nil })
}

// world counts a waitlist as unseen only if someone on it qualifies. The ledger must never know better than that. Those who
// wait for a set count only if asked for: until fill has run, a part that was free all along is not owed to them.
func (f *facts) world(withSets bool) *rules.World {
	w := &rules.World{Counters: map[rules.Counter]int{}, Now: time.Now()}
	w.Courses, w.Terms, w.Pools = map[string]*rules.Course{}, map[string]enrollment.Term{"T": f.term}, f.pools
	for id, course := range f.courses {
		w.Courses[id], w.Counters[rules.Released.Of(id)] = rules.NewCourse(course), int(w.Now.UnixMilli())
	}
	w.Index()
	for _, id := range userIDs {
		var counted []rules.Counter
		for _, p := range f.student(id).Pairs {
			counted = append(counted, p.Counted()...)
		}
		for _, counter := range slices.Compact(slices.Sorted(slices.Values(counted))) {
			w.Counters[counter]++
		}
	}
	for id := range f.courses {
		if slices.ContainsFunc(f.qualified(w, id), func(userID string) bool { return withSets || f.pairs[pair(id, userID)].With == nil }) {
			w.Counters[rules.Unseen.Of(id)] = 1
		}
	}
	return w
}
