package checker

import (
	"slices"
	"time"
)

// Reserves are courses that keep seats, and what the students who ask for them have. Their capacities never change.
type Reserves struct {
	Courses map[string][]Reserve
	// End is when those that end do, which is before the run does.
	End time.Duration
	// Tags has a student's one tag.
	Tags map[string]string
	// Exempt are the students with a permit that waives RESERVE.
	Exempt []string
	// Granters has who gave a student a permit for CAPACITY, at some time.
	Granters map[string]string
}

// Reserve keeps seats for a tag.
type Reserve struct {
	Tag   string
	Seats int
	Ends  bool
}

func (r Reserves) has(course string) bool { return r.Courses[course] != nil }

// checkReserves looks at the state after every transaction. A seat is given again only once Postgres has its drop, so rows
// that are there together were held together.
func (v *verdict) checkReserves(h *History) {
	early := map[Stamp]bool{}
	for _, d := range new(verdict).decisions(h) {
		early[d.Stamp] = d.until < h.Reserves.End
	}
	rows := map[string]map[string]Row{}
	for n, commit := range h.Commits {
		for _, row := range commit.Rows {
			if rows[row.Course] == nil {
				rows[row.Course] = map[string]Row{}
			}
			if delete(rows[row.Course], row.Student); row.Status == Confirmed {
				rows[row.Course][row.Student] = row
				if !slices.Contains(h.Desk, row.Course) {
					v.checkMarks(h.Reserves, row)
				}
			}
		}
		for course := range h.Reserves.Courses {
			v.checkKeptSeats(h, course, rows[course], early, n)
		}
	}
}

func (v *verdict) checkMarks(r Reserves, row Row) {
	offered := slices.ContainsFunc(r.Courses[row.Course], func(reserve Reserve) bool { return reserve.Tag == row.Reserve })
	if row.Reserve != "" && (!offered || row.Reserve != r.Tags[row.Student]) {
		v.add(WrongReserve, "%+v, whose student has the tag %q", row, r.Tags[row.Student])
	}
	if row.OverCapacityBy != "" && (!r.has(row.Course) || row.OverCapacityBy != r.Granters[row.Student]) {
		v.add(WrongMark, "%+v, whose student has a permit from %q", row, r.Granters[row.Student])
	}
}

// checkKeptSeats holds a seat against a reserve that ends only if the seat was surely given before that.
func (v *verdict) checkKeptSeats(h *History, course string, rows map[string]Row, early map[Stamp]bool, commit int) {
	taken, open, openEarly := map[string]int{}, 0, 0
	for _, row := range rows {
		if taken[row.Reserve]++; row.Reserve == "" && row.guarded() && !slices.Contains(h.Reserves.Exempt, row.Student) {
			if open++; early[row.Stamp] {
				openEarly++
			}
		}
	}
	room, roomEarly := h.Capacities[course], h.Capacities[course]
	for _, reserve := range h.Reserves.Courses[course] {
		if taken[reserve.Tag] > reserve.Seats {
			v.add(WrongReserve, "%s has %d in %+v after commit %d", course, taken[reserve.Tag], reserve, commit)
		}
		if roomEarly -= reserve.Seats; !reserve.Ends {
			room -= reserve.Seats
		}
	}
	if open > room || openEarly > roomEarly {
		v.add(ReserveRobbed, "%s has %d in %d open seats after commit %d, and %d in the %d from before the end", course, open, room, commit, openEarly, roomEarly)
	}
}

// unused counts the seats that each tag still has kept for it at the end.
func (h *History) unused(course string) map[string]int {
	unused := map[string]int{}
	for _, reserve := range h.Reserves.Courses[course] {
		if !reserve.Ends {
			unused[reserve.Tag] = reserve.Seats
		}
	}
	for _, row := range h.Rows {
		if row.Course == course && row.Status == Confirmed && unused[row.Reserve] > 0 {
			unused[row.Reserve]--
		}
	}
	return unused
}

// OpenSeats counts those that a course has at the end for a student with no tag and no permit.
func (h *History) OpenSeats(course string) int {
	open := h.Capacities[course] - h.Held()[course]
	for _, seats := range h.unused(course) {
		open -= seats
	}
	return max(0, open)
}

// hasSeatFor reports whether a student who waits at the end should have been promoted. A permit for CAPACITY promotes nobody.
func (h *History) hasSeatFor(waiting Row) bool {
	mayTakeKept := slices.Contains(h.Reserves.Exempt, waiting.Student) || h.unused(waiting.Course)[h.Reserves.Tags[waiting.Student]] > 0
	return h.OpenSeats(waiting.Course) > 0 || (mayTakeKept && h.Held()[waiting.Course] < h.Capacities[waiting.Course])
}
