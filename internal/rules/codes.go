package rules

import (
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Code is all that the program knows of one kind of refusal. Each is declared beside its rule.
type Code struct {
	// Name has at most MaxCodeBytes.
	Name enrollment.Code
	// letter stands for the code in a checkout's stored outcomes, so it never changes. It is any but enrollment.WaitsLetter.
	letter byte
	// Meaning and Example go into the API document. They are empty for a code that the API describes itself.
	Meaning, Example string
}

// MaxCodeBytes is what an idempotency key keeps of a refusal.
const MaxCodeBytes = 24

// The API describes these, since they are not about one rule.
var (
	invalidRequest  = &Code{Name: enrollment.InvalidRequest, letter: 'A'}
	termArchived    = &Code{Name: enrollment.TermArchived, letter: 'S'}
	courseNotFound  = &Code{Name: enrollment.CourseNotFound, letter: 'T'}
	userNotFound    = &Code{Name: enrollment.UserNotFound, letter: 'U'}
	nothingEnrolled = &Code{Name: enrollment.NothingEnrolled, letter: 'W'}
)

func (c *Code) refuse(format string, args ...any) *enrollment.Refusal {
	return enrollment.Refuse(c.Name, format, args...)
}

func (c *Code) refuseAt(message string, at *time.Time) *enrollment.Refusal {
	return c.refuse("%s at %s", message, at.UTC().Format(time.RFC3339))
}

var codes = func() (all []*Code) {
	for _, rule := range rules {
		if rule.code != nil && !slices.Contains(all, rule.code) {
			all = append(all, rule.code)
		}
	}
	// No line of the list names these: one is a kind of full course, and the other is about a whole checkout.
	return append(all, seatsReserved, nothingEnrolled)
}()

// Codes lists those of the rules.
func Codes() []*Code { return slices.Clone(codes) }

// Ask is a kind of request for one course.
type Ask int

// A student's own requests, and those of staff.
const (
	OwnAdd Ask = iota
	OwnDrop
	OwnAmend
	StaffAdd
	StaffDrop
)

var asks = [...]struct {
	when    occasion
	waivers []enrollment.Waiver
}{
	OwnAdd: {when: adding}, OwnDrop: {when: dropping}, OwnAmend: {when: amending},
	StaffAdd: {adding, StaffSwapWaivers}, StaffDrop: {dropping, StaffDropWaivers},
}

// Refuses lists the kinds of request that a rule with the code applies to.
func (c *Code) Refuses() (refused []Ask) {
	for kind, ask := range asks {
		for _, rule := range rules {
			if rule.code == c && rule.when&ask.when != 0 && !slices.Contains(ask.waivers, rule.waivedBy) {
				refused = append(refused, Ask(kind))
				break
			}
		}
	}
	return refused
}

// Brief is a letter for each outcome, which is all that an idempotency key keeps: the number of the choice that was
// given, the letter for a waitlist, or that of the refusal's code.
func Brief(outcomes []enrollment.Outcome) string {
	var brief strings.Builder
	for _, o := range outcomes {
		switch o.Status {
		case enrollment.Confirmed:
			brief.WriteByte("0123"[o.Choice])
		case enrollment.Waitlisted:
			brief.WriteByte(enrollment.WaitsLetter)
		default:
			brief.WriteByte(letterOf(o.Reasons[0].Code))
		}
	}
	return brief.String()
}

func letterOf(name enrollment.Code) byte {
	for _, code := range codes {
		if code.Name == name {
			return code.letter
		}
	}
	return invalidRequest.letter
}

// Unbrief reads what Brief wrote of some wishes. It returns nil for anything else.
func Unbrief(brief string, wishes []enrollment.Wish) (outcomes []enrollment.Outcome) {
	if len(brief) != len(wishes) {
		return nil
	}
	for i, letter := range []byte(brief) {
		switch choice, code := int(letter-'0'), slices.IndexFunc(codes, func(c *Code) bool { return c.letter == letter }); {
		case letter == enrollment.WaitsLetter:
			outcomes = append(outcomes, enrollment.Outcome{Status: enrollment.Waitlisted})
		case choice < wishes[i].Choices():
			outcomes = append(outcomes, enrollment.Outcome{Status: enrollment.Confirmed, Choice: choice})
		case code >= 0:
			outcomes = append(outcomes, enrollment.Outcome{Reasons: []enrollment.Reason{{Code: codes[code].Name}}})
		default:
			return nil
		}
	}
	return outcomes
}
