package rules

import (
	"cmp"
	"slices"
	"strings"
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
	// amending is a change of credits.
	amending

	adding = taking | joining
)

// rules is every registration rule. Each is asked about every course of an item, and a request gets the first refusal.
// The request may waive a rule, and so may a permit.
var rules = []struct {
	when     occasion
	waivedBy enrollment.Waiver
	check    func(*judge) *enrollment.Refusal
}{
	{adding | promoting | amending, "", isStudent},
	{dropping, "", stillRemoved},
	{adding | promoting | amending | dropping, enrollment.WaiveArchive, notArchived},
	{adding | promoting | amending, "", courseExists},
	{adding, "", inCartTerm},
	{dropping, "", statusAsExpected},
	{dropping, "", hasPair},
	{dropping, "", offerRanOut},
	{adding, "", notEnrolled},
	{amending, "", enrolled},
	{adding | promoting, "", inOneTerm},
	{adding | amending, "", creditsInRange},
	{adding | amending, enrollment.WaiveDraw, noDraw},
	{adding | promoting, "", notPaused},
	{promoting, "", hasSeatOrWaits},
	{adding | amending, enrollment.WaiveWindow, notClosed},
	{adding | amending, enrollment.WaiveWindow, opened},
	{adding, enrollment.WaiveWindow, offerStands},
	{adding | promoting | amending, enrollment.WaiveHold, noHold},
	{adding, "", holdsReplaced},
	{adding | promoting | amending | dropping, enrollment.WaiveDropDeadline, beforeDropDeadline},
	{adding | promoting | dropping, enrollment.WaiveHold, noHoldOnDrops},
	{adding | promoting, "", notSameCourse},
	{adding | promoting, "", needsMet},
	{adding, enrollment.WaiveTimeConflict, partsFit},
	{adding | promoting, enrollment.WaiveRestriction, notRestricted},
	{adding | promoting, enrollment.WaivePrerequisite, prerequisitesMet},
	{adding | promoting, enrollment.WaiveConsent, noConsentNeeded},
	{taking, "", seatNotOwed},
	{taking, enrollment.WaiveWaitlistOrder, leftSeatNotWanted},
	{joining, "", notWaiting},
	{joining, "", noOffer},
	{joining, "", hasSeatOrWaits},
	{joining, "", waitlistHasRoom},
	{joining, "", notLeaving},
	{taking | promoting | amending, enrollment.WaiveCreditLimit, withinCredits},
	{taking | promoting, enrollment.WaiveTimeConflict, noClash},
}

