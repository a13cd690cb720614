package search

import (
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Hours is when a student is free. The zero Hours is always.
type Hours struct {
	// days has a bit for each of enrollment.Weekdays.
	days        uint8
	from, until string
}

// ParseHours takes lists of days that are separated by commas, and two times. Any may be empty.
func ParseHours(days []string, from, until string) (h Hours, err error) {
	for name := range strings.FieldsFuncSeq(strings.ToUpper(strings.Join(days, ",")), func(r rune) bool { return r == ',' || r == ' ' }) {
		if dayBit(name) == 0 {
			return h, enrollment.Invalid("days", "must be among %s", strings.Join(enrollment.Weekdays, ", "))
		}
		h.days |= dayBit(name)
	}
	if h.from, err = parseClock("from", from); err != nil {
		return h, err
	}
	if h.until, err = parseClock("until", until); err == nil && h.until != "" && h.until <= h.from {
		err = enrollment.Invalid("until", "must be after from")
	}
	return h, err
}

func dayBit(name string) uint8 {
	if day := slices.Index(enrollment.Weekdays, name); day >= 0 {
		return 1 << day
	}
	return 0
}

// parseClock gives a time its leading zero, so that it compares with a meeting's as text.
func parseClock(field, text string) (string, error) {
	if text == "" || text == "24:00" {
		return text, nil
	}
	clock, err := time.Parse("15:04", text)
	if err != nil {
		return "", enrollment.Invalid(field, "must be a time such as 09:00 or 17:30")
	}
	return clock.Format("15:04"), nil
}

// hold reports whether every meeting lies within the hours. One that runs past midnight is on the day that it starts.
func (h Hours) hold(meetings []enrollment.Meeting) bool {
	for i := range meetings {
		m := &meetings[i]
		if m.Start < h.from || (h.until != "" && (m.End > h.until || m.End < m.Start)) {
			return false
		}
		if h.days != 0 && slices.ContainsFunc(m.Days, func(day string) bool { return h.days&dayBit(day) == 0 }) {
			return false
		}
	}
	return true
}
