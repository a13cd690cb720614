package rules

import (
	"cmp"
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// Finding is what a check says of one wish.
type Finding struct {
	enrollment.Outcome
	// Every has all the reasons against each choice, given the wishes before it that can be had.
	Every [][]enrollment.Reason
	// OpensAt is set until the student's registration opens.
	OpensAt *time.Time
}

// Check says what a checkout would give once registration is open and no draw is running.
func (w *World) Check(student *Student, checkout *Checkout) []Finding {
	j := &judge{World: w, student: student, request: &Request{Waivers: []enrollment.Waiver{enrollment.WaiveOpening}}, checking: true}
	c := j.cartOf(checkout)
	c.every = make([][][]enrollment.Reason, len(c.wishes))
	c.takeAll()
	findings := make([]Finding, len(c.wishes))
	for i, o := range c.outcomes {
		every := c.every[i]
		if every == nil { // It went in with another, before its own turn.
			every = make([][]enrollment.Reason, c.wishes[i].Choices())
		}
		for n, reason := range o.Reasons {
			if !slices.ContainsFunc(every[n], func(r enrollment.Reason) bool { return r.Code == reason.Code }) {
				every[n] = append(every[n], reason)
			}
		}
		if o.Status == enrollment.Confirmed {
			every[o.Choice] = nil
		}
		findings[i] = Finding{Outcome: o, Every: every}
		j.consider(c.item(i, 0))
		if opens := cmp.Or(j.standing.OpensAt, j.term.OpensAt); !j.reached(opens) {
			findings[i].OpensAt = opens
		}
	}
	return findings
}

func (c *cart) noteEveryReason(i int) {
	if c.every == nil {
		return
	}
	c.every[i] = make([][]enrollment.Reason, c.wishes[i].Choices())
	for n := range c.every[i] {
		c.every[i][n] = c.everyReason(c.item(i, n))
	}
}

// moot are the refusals after which no other rule has anything to say, or to go by.
var moot = []enrollment.Code{enrollment.UserNotFound, enrollment.TermArchived, enrollment.CourseNotFound, enrollment.AlreadyEnrolled}

// everyReason goes on where decide stops. Of a full course it also says what a free seat would be refused for.
func (j *judge) everyReason(item Item) (reasons []enrollment.Reason) {
	j.consider(item)
	when := taking
	if !j.findSeats() {
		when = adding
	}
	for refusal := range j.refusals(when) {
		if reason := refusal.Reason(); !slices.Contains(reasons, reason) && (reason.Code != enrollment.WaitlistFull) {
			reasons = append(reasons, reason)
		}
		if slices.Contains(moot, refusal.Code) {
			break
		}
	}
	return reasons
}
