package rules

import (
	"cmp"
	"time"

	"registrar/internal/enrollment"
)

// occasion is what a student is about to do in one course.
type occasion int

const (
	// taking is an add that finds a seat, and joining one that finds none.
	taking occasion = 1 << iota
	joining
	promoting
	dropping

	adding = taking | joining
)

// rules is every registration rule. A request gets the refusal of the first that it breaks.
var rules = []struct {
	when     occasion
	waivedBy enrollment.Waiver
	check    func(*judge) *enrollment.Refusal
}{
	{adding | promoting, "", isStudent},
	{dropping, "", stillRemoved},
	{adding, "", courseExists},
	{dropping, "", statusAsExpected},
	{dropping, "", hasPair},
	{adding, "", notEnrolled},
	{adding, enrollment.WaiveWindow, notClosed},
	{adding, enrollment.WaiveWindow, opened},
	{adding | promoting, enrollment.WaiveHold, noHold},
	{adding, "", holdsReplaced},
	{adding | promoting | dropping, enrollment.WaiveDropDeadline, beforeDropDeadline},
	{taking, "", seatNotOwed},
	{taking, enrollment.WaiveWaitlistOrder, leftSeatNotWanted},
	{joining, enrollment.WaiveWaitlistOrder, notWaiting},
	{joining, "", willWait},
	{joining, "", waitlistHasRoom},
	{taking | promoting, enrollment.WaiveCreditLimit, withinCredits},
	{taking | promoting, enrollment.WaiveTimeConflict, noClash},
}

// These two decide nothing: the answer depends on what the waitlist does with a seat.
var (
	// ErrOwed lasts until fill has looked at the course.
	ErrOwed = enrollment.Retry("The course's waitlist is being served; retry with the same Idempotency-Key")
	// ErrLeaving lasts until Postgres has the student's drop.
	ErrLeaving = enrollment.Retry("The dropped seat goes to the waitlist first; retry with the same Idempotency-Key")
)

var (
	errRestored          = enrollment.Refuse(enrollment.Forbidden, "The user is no longer removed")
	errAlreadyEnrolled   = enrollment.Refuse(enrollment.AlreadyEnrolled, "User is already enrolled in this course")
	errAlreadyWaitlisted = enrollment.Refuse(enrollment.AlreadyWaitlisted, "User is already on this course's waitlist")
	errCourseFull        = enrollment.Refuse(enrollment.CourseFull, "Course is full")
	errWaitlistFull      = enrollment.Refuse(enrollment.WaitlistFull, "Course is full, and its waitlist has no room")
)

func refuseIf(broken bool, refusal *enrollment.Refusal) *enrollment.Refusal {
	if broken {
		return refusal
	}
	return nil
}

func refuseAt(code enrollment.Code, message string, at *time.Time) *enrollment.Refusal {
	return enrollment.Refuse(code, "%s at %s", message, at.UTC().Format(time.RFC3339))
}

func notEnrolledIn(courseID string) *enrollment.Refusal {
	return enrollment.Refuse(enrollment.NotEnrolled, "User is not enrolled in %s", courseID)
}

func isStudent(j *judge) *enrollment.Refusal {
	if j.student.Role != enrollment.Student {
		return enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", j.student.ID)
	}
	return nil
}

func stillRemoved(j *judge) *enrollment.Refusal {
	return refuseIf(j.request.IfRemoved && j.student.Role != "", errRestored)
}

func courseExists(j *judge) *enrollment.Refusal {
	if j.course == nil {
		return enrollment.Refuse(enrollment.CourseNotFound, "Course %s was not found", j.item.CourseID)
	}
	return nil
}

func statusAsExpected(j *judge) *enrollment.Refusal {
	if j.item.IfStatus == "" || j.item.IfStatus == j.own.Status {
		return nil
	}
	changed := enrollment.Refuse(enrollment.StatusChanged, "The status in %s is %s, not %s, so nothing was dropped",
		j.item.CourseID, cmp.Or(j.own.Status, enrollment.Cancelled), j.item.IfStatus)
	if j.own.Status == "" {
		return cmp.Or(courseExists(j), changed)
	}
	return changed
}

