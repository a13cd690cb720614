package notify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Payload is what a client needs to act on a notification.
type Payload struct {
	Link       string `json:"link" doc:"The page of the web app that it is about." example:"/my-courses"`
	CourseID   string `json:"courseId,omitempty" example:"COMPSCI-50"`
	CourseName string `json:"courseName,omitempty"`
	TermID     string `json:"termId,omitempty"`
	Reason     string `json:"reason,omitempty"`
	// ClashesWith is in the order of the courses' ids.
	ClashesWith []string `json:"clashesWith,omitempty" doc:"The student's seats that meet at the same time as the course."`
}

func (r *rule) notice(s *subject) postgres.Notice {
	message := r.message(s)
	if replaced := s.replaced(); len(replaced) > 0 && r != &checkoutRule {
		message += fmt.Sprintf(" It replaces %s.", s.names(replaced))
	}
	if s.reason() != "" {
		message += " Reason: " + s.reason()
	}
	to, link := r.recipient(s)
	notification := func(addition string, clashesWith []string) postgres.Notification {
		payload := Payload{link, s.state.CourseID, s.catalog.courses[s.state.CourseID].Name, s.termID(), s.reason(), clashesWith}
		return postgres.Notification{Type: r.typ, Message: message + addition, Payload: event.Encode(payload), CreatedAt: s.OccurredAt}
	}
	notice := postgres.Notice{Notification: notification("", nil), EventID: s.ID, ActorID: s.ActorID, To: to, Personal: map[string]postgres.Notification{}}
	notice.MailOnly = r == &checkoutRule
	byStudent := map[string][]postgres.Clash{}
	for _, clash := range s.clashes {
		byStudent[clash.UserID] = append(byStudent[clash.UserID], clash)
	}
	for userID, clashes := range byStudent {
		notice.Personal[userID] = notification(saysClashes(clashes))
	}
	return notice
}

func saysClashes(clashes []postgres.Clash) (sentences string, courseIDs []string) {
	var names []string
	for _, clash := range clashes {
		courseIDs, names = append(courseIDs, clash.Courses[1].ID), append(names, nameOf(clash.Courses[1]))
	}
	if clashes[0].Waiting {
		return fmt.Sprintf(" It clashes with %s. You are still on the waitlist, but a clash can keep you from a seat.", listed(names)), courseIDs
	}
	return fmt.Sprintf(" It clashes with %s. You keep your seats.", listed(names)), courseIDs
}

// says gives a format the names of the event's courses, or else the id of its entity.
func says(format string) func(*subject) string {
	return func(s *subject) string { return fmt.Sprintf(format, s.about()) }
}

func saysRestored(s *subject) string {
	message := s.about() + " is back in the catalog, and you have kept your place."
	if roomChanged(s) {
		message += " " + s.meets()
	}
	return message
}

func saysNew(what string) func(*subject) string {
	return func(s *subject) string {
		return fmt.Sprintf("The %s of %s has changed. %s", what, s.about(), s.meets())
	}
}

func saysHoldPlaced(s *subject) string {
	blocked := "add"
	if s.hold().BlocksDrops {
		blocked = "add or drop"
	}
	return fmt.Sprintf("You have a hold from %s, and can't %s courses%s.", s.hold().Source, blocked, s.inTerm())
}

// saysHoldLifted does not say that the student may add courses, since they may have other holds.
func saysHoldLifted(s *subject) string {
	return fmt.Sprintf("Your hold from %s%s has been lifted. It said: %s", s.hold().Source, s.inTerm(), s.hold().Reason)
}

func (s *subject) inTerm() string {
	if s.TermID == "" {
		return ""
	}
	return " in " + cmp.Or(s.catalog.terms[s.TermID].Name, s.TermID)
}

var waived = map[enrollment.Waiver]string{
	enrollment.WaivePrerequisite: "without its prerequisites",
	enrollment.WaiveRestriction:  "despite its restriction",
	enrollment.WaiveConsent:      "with the instructor's consent",
	enrollment.WaiveReserve:      "in a reserved seat",
	enrollment.WaiveTimeConflict: "despite a clash",
	enrollment.WaiveCreditLimit:  "beyond your credit limit",
	enrollment.WaiveCapacity:     "even if it is full",
}

func saysPermit(s *subject) string {
	p := s.permit()
	var ways []string
	for _, rule := range enrollment.Permittable {
		if slices.Contains(p.Waives, rule) {
			ways = append(ways, waived[rule])
		}
	}
	message := fmt.Sprintf("You have a permit to take %s %s. It does not enroll you.", s.permitted(), listed(ways))
	if p.ExpiresAt != nil {
		message += " It expires on " + s.when(*p.ExpiresAt) + "."
	}
	return message
}

func (s *subject) permitted() string { return cmp.Or(s.permit().Code, s.about()) }

func (s *subject) about() string { return cmp.Or(s.names(s.courseIDs()), s.EntityID) }

func (s *subject) names(courseIDs []string) string {
	var names []string
	for _, id := range courseIDs {
		names = append(names, s.name(id))
	}
	return listed(names)
}

func (s *subject) name(courseID string) string {
	if course, known := s.catalog.courses[courseID]; known {
		return nameOf(&course.Course)
	}
	return courseID
}

// nameOf has the label, since a lecture and its lab share a name.
func nameOf(c *enrollment.Course) string { return fmt.Sprintf("%s (%s)", c.Name, c.Label()) }

func (s *subject) meets() string {
	if len(s.state.Meetings) == 0 {
		return "It now has no set time."
	}
	var meetings []string
	for _, m := range s.state.Meetings {
		meetings = append(meetings, strings.Join(m.Days, ", ")+" "+hoursAndRoomOf(m))
	}
	return "It now meets " + strings.Join(meetings, "; ") + "."
}

func hoursOf(m enrollment.Meeting) string {
	hours := m.Start + "-" + m.End
	if m.From != "" {
		hours += " from " + m.From
	}
	if m.Until != "" {
		hours += " until " + m.Until
	}
	return hours
}

func hoursAndRoomOf(m enrollment.Meeting) string {
	if m.Room == "" {
		return hoursOf(m)
	}
	return hoursOf(m) + " in " + m.Room
}

func listed(names []string) string {
	last := len(names) - 1
	if last <= 0 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
