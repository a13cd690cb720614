package enrollment

import (
	"slices"
	"strings"
)

// Reason is a refusal as it is listed or stored.
type Reason struct {
	Code    Code   `json:"code"`
	Message string `json:"error,omitempty"`
}

// Reason leaves out what is only for an HTTP answer.
func (r *Refusal) Reason() Reason { return Reason{r.Code, r.Message} }

// Outcome is what became of a wish.
type Outcome struct {
	// Status is empty if the wish was refused.
	Status Status `json:"status,omitempty"`
	// Choice is the one that was given, as Wish.Nth counts.
	Choice int `json:"choice,omitempty"`
	// Reasons has one for each choice that was refused, from the first on.
	Reasons []Reason `json:"reasons,omitempty"`
}

// Refused stands in for the status of a wish that got nothing.
const Refused Status = "REFUSED"

// Told is an outcome as its student is told it.
type Told struct {
	// CourseID is the choice that was given, or else the first.
	CourseID string `json:"courseId"`
	Outcome  Status `json:"outcome"`
	Code     Code   `json:"code,omitempty"`
	Message  string `json:"error,omitempty"`
}

// Tell pairs wishes with their outcomes.
func Tell(wishes []Wish, outcomes []Outcome) []Told {
	told := make([]Told, len(outcomes))
	for i, o := range outcomes {
		told[i] = Told{CourseID: wishes[i].Nth(o.Choice).CourseID, Outcome: o.Status}
		if o.Status == "" {
			told[i].Outcome, told[i].Code, told[i].Message = Refused, o.Reasons[0].Code, o.Reasons[0].Message
		}
	}
	return told
}

// NoSeatCodes mean that the course had no seat for the student.
var NoSeatCodes = []Code{CourseFull, SeatsReserved, WaitlistFull}

// NoSeat reports whether a code is among those.
func (c Code) NoSeat() bool { return slices.Contains(NoSeatCodes, c) }

// lettered gives the refusals their letters in Brief. Records keep those, so a new code goes at the end.
var lettered = []Code{
	InvalidRequest, CourseFull, AlreadyEnrolled, NotEnrolled, AlreadyWaitlisted, WaitlistFull, NotOpenYet, RegistrationClosed,
	DropDeadlinePassed, OnHold, CreditLimit, TimeConflict, SameCourse, LinkRequired, PrerequisiteMissing, Restricted, ConsentRequired,
	SeatsReserved, TermArchived, CourseNotFound, UserNotFound, DrawRunning, NothingEnrolled, OfferExpired,
}

const waitsLetter = 'w'

// Brief is a letter for each outcome, which is all that an idempotency key keeps: the number of the choice that was
// given, w for a waitlist, or a capital for the refusal.
func Brief(outcomes []Outcome) string {
	var brief strings.Builder
	for _, o := range outcomes {
		switch o.Status {
		case Confirmed:
			brief.WriteByte("0123"[o.Choice])
		case Waitlisted:
			brief.WriteByte(waitsLetter)
		default:
			brief.WriteByte("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[max(0, slices.Index(lettered, o.Reasons[0].Code))])
		}
	}
	return brief.String()
}

// RefusedIn counts the refusals in what Brief wrote.
func RefusedIn(brief string) (refused int) {
	for _, letter := range brief {
		if 'A' <= letter && letter <= 'Z' {
			refused++
		}
	}
	return refused
}

// Unbrief reads what Brief wrote of some wishes. It returns nil for anything else.
func Unbrief(brief string, wishes []Wish) (outcomes []Outcome) {
	if len(brief) != len(wishes) {
		return nil
	}
	for i, letter := range brief {
		switch choice, code := int(letter-'0'), int(letter-'A'); {
		case letter == waitsLetter:
			outcomes = append(outcomes, Outcome{Status: Waitlisted})
		case choice >= 0 && choice < wishes[i].Choices():
			outcomes = append(outcomes, Outcome{Status: Confirmed, Choice: choice})
		case code >= 0 && code < len(lettered):
			outcomes = append(outcomes, Outcome{Reasons: []Reason{{Code: lettered[code]}}})
		default:
			return nil
		}
	}
	return outcomes
}
