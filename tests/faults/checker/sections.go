package checker

import (
	"maps"
	"slices"
)

// Sections are courses that only some students ask for, and they for no others. Each lecture is taken with one of the labs.
// The cross-listed courses are in the pool, though staff may take one out for a while.
type Sections struct {
	Lectures, Labs, CrossListed []string
	Pool                        string
}

func (s Sections) has(id string) bool {
	return id == s.Pool || slices.Contains(s.Lectures, id) || slices.Contains(s.Labs, id) || slices.Contains(s.CrossListed, id)
}

// seats has the students of each course.
type seats map[string]map[string]bool

func (s seats) put(row Row) {
	if s[row.Course] == nil {
		s[row.Course] = map[string]bool{}
	}
	if delete(s[row.Course], row.Student); row.Status == Confirmed {
		s[row.Course][row.Student] = true
	}
}

func (s seats) of(student string, courses []string) []string {
	return slices.DeleteFunc(slices.Clone(courses), func(course string) bool { return !s[course][student] })
}

func (s seats) inPool(pooled map[string]bool) int {
	students := map[string]bool{}
	for course, in := range pooled {
		if in {
			maps.Copy(students, s[course])
		}
	}
	return len(students)
}

// checkSections looks at the state after every transaction, and then at how it ended.
func (v *verdict) checkSections(h *History) {
	s, held, pooled, capacities := h.Sections, seats{}, map[string]bool{}, map[string]int{}
	for n, commit := range h.Commits {
		maps.Copy(capacities, commit.Capacities)
		maps.Copy(pooled, commit.Pooled)
		for _, row := range commit.Rows {
			held.put(row)
		}
		if capacity, limited := capacities[s.Pool]; limited && held.inPool(pooled) > capacity {
			v.add(PoolOverbooked, "%s has %d of %d after commit %d", s.Pool, held.inPool(pooled), capacity, n)
		}
		for _, row := range commit.Rows {
			if lectures, labs := held.of(row.Student, s.Lectures), held.of(row.Student, s.Labs); len(lectures) != len(labs) || len(labs) > 1 {
				v.add(HalfSet, "%s has %v and %v after commit %d", row.Student, lectures, labs, n)
			}
		}
	}
	v.checkSectionRows(h)
}

// checkSectionRows finds each pair as its newest change left it, and each accepted add with all that it asked for.
func (v *verdict) checkSectionRows(h *History) {
	want, changes := map[pair]Row{}, map[string]Change{}
	for _, c := range h.Journal {
		changes[c.KeyDigest] = c
		for _, m := range c.Moves {
			if p := (pair{c.Student, m.Course}); h.apart(m.Course) && c.compare(want[p].Stamp) > 0 {
				want[p] = Row{c.Student, m.Course, m.Status, c.Stamp, m.Seat}
			}
		}
	}
	for _, row := range h.Rows {
		if p := (pair{row.Student, row.Course}); want[p] == row {
			delete(want, p)
		} else if h.apart(row.Course) && want[p].Status == "" {
			v.add(WrongState, "no change made %+v", row)
		}
	}
	for _, row := range want {
		v.add(WrongState, "Postgres lacks %+v", row)
	}
	for _, r := range h.Requests {
		c, acted := changes[r.digest()]
		if acted && r.With != "" && !slices.ContainsFunc(c.Moves, func(m Move) bool { return m.Course == r.With && m.Status != Cancelled }) {
			v.add(HalfSet, "%+v leaves out the lab of %v", c, r)
		}
	}
}

// FreeInPool counts the seats that the pool has left at the end.
func (h *History) FreeInPool() int {
	return h.Capacities[h.Sections.Pool] - h.finalSeats().inPool(h.Pooled)
}

func (h *History) finalSeats() seats {
	held := seats{}
	for _, row := range h.Rows {
		held.put(row)
	}
	return held
}

// couldBeSeated reports whether a student who waits at the end has nothing in the way, and finds a seat in each course of their set.
func (h *History) couldBeSeated(waiting Row) bool {
	held, own := h.finalSeats(), slices.Concat(h.Sections.Lectures, h.Sections.Labs)
	if slices.Contains(h.Sections.CrossListed, waiting.Course) {
		own = h.Sections.CrossListed
	}
	var replaces string
	for _, c := range h.Journal {
		if c.Stamp == waiting.Stamp {
			replaces = c.Moves[0].Replaces
		}
	}
	if has := held.of(waiting.Student, own); len(has) > 0 && !slices.Contains(has, replaces) {
		return false
	}
	var set []string
	for _, row := range h.Rows {
		if row.Student == waiting.Student && row.Stamp == waiting.Stamp && row.Status == Waitlisted {
			set = append(set, row.Course)
		}
	}
	// A wait for a better lab or lecture is for one course, and needs the rest of the set.
	alone := len(set) == 1 && !slices.Contains(h.Sections.CrossListed, waiting.Course) && len(held.of(waiting.Student, own)) == 0
	inPool := h.Pooled[replaces] && held[replaces][waiting.Student]
	return !alone && !slices.ContainsFunc(set, func(course string) bool {
		return len(held[course]) >= h.Capacities[course] || (h.Pooled[course] && h.FreeInPool() <= 0 && !inPool)
	})
}
