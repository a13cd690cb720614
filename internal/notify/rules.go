// Package notify decides whom to tell of an event, and pushes what was stored to open streams.
package notify

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

const withClashes, plain = true, false

// rules is all that anyone is told, by the first that matches. On top of it, nobody is told of what they did
// themselves, or of a term that is history, but for the end of a wait.
var rules = []rule{
	// topic, action, condition, type, recipient, message, clashes
	{event.CoursesTopic, event.CourseRemoved, always, "COURSE_REMOVED", itsStudents, says("%s was removed from the catalog."), plain},
	{event.CoursesTopic, event.CourseRestored, always, "COURSE_RESTORED", itsStudentsOnItsPage, saysRestored, withClashes},
	{event.CoursesTopic, event.CourseUpdated, timeChanged, "TIME_CHANGED", itsStudents, saysNew("time"), withClashes},
	{event.CoursesTopic, event.CourseUpdated, roomChanged, "ROOM_CHANGED", itsStudents, saysNew("room"), plain},
	{event.EnrollmentsTopic, event.StaffEnrolled, leads, "ENROLLED_BY_STAFF", theStudent, says("Staff enrolled you in %s."), plain},
	{event.EnrollmentsTopic, event.StaffDropped, leadsDrop, "DROPPED_BY_STAFF", theStudent, says("Staff dropped you from %s."), plain},
	{event.EnrollmentsTopic, event.Promoted, tookOneSeat, "WAITLIST_PROMOTED", theStudent, says("A seat came free in %s, and it is yours."), plain},
	{event.EnrollmentsTopic, event.Promoted, leadsSet, "WAITLIST_PROMOTED", theStudent, says("Your wait is over: you have seats in %s."), plain},
	{event.EnrollmentsTopic, event.Offered, leads, "SEAT_OFFERED", theStudent, saysOffered, plain},
	{event.EnrollmentsTopic, event.OfferEnding, leads, "OFFER_ENDING", theStudent, saysOfferEnding, plain},
	{event.EnrollmentsTopic, event.OfferExpired, endedOffer, "OFFER_EXPIRED", theStudent, says("The offer of a seat in %s has run out, and you are off its waitlist."), plain},
	{event.EnrollmentsTopic, event.PassedOver, always, "WAITLIST_PASSED_OVER", theStudent, says("A seat came free in %s, but you could not take it. You are still on the waitlist."), plain},
	{event.UsersTopic, event.HoldPlaced, always, "HOLD_PLACED", theStudent, saysHoldPlaced, plain},
	{event.UsersTopic, event.HoldLifted, always, "HOLD_LIFTED", theStudent, saysHoldLifted, plain},
	{event.UsersTopic, event.PermitGranted, unexpired, "PERMIT_GRANTED", theStudent, saysPermit, plain},
	{event.UsersTopic, event.DrawResult, always, "DRAW_RESULT", theStudent, saysDrawn, plain},
	{event.AuditTopic, event.DeadLetterPurged, namesStudent, "REQUEST_PURGED", theStudent, says("Your latest request for %s could not be recorded, and staff have withdrawn it."), plain},
	{event.AuditTopic, event.DeadLettersParked, always, "DEAD_LETTERS", theAdmins, says("There are new dead letters from %s."), plain},
}

type rule struct {
	topic     string
	kind      event.Kind
	condition func(*subject) bool
	typ       string
	recipient func(*subject) (to postgres.Audience, link string)
	message   func(*subject) string
	// checksClashes adds to a student's message the seats of theirs that the course clashes with.
	checksClashes bool
}

// subject is an event, with what the rules need of its state.
type subject struct {
	*event.Received
	state state
	// These are not yet set when a condition is asked.
	catalog *catalog
	clashes []postgres.Clash
}

type state struct {
	CourseID       string               `json:"courseId"`
	UserID         string               `json:"userId"`
	Replaces       string               `json:"replaces"`
	With           []string             `json:"with"`
	Dropped        []string             `json:"dropped"`
	ReplacedBy     []string             `json:"replacedBy"`
	Moves          []enrollment.Move    `json:"moves"`
	Active         bool                 `json:"isActive"`
	Meetings       []enrollment.Meeting `json:"meetings"`
	Place          int                  `json:"place"`
	Items          []enrollment.Told    `json:"items"`
	OfferExpiresAt time.Time            `json:"offerExpiresAt"`
	Checkout       *event.Checkout      `json:"checkout"`
}

// hold is the one that the event places or lifts.
func (s *subject) hold() (h enrollment.Hold) {
	_ = json.Unmarshal([]byte(s.latest()), &h) // It was encoded from this type.
	return h
}

