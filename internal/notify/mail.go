package notify

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"registrar/internal/event"
	"registrar/internal/mail"
	"registrar/internal/postgres"
)

const checkedOut = "CHECKED_OUT"

// headings has the kind and the subject of each type of notice.
var headings = map[string]struct {
	kind    mail.Kind
	subject func(*subject) string
}{
	"COURSE_REMOVED":       {mail.Courses, says("%s was removed")},
	"COURSE_RESTORED":      {mail.Courses, says("%s is back")},
	"TIME_CHANGED":         {mail.Courses, says("New time for %s")},
	"ROOM_CHANGED":         {mail.Courses, says("New room for %s")},
	"ENROLLED_BY_STAFF":    {mail.Staff, says("Staff enrolled you in %s")},
	"DROPPED_BY_STAFF":     {mail.Staff, says("Staff dropped you from %s")},
	"REQUEST_PURGED":       {mail.Staff, says("Your request for %s was withdrawn")},
	"WAITLIST_PROMOTED":    {mail.Waitlists, says("You have a seat in %s")},
	"WAITLIST_PASSED_OVER": {mail.Waitlists, says("You could not take a seat in %s")},
	"SEAT_OFFERED":         {mail.Waitlists, says("Accept your seat in %s")},
	"OFFER_ENDING":         {mail.Waitlists, says("Time is running out to accept your seat in %s")},
	"OFFER_EXPIRED":        {mail.Waitlists, says("Your offer for %s has run out")},
	"HOLD_PLACED":          {mail.Holds, saysInTerm("You have a hold")},
	"HOLD_LIFTED":          {mail.Holds, saysInTerm("A hold has been lifted")},
	"PERMIT_GRANTED":       {mail.Permits, func(s *subject) string { return "You have a permit for " + s.permitted() }},
	"DRAW_RESULT":          {mail.Draws, saysInTerm("Your result in the draw")},
	"DEAD_LETTERS":         {mail.DeadLetters, says("New dead letters from %s")},
	checkedOut:             {mail.Checkouts, saysInTerm("Your checkout")},
}

func saysInTerm(words string) func(*subject) string {
	return func(s *subject) string { return words + s.inTerm() }
}

// mailHorizon keeps old events out of the mail where Postgres can't tell that they were told, as after a restore.
const mailHorizon = 24 * time.Hour

// heading is nil for an event that is too old to mail.
func (r *rule) heading(s *subject) *postgres.Heading {
	if time.Since(s.OccurredAt) > mailHorizon {
		return nil
	}
	h := headings[r.typ]
	_, link := r.recipient(s)
	// An offer's clock is running, and must not wait for the thousands of messages of a draw or a rush.
	return &postgres.Heading{Kind: string(h.kind), Subject: h.subject(s), Link: link, Urgent: h.kind == mail.Waitlists || h.kind == mail.DeadLetters}
}

// checkoutRule is apart from the others, since it makes only mail, and its events are of the commonest types.
var checkoutRule = rule{topic: event.EnrollmentsTopic, typ: checkedOut, recipient: theStudent, message: saysCheckedOut}

func checkedOutIDs(c *event.Checkout) []string {
	return slices.Concat(c.Confirmed, c.Waitlisted, c.Dropped)
}

func saysCheckedOut(s *subject) string {
	c := s.state.Checkout
	var lines []string
	line := func(format string, courseIDs []string) {
		if len(courseIDs) > 0 {
			lines = append(lines, fmt.Sprintf(format, s.names(courseIDs)))
		}
	}
	line("You are enrolled in %s.", c.Confirmed)
	line("You are on the waitlist for %s.", c.Waitlisted)
	line("You gave up %s.", c.Dropped)
	if c.Refused > 0 {
		lines = append(lines, fmt.Sprintf("You did not get %d of the items in your cart.", c.Refused))
	}
	return strings.Join(lines, "\n")
}
