package calendar

import (
	"fmt"
	"time"

	ics "github.com/arran4/golang-ical"
)

// zoneYears is a zone, and the years in which events use it.
type zoneYears struct {
	zone        *time.Location
	first, last int
}

func (z zoneYears) covering(zone *time.Location, first, last int) zoneYears {
	if z.zone == nil {
		return zoneYears{zone, first, last}
	}
	return zoneYears{zone, min(z.first, first), max(z.last, last)}
}

// shift is a change of the clocks. Its offsets are in seconds east of UTC.
type shift struct {
	// at is what the clocks read just as they change, kept as if it were UTC.
	at       time.Time
	from, to int
	name     string
}

// describe gives the zone as two yearly rules, the one form that Outlook keeps, or else as each change by itself.
func (z zoneYears) describe() *ics.VTimezone {
	described := ics.NewTimezone(z.zone.String())
	// The year before, so that some change precedes every event.
	since := time.Date(z.first-1, 1, 1, 0, 0, 0, 0, time.UTC)
	// It takes some more years to tell a month's fourth Sunday from its last.
	const lookAhead = 8
	years := z.last - since.Year() + 1
	if ahead := z.shifts(since, years+lookAhead); len(ahead) == 2*(years+lookAhead) {
		if one, other := yearlyRule(ahead, 0), yearlyRule(ahead, 1); one != "" && other != "" {
			described.Components = []ics.Component{ahead[0].observance(one), ahead[1].observance(other)}
			return described
		}
	}
	name, offset := since.In(z.zone).Zone()
	described.Components = []ics.Component{shift{since, offset, offset, name}.observance("")}
	for _, s := range z.shifts(since, years) {
		described.Components = append(described.Components, s.observance(""))
	}
	return described
}

func (z zoneYears) shifts(since time.Time, years int) (found []shift) {
	until := since.AddDate(years, 0, 0)
	for now := since.In(z.zone); ; {
		_, end := now.ZoneBounds()
		if end.IsZero() || !end.Before(until) {
			return found
		}
		if !end.After(now) { // ZoneBounds ends a leap year a day early.
			end = now.Add(24 * time.Hour)
		}
		_, from := now.Zone()
		if name, to := end.Zone(); to != from {
			found = append(found, shift{end.UTC().Add(time.Duration(from) * time.Second), from, to, name})
		}
		now = end
	}
}

// yearlyRule returns the rule that every second shift follows, from the nth on, or "" if there is none.
func yearlyRule(shifts []shift, nth int) string {
	first := shifts[nth]
	week := func(t time.Time) int { return (t.Day() + 6) / 7 }
	const monthDayAndTime = "Jan Mon 15:04:05"
	sameWeek, lastWeek := true, true
	for i := nth; i < len(shifts); i += 2 {
		s := shifts[i]
		if s.from != first.from || s.to != first.to || s.at.Year() != first.at.Year()+i/2 || s.at.Format(monthDayAndTime) != first.at.Format(monthDayAndTime) {
			return ""
		}
		sameWeek = sameWeek && week(s.at) == week(first.at)
		lastWeek = lastWeek && s.at.AddDate(0, 0, 7).Month() != s.at.Month()
	}
	which := week(first.at)
	if lastWeek {
		which = -1
	} else if !sameWeek {
		return ""
	}
	return fmt.Sprintf("FREQ=YEARLY;BYMONTH=%d;BYDAY=%d%s", first.at.Month(), which, dayName(first.at))
}

func (s shift) observance(rule string) ics.Component {
	offset := func(seconds int) string { return time.Time{}.In(time.FixedZone("", seconds)).Format("-0700") }
	var c ics.ComponentBase
	c.SetProperty(ics.ComponentPropertyDtStart, s.at.Format(localLayout))
	c.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), offset(s.from))
	c.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), offset(s.to))
	c.SetProperty(ics.ComponentProperty(ics.PropertyTzname), s.name)
	if rule != "" {
		c.SetProperty(ics.ComponentPropertyRrule, rule)
	}
	if s.to > s.from {
		return &ics.Daylight{ComponentBase: c}
	}
	return &ics.Standard{ComponentBase: c}
}
