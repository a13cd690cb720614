package rules

import (
	"cmp"
	"slices"
	"strings"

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
// The request may waive a rule, and so may a permit. CONTRIBUTING.md shows how to add one.
var rules = []struct {
	when     occasion
	waivedBy enrollment.Waiver
	check    func(*judge) *enrollment.Refusal
	// code is nil for a rule that only has a request try again, or that guards a drop's own condition.
	code *Code
}{
	{adding | promoting | amending, "", isStudent, userNotFound},
	{dropping, "", stillRemoved, nil},
	{adding | promoting | amending | dropping, enrollment.WaiveArchive, notArchived, termArchived},
	{adding | promoting | amending, "", courseExists, courseNotFound},
	{adding, "", inCartTerm, courseNotFound},
	{dropping, "", statusAsExpected, nil},
	{dropping, "", hasPair, notEnrolled},
	{dropping, "", offerRanOut, nil},
	{adding, "", notYetEnrolled, alreadyEnrolled},
	{amending, "", enrolled, notEnrolled},
	{adding | promoting, "", inOneTerm, linkRequired},
	{adding | amending, "", creditsInRange, invalidRequest},
	{adding | amending, enrollment.WaiveDraw, noDraw, drawRunning},
	{adding | promoting, "", notPaused, nil},
	{promoting, "", hasSeatOrWaits, courseFull},
	{adding | amending, enrollment.WaiveWindow, notClosed, registrationClosed},
	{adding | amending, enrollment.WaiveWindow, opened, notOpenYet},
	{adding, enrollment.WaiveWindow, offerStands, offerExpired},
	{adding | promoting | amending, enrollment.WaiveHold, noHold, onHold},
	{adding, "", holdsReplaced, notEnrolled},
	{adding | promoting | amending | dropping, enrollment.WaiveDropDeadline, beforeDropDeadline, dropDeadlinePassed},
	{adding | promoting | dropping, enrollment.WaiveHold, noHoldOnDrops, onHold},
	{adding | promoting, "", notSameCourse, sameCourse},
	{adding | promoting, "", needsMet, linkRequired},
	{adding, enrollment.WaiveTimeConflict, partsFit, timeConflict},
	{adding | promoting, enrollment.WaiveRestriction, notRestricted, restricted},
	{adding | promoting, enrollment.WaivePrerequisite, prerequisitesMet, prerequisiteMissing},
	{adding | promoting, enrollment.WaiveConsent, noConsentNeeded, consentRequired},
	{taking, "", seatNotOwed, nil},
	{taking, enrollment.WaiveWaitlistOrder, leftSeatNotWanted, nil},
	{joining, "", notWaiting, alreadyWaitlisted},
	{joining, "", noOffer, alreadyWaitlisted},
	{joining, "", hasSeatOrWaits, courseFull},
	{joining, "", waitlistHasRoom, waitlistFull},
	{joining, "", notLeaving, nil},
	{taking | promoting | amending, enrollment.WaiveCreditLimit, withinCredits, creditLimit},
	{taking | promoting, enrollment.WaiveTimeConflict, noClash, timeConflict},
}

// What staff may break. Capacity they must ask for.
var (
	StaffAddWaivers = []enrollment.Waiver{
		enrollment.WaiveWindow, enrollment.WaiveHold, enrollment.WaiveCreditLimit, enrollment.WaiveTimeConflict, enrollment.WaiveWaitlistOrder,
		enrollment.WaivePrerequisite, enrollment.WaiveRestriction, enrollment.WaiveConsent, enrollment.WaiveReserve,
	}
	StaffSwapWaivers = append(slices.Clip(StaffAddWaivers), enrollment.WaiveDropDeadline)
	StaffDropWaivers = []enrollment.Waiver{enrollment.WaiveDropDeadline, enrollment.WaiveHold}
)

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
	errAlreadyEnrolled   = alreadyEnrolled.refuse("User is already enrolled in this course")
	errAlreadyWaitlisted = alreadyWaitlisted.refuse("User is already on this course's waitlist")
	errCourseFull        = courseFull.refuse("Course is full")
	errWaitlistFull      = waitlistFull.refuse("Course is full, and its waitlist has no room")
)

func refuseIf(broken bool, refusal *enrollment.Refusal) *enrollment.Refusal {
	if broken {
		return refusal
	}
	return nil
}

// labelOf names a course that may not exist.
func (j *judge) labelOf(courseID string) string {
	if course := j.active(courseID); course != nil {
		return course.Label()
	}
	return courseID
}

var notEnrolled = &Code{
	Name: enrollment.NotEnrolled, letter: 'D',
	Meaning: "The student does not have the course to drop or replace.",
	Example: "User is not enrolled in COMPSCI-50",
}

func (j *judge) notEnrolledIn(courseID string) *enrollment.Refusal {
	return notEnrolled.refuse("User is not enrolled in %s", j.labelOf(courseID))
}

