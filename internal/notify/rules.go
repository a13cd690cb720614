// Package notify decides whom to tell of an event, and pushes what was stored to open streams.
package notify

import (
	"fmt"
	"net/url"
	"time"

	"registrar/internal/event"
	"registrar/internal/postgres"
)

// rules is all that anyone is told. On top of it, nobody is told of what they did themselves.
var rules = []rule{
	// topic, action, condition, type, recipient, message
	{event.CoursesTopic, event.CourseRemoved, always, "COURSE_REMOVED", itsStudents, "%s was removed from the catalog."},
	{event.CoursesTopic, event.CourseRestored, always, "COURSE_RESTORED", itsStudents, "%s is back in the catalog, and you have kept your place."},
	{event.EnrollmentsTopic, event.StaffEnrolled, tookEffect, "ENROLLED_BY_STAFF", theStudent, "Staff enrolled you in %s."},
	{event.EnrollmentsTopic, event.StaffDropped, tookEffect, "DROPPED_BY_STAFF", theStudent, "Staff dropped you from %s."},
	{event.EnrollmentsTopic, event.Promoted, tookEffect, "WAITLIST_PROMOTED", theStudent, "A seat came free in %s, and it is yours."},
	{event.EnrollmentsTopic, event.PassedOver, always, "WAITLIST_PASSED_OVER", theStudent, "A seat came free in %s, but you could not take it. You are still on the waitlist."},
	{event.AuditTopic, event.DeadLetterPurged, namesStudent, "REQUEST_PURGED", theStudent, "Your latest request for %s could not be recorded, and staff have withdrawn it."},
	{event.AuditTopic, event.DeadLettersParked, always, "DEAD_LETTERS", theAdmins, "There are new dead letters from %s."},
}

type rule struct {
	topic     string
	kind      event.Kind
	condition func(*subject) bool
	typ       string
	recipient func(*subject) (to postgres.Audience, link string)
	// message takes the name of the event's course, or else the id of its entity.
	message string
}

// subject is an event, with what the rules need of its state.
type subject struct {
	*event.Received
	state struct {
		CourseID string `json:"courseId"`
		UserID   string `json:"userId"`
		Replaces string `json:"replaces"`
	}
}

func always(*subject) bool         { return true }
func tookEffect(s *subject) bool   { return !s.Superseded }
func namesStudent(s *subject) bool { return s.state.UserID != "" }

func theStudent(s *subject) (postgres.Audience, string) {
	return postgres.Audience{UserID: s.state.UserID}, "/my-courses"
}

func itsStudents(s *subject) (postgres.Audience, string) {
	return postgres.Audience{CourseID: s.state.CourseID}, "/courses/" + url.PathEscape(s.state.CourseID)
}

// burstGap is the quiet that ends a burst.
const burstGap = time.Minute

func theAdmins(*subject) (postgres.Audience, string) {
	return postgres.Audience{AdminsOncePer: burstGap}, "/admin/dead-letters"
}

// Payload is what a client needs to act on a notification.
type Payload struct {
	Link       string `json:"link" doc:"The page of the web app that it is about." example:"/my-courses"`
	CourseID   string `json:"courseId,omitempty" example:"COMPSCI-50"`
	CourseName string `json:"courseName,omitempty"`
	Reason     string `json:"reason,omitempty"`
}

func (r *rule) notice(s *subject, courseNames map[string]string) postgres.Notice {
	name := func(courseID string) string {
		if name, known := courseNames[courseID]; known {
			return fmt.Sprintf("%s (%s)", name, courseID)
		}
		return courseID
	}
	about := s.EntityID
	if s.state.CourseID != "" {
		about = name(s.state.CourseID)
	}
	message := fmt.Sprintf(r.message, about)
	if s.state.Replaces != "" {
		message += fmt.Sprintf(" It replaces %s.", name(s.state.Replaces))
	}
	if s.Reason != "" {
		message += " Reason: " + s.Reason
	}
	to, link := r.recipient(s)
	payload := event.Encode(Payload{link, s.state.CourseID, courseNames[s.state.CourseID], s.Reason})
	return postgres.Notice{
		Notification: postgres.Notification{Type: r.typ, Message: message, Payload: payload, CreatedAt: s.OccurredAt},
		EventID:      s.ID, ActorID: s.ActorID, To: to,
	}
}
