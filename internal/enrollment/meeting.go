package enrollment

import (
	"slices"
	"time"
)

// Weekdays are the names that a meeting's days may have, from Monday.
var Weekdays = []string{"MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"}

// Meeting is a weekly class, in the campus's local time. From and Until are inclusive dates; an
// empty one leaves that end open. One that ends before it starts runs into the next day.
type Meeting struct {
	Days  []string `json:"days"`
	Start string   `json:"start"`
	End   string   `json:"end"`
	From  string   `json:"from,omitempty"`
	Until string   `json:"until,omitempty"`
	Room  string   `json:"room,omitempty"`
}

// Check returns an InvalidError unless the meeting's days, hours and dates make sense.
func (m Meeting) Check() error {
	if len(m.Days) == 0 {
		return Invalid("meetings.days", "must not be empty")
	}
	for _, day := range m.Days {
		if !slices.Contains(Weekdays, day) {
			return Invalid("meetings.days", "must be among %v", Weekdays)
		}
	}
	switch {
	case !spelled(clockLayout, m.Start):
		return Invalid("meetings.start", "must be a time such as 09:00")
	case !spelled(clockLayout, m.End) && m.End != "24:00":
		return Invalid("meetings.end", "must be a time such as 10:15")
	case m.End <= m.Start && !m.Overnight():
		return Invalid("meetings.end", "must be after the start, or past midnight and at most 12 hours later")
	case m.From != "" && !spelled(time.DateOnly, m.From):
		return Invalid("meetings.from", "must be a date such as 2027-01-25")
	case m.Until != "" && !spelled(time.DateOnly, m.Until):
		return Invalid("meetings.until", "must be a date such as 2027-05-07")
	case m.Until != "" && m.Until < m.From:
		return Invalid("meetings.until", "must not be before the first day")
	}
	return CheckLine("meetings.room", m.Room, maxRoom)
}

// Overnight reports whether the meeting ends on the next day. It leaves out what would last over 12 hours,
// which is what a slip between am and pm gives.
func (m Meeting) Overnight() bool {
	start, startErr := time.Parse(clockLayout, m.Start)
	end, endErr := time.Parse(clockLayout, m.End)
	return startErr == nil && endErr == nil && start.Sub(end) >= 12*time.Hour
}

const clockLayout = "15:04"

// spelled insists on leading zeros, so that times and dates compare as text.
func spelled(layout, text string) bool {
	_, err := time.Parse(layout, text)
	return err == nil && len(text) == len(layout)
}

func (m Meeting) equal(o Meeting) bool { return m.SameTime(o) && m.Room == o.Room }

// withRooms returns meetings with the rooms of the old ones at the same times.
func withRooms(meetings, old []Meeting) []Meeting {
	meetings = slices.Clone(meetings)
	for i, m := range meetings {
		if j := slices.IndexFunc(old, m.SameTime); j >= 0 {
			meetings[i].Room = old[j].Room
		}
	}
	return meetings
}

// SameTime reports whether two meetings differ in no more than their rooms.
func (m Meeting) SameTime(o Meeting) bool {
	return slices.Equal(m.Days, o.Days) && m.Start == o.Start && m.End == o.End && m.From == o.From && m.Until == o.Until
}
