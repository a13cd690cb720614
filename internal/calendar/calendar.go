// Package calendar writes a user's classes as iCalendar (RFC 5545).
package calendar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"
	"github.com/google/uuid"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

const (
	localLayout = "20060102T150405"
	utcLayout   = localLayout + "Z"
	// refresh is how often an app is asked to fetch the calendar. Some go by their own clock.
	refresh = "PT1H"
)

// Write returns a recurring event for each meeting. The same courses always give the same bytes.
func Write(userID string, courses []postgres.Attended) string {
	cal := ics.NewCalendar()
	cal.SetProductId("-//Registrar//Classes//EN")
	cal.SetMethod(ics.MethodPublish)
	cal.SetName("Classes")
	cal.SetRefreshInterval(refresh)
	cal.SetXPublishedTTL(refresh)

	var events []*ics.VEvent
	zones := map[string]zoneYears{}
	for _, c := range courses {
		var zone *time.Location
		if c.Term != nil {
			zone = c.Term.Zone()
		}
		for nth, m := range c.Meetings {
			s, meets := seriesOf(m, c.Term)
			if !meets {
				continue
			}
			e := eventOf(userID, c, nth)
			s.schedule(e, zone)
			if events = append(events, e); zone != nil {
				zones[zone.String()] = zones[zone.String()].covering(zone, s.start.Year(), s.lastDay.Year()+1)
			}
		}
	}
	if len(events) == 0 { // A calendar must have a component.
		zones["UTC"] = zoneYears{time.UTC, 2000, 2000}
	}
	for _, name := range slices.Sorted(maps.Keys(zones)) {
		cal.AddVTimezone(zones[name].describe())
	}
	for _, e := range events {
		cal.AddVEvent(e)
	}
	return cal.Serialize(ics.WithNewLineWindows)
}

// Undated lists the courses with a meeting that Write leaves out, for want of a first or a last day.
// It says nothing of terms that are over.
func Undated(courses []postgres.Attended, now time.Time) (undated []enrollment.Course) {
	for _, c := range courses {
		lacksDates := func(m enrollment.Meeting) bool {
			from, until := datesOf(m, c.Term)
			return from == "" || until == ""
		}
		if (c.Term == nil || !c.Term.IsHistory(now)) && slices.ContainsFunc(c.Meetings, lacksDates) {
			undated = append(undated, c.Course)
		}
	}
	return undated
}

// eventOf makes the id from the meeting's place in its course, so that a new time or room edits the event.
func eventOf(userID string, c postgres.Attended, nth int) *ics.VEvent {
	e := ics.NewEvent(uuid.NewSHA1(uuid.NameSpaceOID, fmt.Appendf(nil, "registrar meeting\x1f%s\x1f%s\x1f%d", userID, c.ID, nth)).String())
	e.SetDtStampTime(c.EditedAt)
	e.SetSequence(int(c.Revision))
	e.SetSummary(enrollment.OneLine(cmp.Or(c.Code, c.ID) + " " + c.Component + " " + c.Name))
	if room := c.Meetings[nth].Room; room != "" {
		e.SetLocation(enrollment.OneLine(room))
	}
	details := []string{enrollment.OneLine("Course " + c.ID)}
	if c.Topic != "" {
		details = append(details, enrollment.OneLine("Topic: "+c.Topic))
	}
	for _, instructor := range c.Instructors {
		details = append(details, enrollment.OneLine("Instructor: "+instructor.Name))
	}
	e.SetDescription(strings.Join(details, "\n"))
	return e
}
