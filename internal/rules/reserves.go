package rules

import (
	"strings"

	"registrar/internal/enrollment"
)

// reserve is one made ready for the rules.
type reserve struct {
	enrollment.Reserve
	taken Counter
}

// ReserveOf returns the counter of a course's reserve. No id or tag has the character that joins them.
func ReserveOf(courseID, tag string) Counter {
	return Reserved.Of(courseID + "\x1d" + enrollment.TagKey(tag))
}

// findReserve gives the part a seat of the first reserve that has one for the student. It reports whether there
// is that, or else an open one. The course must have room.
func (j *judge) findReserve() bool {
	for _, r := range j.course.reserves {
		if enrollment.HasTag(j.student.Tags, r.Tag) && !j.reached(r.Until) && j.below(r.taken, r.Seats) {
			j.seat.Reserve = r.Tag
			return true
		}
	}
	return j.waives(enrollment.WaiveReserve) || j.hasOpenSeat(j.course) || j.permit(enrollment.WaiveReserve) != nil
}

// hasOpenSeat reports whether a course has more free seats than its reserves still keep. A commit can't check a sum, so
// this relies on each reserve's counter only in the direction that could change the answer.
func (j *judge) hasOpenSeat(c *Course) bool {
	all, unused := 0, 0
	for _, r := range c.reserves {
		if !j.reached(r.Until) {
			all, unused = all+r.Seats, unused+max(0, r.Seats-j.Counters[r.taken])
		}
	}
	if j.Counters[c.Seats] < c.Capacity-all {
		return j.below(c.Seats, c.Capacity-all)
	}
	open := j.below(c.Seats, c.Capacity-unused)
	for _, r := range c.reserves {
		switch taken := j.Counters[r.taken]; {
		case j.reached(r.Until):
		case open:
			j.below(r.taken, min(taken, r.Seats))
		case taken < r.Seats:
			j.below(r.taken, taken+1)
		}
	}
	return open
}

// unreleased gives the time, as Released counts it, of a reserve that has ended since fill last looked at all who wait. It
// is 0 if there is none.
func (j *judge) unreleased(c *Course) (ended int) {
	for _, r := range c.reserves {
		if j.reached(r.Until) {
			ended = max(ended, int(r.Until.UnixMilli()))
		}
	}
	if ended == 0 || !j.below(Released.Of(c.ID), ended) || j.below(c.Waiting, 1) {
		return 0
	}
	return ended
}

// Unreleased is not 0 if a course is owed to those whom a reserve kept out until then. Fill must look at them again
// before anyone else, and raise the course's Released to that.
func (w *World) Unreleased(courseID string) int {
	if j := (&judge{World: w}); j.owed(w.Courses[courseID]) {
		return j.unreleased(w.Courses[courseID])
	}
	return 0
}

var seatsReserved = &Code{
	Name: enrollment.SeatsReserved, letter: 'R',
	Meaning: "The free seats are kept for others, and the request did not ask to wait.",
	Example: "The seats left in CS-3240 are reserved for CS-MAJOR",
}

func refuseReserved(j *judge) *enrollment.Refusal {
	var tags []string
	for _, r := range j.course.reserves {
		if !j.reached(r.Until) && j.Counters[r.taken] < r.Seats {
			tags = append(tags, r.Tag)
		}
	}
	return seatsReserved.refuse("The seats left in %s are reserved for %s", j.course.Label(), strings.Join(tags, " or "))
}
