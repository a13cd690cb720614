package enrollment

import "slices"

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

// WaitsLetter stands for a place on a waitlist in a change's Outcomes. A digit stands for the choice that was given, and
// any other letter for a refusal.
const WaitsLetter = 'w'

// RefusedIn counts the refusals in a change's Outcomes.
func RefusedIn(outcomes string) (refused int) {
	for _, letter := range outcomes {
		if letter > '9' && letter != WaitsLetter {
			refused++
		}
	}
	return refused
}
