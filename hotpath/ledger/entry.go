package ledger

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Kind is one of the parts of the catalog that the ledger mirrors.
type Kind string

// The kinds of entry.
const (
	Courses   Kind = "courses"
	Users     Kind = "users"
	Terms     Kind = "terms"
	Standings Kind = "standings"
)

func (k Kind) key() string { return prefix + string(k) }

// Entry is the ledger's copy of a row. lua/lib/catalog.lua reads its content.
type Entry struct {
	ID       string
	Revision int64
	content  string
	// stored is the entry as it was read from Redis, if it was.
	stored string
}

// Same reports whether two entries have the same content, whatever their revisions.
func (e Entry) Same(o Entry) bool { return e.content == o.content }

// Exists reports whether the ledger had an entry that was read from it.
func (e Entry) Exists() bool { return e.stored != "" }

// Over returns e, made to replace an entry read from the ledger even if that has a higher revision.
func (e Entry) Over(found Entry) Entry {
	e.stored = found.stored
	return e
}

// Erased returns what deletes an entry read from the ledger, unless it has changed since.
func (e Entry) Erased() Entry { return Entry{ID: e.ID, stored: e.stored} }

func (e Entry) encode() string {
	if e.content == "" {
		return ""
	}
	return decimal(e.Revision) + us + e.content
}

func decodeEntry(id, stored string) Entry {
	revision, content, _ := strings.Cut(stored, us)
	return Entry{id, integer(revision), content, stored}
}

// CourseEntry mirrors a course.
func CourseEntry(c enrollment.Course, revision int64) Entry {
	waitlistCap := ""
	if c.WaitlistCapacity != nil {
		waitlistCap = decimal(*c.WaitlistCapacity)
	}
	return Entry{ID: c.ID, Revision: revision, content: join(decimal(c.Capacity), flag(c.Active), clean(c.TermID),
		credits(&c.Credits), waitlistCap, clean(c.Name), slots(c.Meetings))}
}

// UserEntry mirrors a user.
func UserEntry(u enrollment.User, revision int64) Entry {
	return Entry{ID: u.ID, Revision: revision, content: join(flag(u.Active), string(u.Role), clean(u.Name))}
}

// TermEntry mirrors a term.
func TermEntry(t enrollment.Term, revision int64) Entry {
	return Entry{ID: t.ID, Revision: revision, content: join(millis(t.OpensAt), millis(t.ClosesAt), millis(t.DropDeadline), credits(t.MaxCredits))}
}

// StandingEntry mirrors a standing.
func StandingEntry(s enrollment.Standing, revision int64) Entry {
	return Entry{ID: s.ID(), Revision: revision, content: join(millis(s.OpensAt), credits(s.MaxCredits), s.Hold)}
}

func millis(t *time.Time) string {
	if t == nil {
		return ""
	}
	return decimal(t.UnixMilli())
}

func credits(c *float64) string {
	if c == nil {
		return ""
	}
	return decimal(enrollment.Hundredths(*c))
}

// slots packs meetings as lua/lib/rules.lua compares them: one slot a weekday, with its dates moved
// inward to that weekday, so that two slots overlap only if both really meet on some day.
func slots(meetings []enrollment.Meeting) string {
	const minutesADay = 24 * 60
	var packed []byte
	for _, m := range meetings {
		if m.Check() != nil {
			continue // Written by plain SQL.
		}
		for _, name := range m.Days {
			day := slices.Index(enrollment.Weekdays, name)
			first, last := int64(math.MinInt32), int64(math.MaxInt32)
			if m.From != "" {
				first = weekdayOnOrBefore(dayNumber(m.From)+6, day)
			}
			if m.Until != "" {
				last = weekdayOnOrBefore(dayNumber(m.Until), day)
			}
			if first > last {
				continue
			}
			packed = binary.BigEndian.AppendUint16(packed, uint16(day*minutesADay+minutes(m.Start)))
			packed = binary.BigEndian.AppendUint16(packed, uint16(day*minutesADay+minutes(m.End)))
			packed = binary.BigEndian.AppendUint32(packed, uint32(first))
			packed = binary.BigEndian.AppendUint32(packed, uint32(last))
		}
	}
	return string(packed)
}

func minutes(clock string) int { return int(integer(clock[:2])*60 + integer(clock[3:])) }

// dayNumber counts days from 1 January of the year 1, which was a Monday.
func dayNumber(date string) int64 {
	t, _ := time.Parse(time.DateOnly, date)
	return (t.Unix() - time.Time{}.Unix()) / (24 * 60 * 60)
}

func weekdayOnOrBefore(day int64, weekday int) int64 { return day - (day+7-int64(weekday))%7 }
