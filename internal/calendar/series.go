package calendar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"registrar/internal/enrollment"
)

// series is a meeting between two dates. Its times are readings of the campus's clock, kept as if they were UTC.
type series struct {
	// start and end are those of the first class.
	start, end time.Time
	lastDay    time.Time
	// days are as a rule spells them, such as MO.
	days []string
}

// These bound the changes of the clocks that a calendar has to list.
const (
	earliestDate = "1971-01-01"
	latestDate   = "2099-12-31"
)

func datesOf(m enrollment.Meeting, term *enrollment.Term) (from, until string) {
	if term == nil {
		return m.From, m.Until
	}
	return cmp.Or(m.From, term.StartsOn), cmp.Or(m.Until, term.EndsOn)
}

// seriesOf reports false for a meeting that lacks a date, or never happens.
func seriesOf(m enrollment.Meeting, term *enrollment.Term) (s series, meets bool) {
	from, until := datesOf(m, term)
	if from == "" || until == "" || m.Check() != nil {
		return s, false
	}
	day, _ := time.Parse(time.DateOnly, max(from, earliestDate))
	s.lastDay, _ = time.Parse(time.DateOnly, min(until, latestDate))
	for _, name := range enrollment.Weekdays {
		if slices.Contains(m.Days, name) {
			s.days = append(s.days, name[:2])
		}
	}
	// A start on another weekday would count as one more class.
	day = s.onOrAfter(day)
	s.start, s.end = day.Add(sinceMidnight(m.Start)), day.Add(sinceMidnight(m.End))
	if m.Overnight() {
		s.end = s.end.AddDate(0, 0, 1)
	}
	return s, !day.After(s.lastDay)
}

func (s series) onOrAfter(day time.Time) time.Time {
	for !slices.Contains(s.days, dayName(day)) {
		day = day.AddDate(0, 0, 1)
	}
	return day
}

func dayName(day time.Time) string { return strings.ToUpper(day.Weekday().String()[:2]) }

// sinceMidnight reads a time that Check has passed, which may be 24:00.
func sinceMidnight(clock string) time.Duration {
	since, _ := time.ParseDuration(strings.Replace(clock, ":", "h", 1) + "m")
	return since
}

// schedule gives an event its times. With no zone they float, and an app shows them as they read.
func (s series) schedule(e *ics.VEvent, zone *time.Location) {
	lastSecond := s.lastDay.Add(24*time.Hour - time.Second)
	until, length := lastSecond.Format(localLayout), s.end.Sub(s.start)
	var in []ics.PropertyParameter
	if zone != nil {
		until, in = moment(lastSecond, zone).UTC().Format(utcLayout), append(in, ics.WithTZID(zone.String()))
	}
	e.SetProperty(ics.ComponentPropertyDtStart, s.start.Format(localLayout), in...)
	if zone == nil || moment(s.end, zone).Sub(moment(s.start, zone)) == length {
		e.SetProperty(ics.ComponentPropertyDtEnd, s.end.Format(localLayout), in...)
	} else { // The clocks change during the first class, whose length every other would get.
		e.SetProperty(ics.ComponentPropertyDuration, fmt.Sprintf("PT%dM", int(length.Minutes())))
	}
	if second := s.onOrAfter(s.start.AddDate(0, 0, 1)); !second.After(lastSecond) {
		e.AddRrule("FREQ=WEEKLY;UNTIL=" + until + ";BYDAY=" + strings.Join(s.days, ","))
	}
}

// moment is when a zone's clocks show a reading.
func moment(reading time.Time, zone *time.Location) time.Time {
	return time.Date(reading.Year(), reading.Month(), reading.Day(), reading.Hour(), reading.Minute(), reading.Second(), 0, zone)
}