// These decide nothing: the answer depends on something that is about to happen.
var (
	// ErrOwed lasts until fill has looked at the course.
	ErrOwed = enrollment.Retry("The course's waitlist is being served; retry with the same Idempotency-Key")
	// ErrLeaving lasts until Postgres has the student's drop.
	ErrLeaving = enrollment.Retry("The dropped seat goes to the waitlist first; retry with the same Idempotency-Key")

	errTooManyLeaving = enrollment.Retry("Earlier swaps are still being recorded; retry with the same Idempotency-Key")
	errPaused         = enrollment.Retry("The course's cross-listing is being changed; retry with the same Idempotency-Key")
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

// labelOf names a course that may not exist.
func (j *judge) labelOf(courseID string) string {
	if course := j.active(courseID); course != nil {
		return course.Label()
	}
	return courseID
}

func (j *judge) notEnrolledIn(courseID string) *enrollment.Refusal {
	return enrollment.Refuse(enrollment.NotEnrolled, "User is not enrolled in %s", j.labelOf(courseID))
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

func notArchived(j *judge) *enrollment.Refusal {
	for _, id := range [...]string{j.id, j.item.Replaces} {
		if id == "" {
			continue
		}
		if termID := j.TermOf(id); j.Terms[termID].State != enrollment.Live {
			return enrollment.ErrArchived(termID)
		}
	}
	return nil
}

func courseExists(j *judge) *enrollment.Refusal {
	if j.course == nil {
		return enrollment.Refuse(enrollment.CourseNotFound, "Course %s was not found", j.id)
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
		return cmp.Or(courseExists(j), j.notEnrolledIn(j.item.CourseID))
	}
	return nil
}

func notEnrolled(j *judge) *enrollment.Refusal {
	return refuseIf(j.own.Status == enrollment.Confirmed, errAlreadyEnrolled)
}

func enrolled(j *judge) *enrollment.Refusal {
	if j.own.Status != enrollment.Confirmed {
		return j.notEnrolledIn(j.id)
	}
	return nil
}

func noDraw(j *judge) *enrollment.Refusal {
	if j.term.DrawID != "" {
		return enrollment.ErrDrawing(j.term.ID)
	}
	return nil
}

func notClosed(j *judge) *enrollment.Refusal {
	if j.reached(j.term.ClosesAt) {
		return refuseAt(enrollment.RegistrationClosed, "Registration closed", j.term.ClosesAt)
	}
	return nil
}

// opened spares an offer, which would otherwise run out on a student whom a draw put on the list before their time.
func opened(j *judge) *enrollment.Refusal {
	if j.own.Status == enrollment.Offered {
		return nil
	}
	if opens := cmp.Or(j.standing.OpensAt, j.term.OpensAt); opens != nil && !j.waives(enrollment.WaiveOpening) && !j.reached(opens) {
		return refuseAt(enrollment.NotOpenYet, "Registration opens", opens)
	}
	return nil
}

func noHold(j *judge) *enrollment.Refusal {
	if reasons := enrollment.HoldReasons(j.course.TermID, j.standing, j.student.Holds); reasons != "" {
		return enrollment.Refuse(enrollment.OnHold, "Registration is on hold: %s", reasons)
	}
	return nil
}

// noHoldOnDrops is about seats. A student may always stop waiting.
func noHoldOnDrops(j *judge) *enrollment.Refusal {
	for _, hold := range j.student.Holds {
		if hold.BlocksDrops && slices.ContainsFunc(j.given, func(id string) bool { return hold.Covers(j.TermOf(id)) }) {
			return enrollment.Refuse(enrollment.OnHold, "Dropping is on hold: %s", hold.Reason)
		}
	}
	return nil
}

func notRestricted(j *judge) *enrollment.Refusal {
	tags := j.course.RestrictedTo
	if len(tags) == 0 || slices.ContainsFunc(tags, func(tag string) bool { return enrollment.HasTag(j.student.Tags, tag) }) {
		return nil
	}
	return enrollment.Refuse(enrollment.Restricted, "%s is only for students tagged %s", j.course.Label(), strings.Join(tags, " or "))
}

func noConsentNeeded(j *judge) *enrollment.Refusal {
	if j.course.Consent {
		return enrollment.Refuse(enrollment.ConsentRequired, "%s needs the instructor's consent", j.course.Label())
	}
	return nil
}

func holdsReplaced(j *judge) *enrollment.Refusal {
	if j.item.Replaces != "" && j.pair(j.item.Replaces).Status != enrollment.Confirmed {
		return j.notEnrolledIn(j.item.Replaces)
	}
	return nil
}

// beforeDropDeadline is about the seats that are given up, by a drop or a swap, and the credits that are.
func beforeDropDeadline(j *judge) *enrollment.Refusal {
	given := j.given
	if j.item.Amend && j.creditsRise() < 0 {
		given = []string{j.id}
	}
	for _, id := range given {
		if course := j.active(id); course != nil {
			if deadline := j.Terms[course.TermID].DropDeadline; j.reached(deadline) {
				return refuseAt(enrollment.DropDeadlinePassed, "The drop deadline passed", deadline)
			}
		}
	}
	return nil
}

func creditsInRange(j *judge) *enrollment.Refusal {
	switch c := j.course; {
	case j.item.Credits == nil || j.id != j.item.CourseID || c.CreditsFor(j.credits) == j.credits:
		return nil
	case c.CreditsMax == 0:
		return enrollment.Refuse(enrollment.InvalidRequest, "credits must be %g for %s, which leaves no choice", c.Credits, c.Label())
	default:
		return enrollment.Refuse(enrollment.InvalidRequest, "credits must be from %g to %g for %s", c.Credits, c.CreditsMax, c.Label())
	}
}

// creditsRise is what the part adds to the student's credits.
func (j *judge) creditsRise() float64 {
	if j.item.Amend {
		return j.course.CreditsFor(j.credits) - j.course.CreditsFor(j.own.Credits)
	}
	return j.course.CreditsFor(j.credits)
}

func withinCredits(j *judge) *enrollment.Refusal {
	limit := cmp.Or(j.standing.MaxCredits, j.term.MaxCredits)
	if limit == nil || j.creditsRise() <= 0 {
		return nil
	}
	total := enrollment.Hundredths(j.course.CreditsFor(j.credits))
	for other, chosen := range j.others {
		total += enrollment.Hundredths(other.CreditsFor(chosen))
	}
	if total > enrollment.Hundredths(*limit) {
		return enrollment.Refuse(enrollment.CreditLimit, "This course would make %g credits, and the limit is %g", float64(total)/100, *limit)
	}
	return nil
}

func noClash(j *judge) *enrollment.Refusal {
	if j.course.TermID == "" {
		return nil
	}
	for other := range j.others {
		if j.course.clashesWith(other) {
			return clash(j, other)
		}
	}
	return nil
}

func clash(j *judge, other *Course) *enrollment.Refusal {
	subject := "This course"
	if j.id != j.item.CourseID {
		subject = j.course.Label()
	}
	return enrollment.Refuse(enrollment.TimeConflict, "%s meets at the same time as %s (%s)", subject, other.Label(), other.Name)
}