func isStudent(j *judge) *enrollment.Refusal {
	if j.student.Role != enrollment.Student {
		return userNotFound.refuse("Student %s was not found", j.student.ID)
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
		return courseNotFound.refuse("Course %s was not found", j.id)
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

var alreadyEnrolled = &Code{
	Name: enrollment.AlreadyEnrolled, letter: 'C',
	Meaning: "The student already has a seat in the course.",
	Example: "User is already enrolled in this course",
}

func notYetEnrolled(j *judge) *enrollment.Refusal {
	return refuseIf(j.own.Status == enrollment.Confirmed, errAlreadyEnrolled)
}

func enrolled(j *judge) *enrollment.Refusal {
	if j.own.Status != enrollment.Confirmed {
		return j.notEnrolledIn(j.id)
	}
	return nil
}

var drawRunning = &Code{
	Name: enrollment.DrawRunning, letter: 'V',
	Meaning: "The term gives no seat while its draw runs.",
	Example: "The draw of term 2027-SPRING is running; try again when it has ended",
}

func noDraw(j *judge) *enrollment.Refusal {
	if j.term.DrawID != "" {
		return enrollment.ErrDrawing(j.term.ID)
	}
	return nil
}

var registrationClosed = &Code{
	Name: enrollment.RegistrationClosed, letter: 'H',
	Meaning: "The term's registration has closed.",
	Example: "Registration closed at 2027-04-01T04:00:00Z",
}

func notClosed(j *judge) *enrollment.Refusal {
	if j.reached(j.term.ClosesAt) {
		return registrationClosed.refuseAt("Registration closed", j.term.ClosesAt)
	}
	return nil
}

var notOpenYet = &Code{
	Name: enrollment.NotOpenYet, letter: 'G',
	Meaning: "Registration has not opened for this student.",
	Example: "Registration opens at 2027-03-15T12:00:00Z",
}

// opened spares an offer, which would otherwise run out on a student whom a draw put on the list before their time.
func opened(j *judge) *enrollment.Refusal {
	if j.own.Status == enrollment.Offered {
		return nil
	}
	if opens := cmp.Or(j.standing.OpensAt, j.term.OpensAt); opens != nil && !j.waives(enrollment.WaiveOpening) && !j.reached(opens) {
		return notOpenYet.refuseAt("Registration opens", opens)
	}
	return nil
}

var onHold = &Code{
	Name: enrollment.OnHold, letter: 'J',
	Meaning: "The student has a hold in the term.",
	Example: "Registration is on hold: Unpaid library fine",
}

func noHold(j *judge) *enrollment.Refusal {
	if reasons := enrollment.HoldReasons(j.course.TermID, j.standing, j.student.Holds); reasons != "" {
		return onHold.refuse("Registration is on hold: %s", reasons)
	}
	return nil
}

// noHoldOnDrops is about seats. A student may always stop waiting.
func noHoldOnDrops(j *judge) *enrollment.Refusal {
	for _, hold := range j.student.Holds {
		if hold.BlocksDrops && slices.ContainsFunc(j.given, func(id string) bool { return hold.Covers(j.TermOf(id)) }) {
			return onHold.refuse("Dropping is on hold: %s", hold.Reason)
		}
	}
	return nil
}

var restricted = &Code{
	Name: enrollment.Restricted, letter: 'P',
	Meaning: "The student has none of the tags that the course is restricted to.",
	Example: "CS-4998 is only for students tagged CS-MAJOR",
}

func notRestricted(j *judge) *enrollment.Refusal {
	tags := j.course.RestrictedTo
	if len(tags) == 0 || slices.ContainsFunc(tags, func(tag string) bool { return enrollment.HasTag(j.student.Tags, tag) }) {
		return nil
	}
	return restricted.refuse("%s is only for students tagged %s", j.course.Label(), strings.Join(tags, " or "))
}

var consentRequired = &Code{
	Name: enrollment.ConsentRequired, letter: 'Q',
	Meaning: "The course needs a permit that waives CONSENT.",
	Example: "CS-4998 needs the instructor's consent",
}

func noConsentNeeded(j *judge) *enrollment.Refusal {
	if j.course.Consent {
		return consentRequired.refuse("%s needs the instructor's consent", j.course.Label())
	}
	return nil
}

func holdsReplaced(j *judge) *enrollment.Refusal {
	if j.item.Replaces != "" && j.pair(j.item.Replaces).Status != enrollment.Confirmed {
		return j.notEnrolledIn(j.item.Replaces)
	}
	return nil
}

var dropDeadlinePassed = &Code{
	Name: enrollment.DropDeadlinePassed, letter: 'I',
	Meaning: "It is too late to drop or replace the course.",
	Example: "The drop deadline passed at 2027-04-15T04:00:00Z",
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
				return dropDeadlinePassed.refuseAt("The drop deadline passed", deadline)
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
		return invalidRequest.refuse("credits must be %g for %s, which leaves no choice", c.Credits, c.Label())
	default:
		return invalidRequest.refuse("credits must be from %g to %g for %s", c.Credits, c.CreditsMax, c.Label())
	}
}

// creditsRise is what the part adds to the student's credits.
func (j *judge) creditsRise() float64 {
	if j.item.Amend {
		return j.course.CreditsFor(j.credits) - j.course.CreditsFor(j.own.Credits)
	}
	return j.course.CreditsFor(j.credits)
}

var creditLimit = &Code{
	Name: enrollment.CreditLimit, letter: 'K',
	Meaning: "The course would put the student over their credit limit.",
	Example: "This course would make 20 credits, and the limit is 18",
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
		return creditLimit.refuse("This course would make %g credits, and the limit is %g", float64(total)/100, *limit)
	}
	return nil
}

var timeConflict = &Code{
	Name: enrollment.TimeConflict, letter: 'L',
	Meaning: "The course meets at the same time as one that the student has.",
	Example: "This course meets at the same time as MATH-10 (Introduction to Calculus)",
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
	return timeConflict.refuse("%s meets at the same time as %s (%s)", subject, other.Label(), other.Name)
}
