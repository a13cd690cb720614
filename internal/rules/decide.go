package rules

import (
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// Request asks for all of its items, or none; or else it is a checkout.
type Request struct {
	// Items are judged in order, and each sees the ones before it.
	Items    []Item
	Checkout *Checkout
	Waivers  []enrollment.Waiver
	// WaivedBy is the user whose decision the waivers are. Without one, capacity is not waived.
	WaivedBy string
	// IfRemoved is for the drops that follow a user's removal, which stop if the user is restored.
	IfRemoved bool
}

// Courses yields those whose seats the request may take.
func (r *Request) Courses(yield func(string) bool) {
	if r.Checkout != nil {
		enrollment.Courses(r.Checkout.Wishes)(yield)
	}
	for _, item := range r.Items {
		if !yield(item.CourseID) || slices.ContainsFunc(item.With, func(id string) bool { return !yield(id) }) {
			return
		}
	}
}

// Item adds or drops one course, or changes its credits.
type Item struct {
	CourseID string
	// With lists courses to add along with it, all or none.
	With []string
	Drop bool
	// Amend changes the credits of a seat that the student has.
	Amend bool
	// Credits is nil for the course's own.
	Credits *float64
	// Waitlist joins the list if the course is full.
	Waitlist bool
	// Replaces is a course to give up for this one.
	Replaces string
	// IfStatus, if set, is the status that a drop expects to end.
	IfStatus enrollment.Status
	// Expire limits a drop to an offer that has run out.
	Expire bool
}

// Plan is a decision: moves, or a refusal. Either is right only while the catalog and the student are as they
// were read, every bound holds, and it has not expired.
type Plan struct {
	Refusal *enrollment.Refusal
	Moves   []enrollment.Move
	// After has the pair that each move leaves behind.
	After  []Pair
	Bounds []Bound
	// Expires is zero if time changes nothing.
	Expires time.Time
	// Free lists the courses that a student joins the waitlist of although they have a seat: another one has none.
	Free []string
	// Rivals lists the courses whose seats a promotion uses up. Whoever joined their lists earlier must be looked at first.
	Rivals []string
	// Outcomes has one for each wish of a checkout that was decided, even if none could be had.
	Outcomes []enrollment.Outcome
}

// Bound says on which side of a limit a plan took a counter to be.
type Bound struct {
	Counter Counter
	Limit   int
	Below   bool
}

// Decide judges a student's request.
func (w *World) Decide(student *Student, request *Request) Plan {
	j := &judge{World: w, student: student, request: request}
	if request.Checkout != nil {
		return j.checkOut(request.Checkout)
	}
	for _, item := range request.Items {
		if pair, moved := find(j.plan.After, item.CourseID); moved && item.Drop && pair.Status == enrollment.Cancelled {
			continue // It went with an earlier item.
		}
		switch j.consider(item); {
		case item.Drop:
			j.decide(dropping)
		case item.Amend:
			j.decide(amending)
		default:
			j.add()
		}
		if j.plan.Refusal != nil {
			break
		}
	}
	return j.finish()
}

// Full reports whether a course or its pool has no open seat left. The plan has no moves: it says what the answer relies on.
func (w *World) Full(course *Course) (bool, Plan) {
	j := &judge{World: w}
	full := !j.hasRoom(course)
	return full, j.plan
}

// Owed reports, in the same way, whether a course has a free seat and a waiting student who has not been looked at.
func (w *World) Owed(courseID string) (bool, Plan) {
	j := &judge{World: w}
	owed := j.owed(w.Courses[courseID])
	return owed, j.plan
}

// Promote judges the next waiting student of a course that is owed. A refusal passes them over.
func (w *World) Promote(student *Student, courseID string) Plan {
	_, plan := w.Owed(courseID)
	j := &judge{World: w, student: student, request: &Request{}, plan: plan, promoting: true}
	own := j.pair(courseID)
	item := Item{CourseID: courseID, With: j.waitingWith(own)}
	if j.pair(own.Replaces).Status == enrollment.Confirmed {
		item.Replaces = own.Replaces
	}
	j.consider(item)
	j.findSeats()
	j.findRivals()
	j.decide(promoting)
	return j.finish()
}
