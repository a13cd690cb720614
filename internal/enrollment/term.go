package enrollment

import (
	"cmp"
	"time"
	_ "time/tzdata" // A small image has no zone files.
)

// Term holds the window and the credit limit of its courses. A nil field sets no rule.
type Term struct {
	ID           string     `json:"termId"`
	OpensAt      *time.Time `json:"opensAt,omitempty"`
	ClosesAt     *time.Time `json:"closesAt,omitempty"`
	DropDeadline *time.Time `json:"dropDeadline,omitempty"`
	MaxCredits   *float64   `json:"maxCredits,omitempty"`
	TimeZone     string     `json:"timeZone"`
	Name         string     `json:"name,omitempty"`
	// StartsOn and EndsOn are the first and last day, in the term's zone.
	StartsOn string    `json:"startsOn,omitempty"`
	EndsOn   string    `json:"endsOn,omitempty"`
	State    TermState `json:"archiveState,omitempty"`
	// OfferHours is for those of its courses that have none of their own.
	OfferHours *float64 `json:"offerHours,omitempty"`
	// DrawID is set while a draw is running.
	DrawID string `json:"drawId,omitempty"`
}

// TermState says how far a term is archived. In any state but Live, it refuses every change.
type TermState string

// The states of a term, in the order that it goes through them. The ledger holds it in all but Archived.
const (
	Live      TermState = ""
	Archiving TermState = "ARCHIVING"
	Archived  TermState = "ARCHIVED"
	Restoring TermState = "RESTORING"
)

// IsHistory reports whether the term is archived, or its last day is over.
func (t Term) IsHistory(now time.Time) bool {
	over := func(local time.Time) bool { return local.Format(time.DateOnly) > t.EndsOn }
	// Looking a zone up is slow, and none is a day ahead of UTC.
	return t.State != Live || (t.EndsOn != "" && over(now.UTC().AddDate(0, 0, 1)) && over(now.In(t.Zone())))
}

// Zone falls back on UTC, for a zone that plain SQL wrote.
func (t Term) Zone() *time.Location {
	zone, _ := Zone(t.TimeZone)
	return cmp.Or(zone, time.UTC)
}

// ErrArchived refuses a change in a term that is not live.
func ErrArchived(termID string) *Refusal {
	return Refuse(TermArchived, "Term %s is archived, and takes no change", termID)
}

// Archive is all that the ledger keeps of an archived term's courses, so that it can say why it refuses them.
type Archive struct {
	TermID    string
	CourseIDs []string
}

// Check returns an InvalidError for the first field that is out of bounds.
func (t Term) Check() error {
	if _, err := Zone(t.TimeZone); err != nil {
		return err
	}
	if t.OpensAt != nil && t.ClosesAt != nil && !t.ClosesAt.After(*t.OpensAt) {
		return Invalid("closesAt", "must be after opensAt")
	}
	if err := cmp.Or(checkDate("startsOn", t.StartsOn), checkDate("endsOn", t.EndsOn)); err != nil {
		return err
	}
	if t.EndsOn != "" && t.EndsOn < t.StartsOn {
		return Invalid("endsOn", "must not be before startsOn")
	}
	return cmp.Or(CheckID("termId", t.ID), CheckLine("name", t.Name, maxTermName), checkCreditCap(t.MaxCredits), checkOfferHours(t.OfferHours),
		checkMoment("opensAt", t.OpensAt), checkMoment("closesAt", t.ClosesAt), checkMoment("dropDeadline", t.DropDeadline))
}

// Equal reports whether two terms have the same content.
func (t Term) Equal(o Term) bool {
	return t.ID == o.ID && t.TimeZone == o.TimeZone && equalOptional(t.MaxCredits, o.MaxCredits) && equalOptional(t.OfferHours, o.OfferHours) &&
		t.Name == o.Name && t.StartsOn == o.StartsOn && t.EndsOn == o.EndsOn && t.State == o.State && t.DrawID == o.DrawID &&
		equalTime(t.OpensAt, o.OpensAt) && equalTime(t.ClosesAt, o.ClosesAt) && equalTime(t.DropDeadline, o.DropDeadline)
}

// Zone looks up an IANA time zone.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return nil, Invalid("timeZone", "must be an IANA zone such as America/New_York")
	}
	return zone, nil
}

// Standing is what holds for one student in one term. Its opening time and credit cap replace
// the term's.
type Standing struct {
	TermID     string     `json:"termId"`
	UserID     string     `json:"userId"`
	OpensAt    *time.Time `json:"opensAt,omitempty"`
	MaxCredits *float64   `json:"maxCredits,omitempty"`
	// Hold is the reason why the student may not add courses, or empty.
	Hold string `json:"hold,omitempty"`
}

// StandingID joins a term and a student into one id, with a character that neither may contain.
func StandingID(termID, userID string) string { return termID + "\x1f" + userID }

// ID is the standing's StandingID.
func (s Standing) ID() string { return StandingID(s.TermID, s.UserID) }

// Equal reports whether two standings have the same content.
func (s Standing) Equal(o Standing) bool {
	return s.TermID == o.TermID && s.UserID == o.UserID && s.Hold == o.Hold &&
		equalTime(s.OpensAt, o.OpensAt) && equalOptional(s.MaxCredits, o.MaxCredits)
}

// StandingEdit names a student and the fields to give their standing. A nil field is left as it
// is, and a pointer to nil clears it.
type StandingEdit struct {
	// Row is the edit's row in an imported file, or 0.
	Row        int
	UserID     string
	OpensAt    **time.Time
	MaxCredits **float64
	Hold       *string
}

// Apply returns the edited standing. A nil standing is one that does not exist yet.
func (e StandingEdit) Apply(termID string, old *Standing) (Standing, error) {
	s := Standing{TermID: termID, UserID: e.UserID}
	set(&s, old)
	set(&s.OpensAt, e.OpensAt)
	set(&s.MaxCredits, e.MaxCredits)
	set(&s.Hold, e.Hold)
	s.OpensAt = Moment(s.OpensAt)
	return s, cmp.Or(CheckUserID("userId", s.UserID), checkMoment("opensAt", s.OpensAt), checkCreditCap(s.MaxCredits),
		CheckLine("hold", s.Hold, maxReason))
}

// Moment is an optional time as it is stored: to the millisecond, which is all that the ledger keeps, and
// in UTC, since Postgres refuses some offsets that RFC 3339 allows.
func Moment(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC().Truncate(time.Millisecond))
}

// checkMoment keeps to the years that both JSON and Postgres can write.
func checkMoment(field string, t *time.Time) error {
	if t != nil && (t.UTC().Year() < 1 || t.UTC().Year() > 9999) {
		return Invalid(field, "must be within the years 1 to 9999, in UTC")
	}
	return nil
}

// checkDate leaves out the year 0, which Postgres lacks.
func checkDate(field, date string) error {
	if date != "" && (!spelled(time.DateOnly, date) || date < "0001") {
		return Invalid(field, "must be a date such as 2027-01-25")
	}
	return nil
}

func checkCreditCap(credits *float64) error {
	if credits == nil {
		return nil
	}
	return checkCredits("maxCredits", *credits)
}

func equalTime(a, b *time.Time) bool {
	return a == b || (a != nil && b != nil && a.Equal(*b))
}
