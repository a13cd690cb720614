package ledger

import (
	"encoding/json"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// Kind is one of the parts of the catalog that the ledger mirrors.
type Kind string

// The kinds of entry.
const (
	Courses     Kind = "courses"
	Users       Kind = "users"
	Terms       Kind = "terms"
	Standings   Kind = "standings"
	Pools       Kind = "pools"
	Archives    Kind = "archives"
	Completions Kind = "completions"
	Holds       Kind = "holds"
	Permits     Kind = "permits"
)

func (k Kind) key() string { return prefix + string(k) }

// Entry is the ledger's copy of a row.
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

// Paused returns a course's entry, made to give no seat.
func (e Entry) Paused() Entry {
	e.content += us + flag(true)
	return e
}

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

// subject is the user whom an entry is about, or a course's term.
func (e Entry) subject(kind Kind) string {
	switch kind {
	case Standings:
		_, userID, _ := strings.Cut(e.ID, us)
		return userID
	case Courses:
		_, shared, _ := strings.Cut(e.content, rs)
		return (*fields)(&shared).next()
	default:
		return e.ID
	}
}

// CourseEntry mirrors a course. What follows rs can change who is eligible, so an edit
// of it has fill look at everyone again.
func CourseEntry(c enrollment.Course, revision int64) Entry {
	var waitlistCap, meetings, needs, eligibility string
	if c.WaitlistCapacity != nil {
		waitlistCap = decimal(*c.WaitlistCapacity)
	}
	if len(c.Meetings) > 0 {
		times := slices.Clone(c.Meetings)
		for i := range times {
			times[i].Room = ""
		}
		meetings = string(event.Encode(times))
	}
	if len(c.Needs) > 0 {
		needs = string(event.Encode(c.Needs))
	}
	if !c.Prerequisites.IsZero() || len(c.RestrictedTo) > 0 || c.Consent {
		eligibility = string(event.Encode(enrollment.Eligibility{Prerequisites: c.Prerequisites, RestrictedTo: c.RestrictedTo, Consent: c.Consent}))
	}
	own := join(decimal(c.Capacity), waitlistCap, clean(c.Name), encodeReserves(c.Reserves), hours(c.OfferHours), clean(c.Section))
	return Entry{ID: c.ID, Revision: revision, content: own + rs +
		join(clean(c.TermID), flag(c.Active), credits(&c.Credits), meetings, credits(&c.CreditsMax),
			clean(c.Code), clean(c.Component), needs, clean(c.Group), flag(c.Repeatable), clean(c.PoolID), eligibility)}
}

func decodeCourse(id, stored string) *rules.Course {
	own, shared, _ := strings.Cut(stored, rs)
	f, c := fields(own), enrollment.Course{ID: id}
	_, c.Capacity = f.next(), int(integer(f.next()))
	if limit := f.next(); limit != "" {
		c.WaitlistCapacity = new(int(integer(limit)))
	}
	c.Name, c.Reserves, c.OfferHours, c.Section = f.next(), decodeReserves(f.next()), f.hours(), f.next()
	f = fields(shared)
	c.TermID, c.Active, c.Credits = f.next(), f.next() == "1", float64(integer(f.next()))/100
	_ = json.Unmarshal([]byte(f.next()), &c.Meetings) // It is empty if there are none.
	c.CreditsMax, c.Code, c.Component = float64(integer(f.next()))/100, f.next(), f.next()
	_ = json.Unmarshal([]byte(f.next()), &c.Needs)
	c.Group, c.Repeatable, c.PoolID = f.next(), f.next() == "1", f.next()
	_ = json.Unmarshal([]byte(f.next()), &c.Eligibility)
	course := rules.NewCourse(c)
	course.Paused = f.next() == "1"
	return course
}

// PoolEntry mirrors a pool. Like a course's, it starts with the capacity, which lua/put.lua reads.
func PoolEntry(p enrollment.Pool, revision int64) Entry {
	return Entry{ID: p.ID, Revision: revision, content: decimal(p.Capacity)}
}

func decodePool(id, stored string) enrollment.Pool {
	return enrollment.Pool{ID: id, Capacity: int(integer(decodeEntry(id, stored).content))}
}

// ArchiveEntry mirrors the ids of an archived term's courses, which must be sorted.
func ArchiveEntry(a enrollment.Archive, revision int64) Entry {
	return Entry{ID: a.TermID, Revision: revision, content: us + join(a.CourseIDs...)}
}

func decodeArchive(id, stored string) []string {
	return strings.FieldsFunc(decodeEntry(id, stored).content, func(r rune) bool { return r == rune(us[0]) })
}

// UserEntry mirrors a user. lua/gate.lua reads whether they are active.
func UserEntry(u enrollment.User, revision int64) Entry {
	content := []string{flag(u.Active), string(u.Role), clean(u.Name), string(u.Actor().Grants)}
	for _, tag := range u.Tags {
		content = append(content, clean(tag))
	}
	return Entry{ID: u.ID, Revision: revision, content: join(content...)}
}

// decodeUser gives no role to a user who is removed, or has no entry.
func decodeUser(id, stored string) (actor enrollment.Actor, tags []string) {
	f := fields(stored)
	if _, active := f.next(), f.next(); active != "1" {
		return enrollment.Actor{ID: id}, nil
	}
	actor = enrollment.Actor{ID: id, Role: enrollment.Role(f.next()), Name: f.next(), Grants: enrollment.Grants(f.next())}
	if f != "" {
		tags = strings.Split(string(f), us)
	}
	return actor, tags
}

// TermEntry mirrors a term.
func TermEntry(t enrollment.Term, revision int64) Entry {
	return Entry{ID: t.ID, Revision: revision, content: join(millis(t.OpensAt), millis(t.ClosesAt), millis(t.DropDeadline), credits(t.MaxCredits),
		string(t.State), t.EndsOn, clean(t.TimeZone), t.StartsOn, clean(t.DrawID), hours(t.OfferHours))}
}

func decodeTerm(id, stored string) enrollment.Term {
	f := fields(stored)
	f.next()
	return enrollment.Term{
		ID: id, OpensAt: f.moment(), ClosesAt: f.moment(), DropDeadline: f.moment(), MaxCredits: f.credits(),
		State: enrollment.TermState(f.next()), EndsOn: f.next(), TimeZone: f.next(), StartsOn: f.next(), DrawID: f.next(), OfferHours: f.hours(),
	}
}

// StandingEntry mirrors a standing.
func StandingEntry(s enrollment.Standing, revision int64) Entry {
	return Entry{ID: s.ID(), Revision: revision, content: join(millis(s.OpensAt), credits(s.MaxCredits), clean(s.Hold))}
}

func decodeStanding(termID, userID, stored string) enrollment.Standing {
	f := fields(stored)
	f.next()
	return enrollment.Standing{TermID: termID, UserID: userID, OpensAt: f.moment(), MaxCredits: f.credits(), Hold: f.next()}
}