func hasPair(j *judge) *enrollment.Refusal {
	if j.own.Status == "" {
		return cmp.Or(courseExists(j), notEnrolledIn(j.item.CourseID))
	}
	return nil
}

func notEnrolled(j *judge) *enrollment.Refusal {
	return refuseIf(j.own.Status == enrollment.Confirmed, errAlreadyEnrolled)
}

func notClosed(j *judge) *enrollment.Refusal {
	if j.reached(j.term.ClosesAt) {
		return refuseAt(enrollment.RegistrationClosed, "Registration closed", j.term.ClosesAt)
	}
	return nil
}

func opened(j *judge) *enrollment.Refusal {
	if opens := cmp.Or(j.standing.OpensAt, j.term.OpensAt); opens != nil && !j.reached(opens) {
		return refuseAt(enrollment.NotOpenYet, "Registration opens", opens)
	}
	return nil
}

func noHold(j *judge) *enrollment.Refusal {
	if j.standing.Hold != "" {
		return enrollment.Refuse(enrollment.OnHold, "Registration is on hold: %s", j.standing.Hold)
	}
	return nil
}

func holdsReplaced(j *judge) *enrollment.Refusal {
	if j.item.Replaces != "" && j.pair(j.item.Replaces).Status != enrollment.Confirmed {
		return notEnrolledIn(j.item.Replaces)
	}
	return nil
}

// beforeDropDeadline is about the seat that is given up, by a drop or a swap.
func beforeDropDeadline(j *judge) *enrollment.Refusal {
	given := j.item.Replaces
	if j.item.Drop {
		given = j.item.CourseID
	}
	course := j.active(given)
	if course == nil || j.pair(given).Status != enrollment.Confirmed {
		return nil
	}
	if deadline := j.Terms[course.TermID].DropDeadline; j.reached(deadline) {
		return refuseAt(enrollment.DropDeadlinePassed, "The drop deadline passed", deadline)
	}
	return nil
}

func seatNotOwed(j *judge) *enrollment.Refusal {
	return refuseIf(!j.holdsSeat() && j.wanted(), ErrOwed)
}

// leftSeatNotWanted holds a student back from the seat that they are leaving: fill can't offer it yet.
func leftSeatNotWanted(j *judge) *enrollment.Refusal {
	return refuseIf(j.holdsSeat() && !j.below(j.course.Waiting, 1), ErrLeaving)
}

func notWaiting(j *judge) *enrollment.Refusal {
	return refuseIf(j.own.Status == enrollment.Waitlisted, errAlreadyWaitlisted)
}

func willWait(j *judge) *enrollment.Refusal { return refuseIf(!j.item.Waitlist, errCourseFull) }

func waitlistHasRoom(j *judge) *enrollment.Refusal {
	limit := j.course.WaitlistCapacity
	return refuseIf(limit != nil && !j.below(j.course.Waiting, *limit), errWaitlistFull)
}

func withinCredits(j *judge) *enrollment.Refusal {
	limit, total := cmp.Or(j.standing.MaxCredits, j.term.MaxCredits), j.course.hundredths
	if limit == nil || total == 0 {
		return nil
	}
	for other := range j.others {
		total += other.hundredths
	}
	if total > enrollment.Hundredths(*limit) {
		return enrollment.Refuse(enrollment.CreditLimit, "This course would make %g credits, and the limit is %g", float64(total)/100, *limit)
	}
	return nil
}

func noClash(j *judge) *enrollment.Refusal {
	for other := range j.others {
		if j.course.clashesWith(other) {
			return enrollment.Refuse(enrollment.TimeConflict, "This course meets at the same time as %s (%s)", other.ID, other.Name)
		}
	}
	return nil
}