func (s *subject) permit() (p enrollment.Permit) {
	_ = json.Unmarshal([]byte(s.latest()), &p) // It was encoded from this type.
	return p
}

// latest is the state after the event, or the last one of what the event ended.
func (s *subject) latest() string { return cmp.Or(s.After, s.Before) }

// reason leaves out why a hold was lifted, which staff write for the audit trail.
func (s *subject) reason() string {
	switch s.Action {
	case event.HoldLifted.Action:
		return ""
	case event.PassedOver.Action:
		return s.inZone(s.Reason)
	}
	return s.Reason
}

// courseIDs lists the courses that the event is about.
func (s *subject) courseIDs() (ids []string) {
	if s.state.Checkout != nil {
		return checkedOutIDs(s.state.Checkout)
	}
	if s.state.CourseID != "" {
		ids = append(ids, s.state.CourseID)
	}
	for _, move := range s.state.Moves {
		if move.CourseID != s.state.CourseID && !move.Repeats() {
			ids = append(ids, move.CourseID)
		}
	}
	for _, item := range s.state.Items {
		ids = append(ids, item.CourseID)
	}
	return append(ids, s.state.With...)
}

// replaced lists the seats that were given up for those.
func (s *subject) replaced() []string {
	if len(s.state.Dropped) == 0 && s.state.Replaces != "" {
		return []string{s.state.Replaces}
	}
	return s.state.Dropped
}

// termID falls back on the course's, for an event from before it had one.
func (s *subject) termID() string {
	return cmp.Or(s.TermID, s.catalog.courses[s.state.CourseID].TermID)
}

// changed reports whether an active course's meetings differ in what detail gives of each. Neither their order
// counts, nor how the days are grouped.
func (s *subject) changed(detail func(enrollment.Meeting) string) bool {
	week := func(meetings []enrollment.Meeting) (slots []string) {
		for _, m := range meetings {
			for _, day := range m.Days {
				slots = append(slots, day+" "+detail(m))
			}
		}
		slices.Sort(slots)
		return slices.Compact(slots)
	}
	var before state
	return s.state.Active && json.Unmarshal([]byte(s.Before), &before) == nil && !slices.Equal(week(before.Meetings), week(s.state.Meetings))
}

// endsWait is true of what archiving does to a waitlist.
func (s *subject) endsWait() bool {
	return s.Action == event.StaffDropped.Action && s.statusBefore().Waits()
}

func (s *subject) statusBefore() enrollment.Status {
	var before struct {
		Status enrollment.Status `json:"status"`
	}
	_ = json.Unmarshal([]byte(s.Before), &before) // It is empty if the pair is new.
	return before.Status
}

func always(*subject) bool         { return true }
func tookEffect(s *subject) bool   { return !s.Superseded }
func namesStudent(s *subject) bool { return s.state.UserID != "" }
func unexpired(s *subject) bool    { return !s.permit().Expired(s.OccurredAt) }
func timeChanged(s *subject) bool  { return s.changed(hoursOf) }
func roomChanged(s *subject) bool  { return s.changed(hoursAndRoomOf) }
func tookOneSeat(s *subject) bool  { return tookEffect(s) && len(s.state.With) == 0 }

// leadsSet is true of one event of a linked set, so that the student is told once.
func leadsSet(s *subject) bool {
	return tookEffect(s) && len(s.state.With) > 0 && s.state.CourseID < slices.Min(s.state.With)
}

func leads(s *subject) bool { return tookOneSeat(s) || leadsSet(s) }

// leadsDrop leaves a swap to the notice of its new seat.
func leadsDrop(s *subject) bool { return leads(s) && len(s.state.ReplacedBy) == 0 }

const myCourses = "/my-courses"

func theStudent(s *subject) (postgres.Audience, string) {
	return postgres.Audience{UserID: s.state.UserID}, myCourses
}

func itsStudents(s *subject) (postgres.Audience, string) {
	return postgres.Audience{CourseID: s.state.CourseID}, myCourses
}

// itsStudentsOnItsPage links to the course, unless it has been removed since and so has no page.
func itsStudentsOnItsPage(s *subject) (postgres.Audience, string) {
	to, link := itsStudents(s)
	if s.catalog.courses[s.state.CourseID].Active {
		link = "/courses/" + url.PathEscape(s.state.CourseID)
	}
	return to, link
}

// burstGap is the quiet that ends a burst.
const burstGap = time.Minute

func theAdmins(*subject) (postgres.Audience, string) {
	return postgres.Audience{AdminsOncePer: burstGap}, "/admin/dead-letters"
}
