package rules

import (
	"slices"

	"registrar/internal/enrollment"
)

func (j *judge) hasRoom(c *Course) bool { return j.hasOpenSeat(c) && j.poolHasRoom(c) }

// poolHasRoom is also true of a pool that was never given a capacity.
func (j *judge) poolHasRoom(c *Course) bool {
	pool, limited := j.Pools[c.PoolID]
	return !limited || j.below(c.Pool, pool.Capacity)
}

// owed reports whether fill has someone to look at for a free seat of the course. In a full pool, that can only be
// someone who swaps within it.
func (j *judge) owed(c *Course) bool {
	if c == nil || !c.Active || c.Paused || !j.below(c.Seats, c.Capacity) || (!j.poolHasRoom(c) && j.below(c.Swapping, 1)) {
		return false
	}
	term := j.Terms[c.TermID]
	return term.State == enrollment.Live && term.DrawID == "" && !j.reached(term.ClosesAt) && (j.unreleased(c) != 0 || !j.below(c.Unseen, 1))
}

func (j *judge) holdsSeat() bool { return len(j.own.Holds) > 0 }

// inPool says whether the student counts in the part's pool, and whether that is only for a seat that they are leaving.
func (j *judge) inPool() (counted, leaving bool) {
	if j.course.Pool == "" {
		return false, false
	}
	// Not as the plan leaves them: a seat that an earlier item gives up is still the student's to swap.
	for _, pair := range j.student.Pairs {
		if slices.Contains(pair.Holds, j.course.Pool) {
			if counted = true; pair.Status.Seated() {
				return true, false
			}
		}
	}
	// The seat that a waiting student is leaving goes to whoever is first, like any other.
	return counted && !j.promoting, counted
}

// findSeats notes which parts are full, and reports whether none is.
func (j *judge) findSeats() bool {
	all := true
	for i := range j.parts {
		if j.part = &j.parts[i]; j.course != nil {
			j.findSeat()
			all = all && !j.full
		}
	}
	return all
}

func (j *judge) findSeat() {
	if j.full = j.mustWait; j.full {
		return
	}
	counted, _ := j.inPool()
	inCourse := j.holdsSeat() || j.below(j.course.Seats, j.course.Capacity)
	j.seat = j.own.Seat
	if !inCourse || (!counted && !j.poolHasRoom(j.course)) {
		j.seat.OverCapacityBy = j.overCapacityBy()
		j.full = j.seat.OverCapacityBy == ""
	} else if counted && !j.holdsSeat() {
		j.seat.OverCapacityBy = j.overPoolBy()
	}
	if !j.full && inCourse && !j.holdsSeat() && len(j.course.reserves) > 0 {
		j.reserved = !j.findReserve()
		j.full = j.reserved
	}
}

// overPoolBy names who let a student into a pool that is still beyond its capacity. A swap within it keeps that mark,
// or Postgres would count one too many.
func (j *judge) overPoolBy() string {
	for _, pair := range j.student.Pairs {
		if pair.OverCapacityBy != "" && slices.Contains(pair.Holds, j.course.Pool) {
			if pool, limited := j.Pools[j.course.PoolID]; limited && !j.below(j.course.Pool, pool.Capacity+1) {
				return pair.OverCapacityBy
			}
		}
	}
	return ""
}

// rivals yields the courses that are owed the seat which the part would take.
func (j *judge) rivals(yield func(*Course) bool) {
	if j.holdsSeat() || (j.owed(j.course) && !yield(j.course)) {
		return
	}
	if counted, _ := j.inPool(); counted {
		return
	}
	for _, other := range j.Pooled(j.course) {
		if other != j.course && j.owed(other) && !yield(other) {
			return
		}
	}
}

func (j *judge) findRivals() {
	for i := range j.parts {
		if j.part = &j.parts[i]; j.course != nil {
			for rival := range j.rivals {
				if !slices.Contains(j.plan.Rivals, rival.ID) { // An edit may have pooled two parts.
					j.plan.Rivals = append(j.plan.Rivals, rival.ID)
				}
			}
		}
	}
}

func seatNotOwed(j *judge) *enrollment.Refusal {
	for range j.rivals {
		return ErrOwed
	}
	return nil
}

// leftSeatNotWanted holds a student back from the seat that they are leaving: fill can't offer it yet.
func leftSeatNotWanted(j *judge) *enrollment.Refusal {
	if j.own.Status == enrollment.Offered {
		return nil
	}
	wanted := func(c *Course) bool { return !j.below(c.Waiting, 1) }
	_, leavingPool := j.inPool()
	return refuseIf((j.holdsSeat() && wanted(j.course)) || (leavingPool && slices.ContainsFunc(j.Pooled(j.course), wanted)), ErrLeaving)
}

// notLeaving keeps a waiting student from holding a seat, which only a cancelled row releases.
func notLeaving(j *judge) *enrollment.Refusal { return refuseIf(j.holdsSeat(), ErrLeaving) }

func notPaused(j *judge) *enrollment.Refusal { return refuseIf(j.course.Paused, errPaused) }

var alreadyWaitlisted = &Code{
	Name: enrollment.AlreadyWaitlisted, letter: 'E',
	Meaning: "The student is already waiting for the course.",
	Example: "User is already on this course's waitlist",
}

// notWaiting leaves staff who ask for a waiting student's seat to be told that the course is full.
func notWaiting(j *judge) *enrollment.Refusal {
	forSeat := !j.item.Waitlist && j.waives(enrollment.WaiveWaitlistOrder)
	return refuseIf(j.own.Status == enrollment.Waitlisted && !forSeat, errAlreadyWaitlisted)
}

var courseFull = &Code{
	Name: enrollment.CourseFull, letter: 'B',
	Meaning: "No seat is free, and the request did not ask to wait.",
	Example: "Course is full",
}

func hasSeatOrWaits(j *judge) *enrollment.Refusal {
	switch {
	case !j.full || j.item.Waitlist:
		return nil
	case j.reserved:
		return refuseReserved(j)
	case j.id != j.item.CourseID:
		return courseFull.refuse("Course %s is full", j.course.Label())
	}
	return errCourseFull
}

var waitlistFull = &Code{
	Name: enrollment.WaitlistFull, letter: 'F',
	Meaning: "Neither the course nor its waitlist has room.",
	Example: "Course is full, and its waitlist has no room",
}

// waitlistHasRoom leaves out a part that has a seat, whose list the student is on only for another's sake. A draw
// has found room already.
func waitlistHasRoom(j *judge) *enrollment.Refusal {
	limit := j.course.WaitlistCapacity
	return refuseIf(j.full && !j.mustWait && limit != nil && !j.below(j.course.Waiting, *limit), errWaitlistFull)
}
