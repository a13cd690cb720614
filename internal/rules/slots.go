package rules

import (
	"math"
	"slices"
	"strconv"
	"time"

	"registrar/internal/enrollment"
)

// slot is a span of minutes in the week, and the first and last day on which it meets.
type slot struct {
	start, end  int
	first, last int64
}

// slotsOf makes one slot a weekday, with its dates moved inward to that weekday, so that two slots
// overlap only if both really meet on some day.
func slotsOf(meetings []enrollment.Meeting) (slots []slot) {
	const minutesADay = 24 * 60
	for _, m := range meetings {
		if m.Check() != nil {
			continue // Written by plain SQL.
		}
		for _, name := range m.Days {
			day := slices.Index(enrollment.Weekdays, name)
			midnight := day * minutesADay
			s := slot{midnight + minutes(m.Start), midnight + minutes(m.End), math.MinInt32, math.MaxInt32}
			if m.From != "" {
				s.first = weekdayOnOrBefore(dayNumber(m.From)+6, day)
			}
			if m.Until != "" {
				s.last = weekdayOnOrBefore(dayNumber(m.Until), day)
			}
			if s.first > s.last {
				continue
			}
			if m.Overnight() {
				s.end = midnight + minutesADay
				next := s.end % (7 * minutesADay)
				slots = append(slots, slot{next, next + minutes(m.End), s.first + 1, s.last + 1})
			}
			slots = append(slots, s)
		}
	}
	return slots
}

// Clash reports whether two lists of meetings overlap on some date.
func Clash(these, those []enrollment.Meeting) bool { return overlap(slotsOf(these), slotsOf(those)) }

// SeatsClash reports whether a student who has both courses has a clash. Only active ones of one term can give one.
func SeatsClash(a, b *Course) bool {
	return a.Active && b.Active && a.TermID != "" && a.TermID == b.TermID && a.clashesWith(b)
}

func (c *Course) clashesWith(other *Course) bool { return overlap(c.slots, other.slots) }

func overlap(these, those []slot) bool {
	for _, a := range these {
		for _, b := range those {
			if a.start < b.end && b.start < a.end && a.first <= b.last && b.first <= a.last {
				return true
			}
		}
	}
	return false
}

func minutes(clock string) int {
	hour, _ := strconv.Atoi(clock[:2])
	minute, _ := strconv.Atoi(clock[3:])
	return hour*60 + minute
}

// dayNumber counts days from 1 January of the year 1, which was a Monday.
func dayNumber(date string) int64 {
	t, _ := time.Parse(time.DateOnly, date)
	return (t.Unix() - time.Time{}.Unix()) / (24 * 60 * 60)
}

func weekdayOnOrBefore(day int64, weekday int) int64 { return day - (day+7-int64(weekday))%7 }
