package rules

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// DrawWaivers are what a draw may break: opening times, and its own mark on the term.
var DrawWaivers = []enrollment.Waiver{enrollment.WaiveOpening, enrollment.WaiveDraw}

// Entrant is a student with the cart that they entered.
type Entrant struct {
	Student
	Wishes []enrollment.Wish
}

// Narrow forgets the completions that none of the entrant's wishes asks about. A whole campus is in memory at once.
func (e *Entrant) Narrow(catalog *Catalog) {
	var asked []string
	for id := range enrollment.Courses(e.Wishes) {
		if course := catalog.Courses[id]; course != nil {
			asked = slices.AppendSeq(asked, maps.Values(course.codeKeys))
		}
	}
	var kept []Completion
	for _, c := range e.Completions {
		if slices.Contains(asked, c.CodeKey) {
			kept = append(kept, Completion{strings.Clone(c.CodeKey), strings.Clone(c.Grade), strings.Clone(c.TermID)})
		}
	}
	e.Completions = kept
}

// drawing is one entrant's way through a draw.
type drawing struct {
	*Entrant
	ticket [sha256.Size]byte
	tier   int
	cart   *cart
	// after is all that is kept of their plan between turns. The moves are made anew when the result is applied.
	after []Pair
}

// Draw goes through the entrants' carts in rounds, and returns their entries in the order of their places, and the
// seats that each course of the term had free. It uses up the world's counters.
func (w *World) Draw(d *enrollment.Draw, entrants []Entrant) (entries []enrollment.Entry, free map[string]int) {
	j := &judge{World: w.during(d), request: &Request{Waivers: DrawWaivers}}
	j.plan.Moves = make([]enrollment.Move, 0, enrollment.MaxMoves)
	free, order := j.freeSeats(d.TermID), orderOf(d, entrants)
	for i := range order {
		order[i].cart = j.cartOf(&Checkout{Wishes: order[i].Wishes, TermID: d.TermID})
		order[i].after = make([]Pair, 0, len(order[i].Wishes))
	}
	for rest := order; len(rest) > 0; {
		var round []*drawing
		for tier := rest[0].tier; len(rest) > 0 && rest[0].tier == tier; rest = rest[1:] {
			round = append(round, &rest[0])
		}
		for len(round) > 0 {
			round = slices.DeleteFunc(round, func(s *drawing) bool { return !s.step((*cart).turn) })
			slices.Reverse(round)
		}
	}
	entries = make([]enrollment.Entry, len(order))
	for i := range order {
		s := &order[i]
		s.step(func(c *cart) bool { c.joinWaitlists(); return true })
		entries[i] = enrollment.Entry{UserID: s.ID, Place: i + 1, Wishes: s.Wishes, Outcomes: s.cart.outcomes}
		entries[i].OverCapacity = slices.ContainsFunc(s.after, func(p Pair) bool { return p.Status == enrollment.Confirmed && p.OverCapacityBy != "" })
		if s.tier < len(d.Tiers) {
			entries[i].Tier = d.Tiers[s.tier]
		}
	}
	return entries, free
}

// during is the world at the draw's time, with its term marked and any capacities of a what-if.
func (w *World) during(d *enrollment.Draw) *World {
	then := *w
	then.Courses, then.Terms = maps.Clone(w.Courses), maps.Clone(w.Terms)
	term := then.Terms[d.TermID]
	term.DrawID = d.ID
	if then.Terms[d.TermID] = term; d.At.After(w.Now) {
		then.Now = d.At
	}
	for id, seats := range d.Capacities {
		if course := w.Courses[id]; course != nil {
			resized := *course
			resized.Capacity, then.Courses[id] = seats, &resized
		}
	}
	then.Index()
	return &then
}

func (j *judge) freeSeats(termID string) map[string]int {
	free := map[string]int{}
	for id, c := range j.Courses {
		if c.TermID != termID || !c.Active {
			continue
		}
		seats := c.Capacity - j.Counters[c.Seats]
		if pool, limited := j.Pools[c.PoolID]; limited {
			seats = min(seats, pool.Capacity-j.Counters[c.Pool])
		}
		free[id] = max(0, seats)
	}
	return free
}

// orderOf sorts by tier, and then by the SHA-256 of the seed, a colon and the student's id. docs/draws.md publishes that.
func orderOf(d *enrollment.Draw, entrants []Entrant) []drawing {
	order := make([]drawing, len(entrants))
	for i := range entrants {
		e := &entrants[i]
		order[i] = drawing{Entrant: e, ticket: sha256.Sum256([]byte(d.Seed + ":" + e.ID)), tier: len(d.Tiers)}
		if tier := slices.IndexFunc(d.Tiers, func(tag string) bool { return enrollment.HasTag(e.Tags, tag) }); tier >= 0 {
			order[i].tier = tier
		}
	}
	slices.SortFunc(order, func(a, b drawing) int { return cmp.Or(a.tier-b.tier, bytes.Compare(a.ticket[:], b.ticket[:])) })
	return order
}

// step lends the one judge to this student, and counts the seats that they take. One that they give up stays counted.
func (s *drawing) step(do func(*cart) bool) bool {
	j := s.cart.judge
	j.student, j.plan = &s.Student, Plan{Moves: j.plan.Moves[:len(s.after)], After: s.after, Bounds: j.plan.Bounds[:0]}
	did := do(s.cart)
	for _, after := range j.plan.After[len(s.after):] {
		before, _ := find(s.Pairs, after.CourseID)
		s.count(after, before, +1)
		s.count(before, after, -1)
	}
	s.after = j.plan.After
	return did
}

// count moves the counters that count one state of a pair and not the other, unless another pair holds them too.
func (s *drawing) count(pair, other Pair, by int) {
	for _, counter := range pair.Counted() {
		shared := func(p Pair) bool { return p.CourseID != pair.CourseID && slices.Contains(p.Holds, counter) }
		if !slices.Contains(other.Counted(), counter) && !slices.ContainsFunc(s.Pairs, shared) {
			s.cart.Counters[counter] += by
		}
	}
}
