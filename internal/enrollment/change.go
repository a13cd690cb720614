package enrollment

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"time"
)

// Status is the state of a pair.
type Status string

// The states of a pair.
const (
	Confirmed  Status = "CONFIRMED"
	Waitlisted Status = "WAITLISTED"
	// Offered is a seat that is held for a waiting student, until they accept it or a deadline passes.
	Offered   Status = "OFFERED"
	Cancelled Status = "CANCELLED"
)

// Seated reports whether a pair with the status counts against the capacity.
func (s Status) Seated() bool { return s == Confirmed || s == Offered }

// Waits reports whether the student still hopes for the course.
func (s Status) Waits() bool { return s == Waitlisted || s == Offered }

// Pair is one student in one course.
type Pair struct {
	CourseID string
	UserID   string
}

// Stamp orders a pair's changes, so that the log may reorder and repeat them freely.
type Stamp struct {
	Epoch int64 `json:"epoch"`
	Seq   int64 `json:"seq"`
}

// Compare orders stamps, oldest first.
func (s Stamp) Compare(o Stamp) int {
	return cmp.Or(cmp.Compare(s.Epoch, o.Epoch), cmp.Compare(s.Seq, o.Seq))
}

// After reports whether s is newer than o.
func (s Stamp) After(o Stamp) bool { return s.Compare(o) > 0 }

const epochBits, seqBits = 20, 33

// Rank is the stamp as one number that a Redis score holds exactly.
func (s Stamp) Rank() int64 { return s.Epoch<<seqBits | s.Seq }

// StampOf is the inverse of Rank.
func StampOf(rank int64) Stamp { return Stamp{rank >> seqBits, rank & (1<<seqBits - 1)} }

// Cause says what brought a change about.
type Cause string

// The causes of a change.
const (
	ByStudent     Cause = "STUDENT"
	ByStaff       Cause = "STAFF"
	ByPromotion   Cause = "PROMOTION"
	ByUserRemoval Cause = "USER_REMOVAL"
	ByReplay      Cause = "REPLAY"
	ByImport      Cause = "IMPORT"
	ByDraw        Cause = "DRAW"
	ByExpiry      Cause = "EXPIRY"
)

// Waiver names a rule that a change was allowed to break.
type Waiver string

// The waivers.
const (
	WaiveWindow        Waiver = "WINDOW"
	WaiveHold          Waiver = "HOLD"
	WaiveCreditLimit   Waiver = "CREDIT_LIMIT"
	WaiveTimeConflict  Waiver = "TIME_CONFLICT"
	WaiveDropDeadline  Waiver = "DROP_DEADLINE"
	WaiveWaitlistOrder Waiver = "WAITLIST_ORDER"
	WaivePrerequisite  Waiver = "PREREQUISITE"
	WaiveRestriction   Waiver = "RESTRICTION"
	WaiveConsent       Waiver = "CONSENT"
	WaiveReserve       Waiver = "RESERVE"
	WaiveCapacity      Waiver = "CAPACITY"
	// WaiveOpening is the start of the window alone, and WaiveDraw the mark of a draw on its term.
	WaiveOpening Waiver = "OPENING"
	WaiveDraw    Waiver = "DRAW"
	// WaiveArchive is for the workflow that archives a term, which ends its waitlists.
	WaiveArchive Waiver = "ARCHIVE"
)

// Format numbers what this program stores and can read: its changes, and the schema and ledger that go with them.
const Format = 2

// MaxMoves bounds a change, and so a record and the locks that it takes.
const MaxMoves = 32

// Change moves some pairs of one student, all together or not at all.
type Change struct {
	// Version is the format that the change was made in.
	Version int
	Stamp   Stamp
	Time    time.Time
	UserID  string
	Moves   []Move
	Cause   Cause
	Actor   Actor
	Reason  string
	Waivers []Waiver
	// Key is a digest of the actor's idempotency key, and Fingerprint one of the request it came with.
	Key         string
	Fingerprint string
	// Outcomes is what a checkout was told, as rules.Brief gives it, for a retry after a rebuild.
	Outcomes string
	// DeadLetterID is set on a replay.
	DeadLetterID int64
}

// Move is what a change does to one pair.
type Move struct {
	CourseID string `json:"courseId"`
	Status   Status `json:"status"`
	// Replaces is the course given up for this one: by another move if Status is Confirmed, else once the wait is over.
	Replaces string `json:"replaces,omitempty"`
	// Restates means that an earlier change gave the pair this status. Changes overtake each other, so one
	// whose other moves depend on the pair has to bring it along.
	Restates bool   `json:"restates,omitempty"`
	TermID   string `json:"termId,omitempty"`
	// Credits is what the student chose, or 0 for the course's own.
	Credits float64 `json:"credits,omitempty"`
	// CreditsBefore is set on a move that restates a seat to change its credits.
	CreditsBefore *float64 `json:"creditsBefore,omitempty"`
	// With lists the other courses that a waiting student takes along with this one.
	With []string `json:"with,omitempty"`
	// OfferExpiresAt is set if Status is Offered.
	OfferExpiresAt *time.Time `json:"offerExpiresAt,omitempty"`
	Seat
	// Permits lists the ids of those that the move needed.
	Permits []string `json:"permits,omitempty"`
}

// Repeats reports whether the move only brings a pair along, and so is news to nobody.
func (m Move) Repeats() bool { return m.Restates && m.CreditsBefore == nil }

// Pair returns the pair of one of the change's moves.
func (c *Change) Pair(m Move) Pair { return Pair{m.CourseID, c.UserID} }

// Check returns an InvalidError unless the change is one that the ledger could have made.
func (c *Change) Check() error {
	if err := CheckUserID("userId", c.UserID); err != nil {
		return err
	}
	switch {
	case c.Stamp.Epoch <= 0 || c.Stamp.Seq <= 0 || c.Stamp.Epoch>>epochBits != 0 || c.Stamp.Seq>>seqBits != 0:
		return Invalid("stamp", "is missing, so the ledger did not write this record")
	case c.Time.Unix() <= 0:
		return Invalid("timestamp", "is missing")
	case c.Time.Year() > 9999:
		return Invalid("timestamp", "is past the year 9999")
	case len(c.Actor.ID) > maxUserID:
		return Invalid("actor.id", "must be at most %d bytes", maxUserID)
	case len(c.Moves) == 0 || len(c.Moves) > MaxMoves:
		return Invalid("moves", "must be from 1 to %d", MaxMoves)
	}
	for i, move := range c.Moves {
		if err := move.Check(); err != nil {
			return err
		}
		if slices.ContainsFunc(c.Moves[:i], func(m Move) bool { return m.CourseID == move.CourseID }) {
			return Invalid("moves", "must name each course once")
		}
	}
	return nil
}

// Check returns an InvalidError unless the move has a status and proper ids.
func (m Move) Check() error {
	if err := cmp.Or(CheckID("courseId", m.CourseID), checkCredits("credits", m.Credits), CheckLine("termId", m.TermID, maxID)); err != nil {
		return err
	}
	if err := cmp.Or(CheckLine("reserve", m.Reserve, maxID), CheckLine("overCapacityBy", m.OverCapacityBy, maxUserID)); err != nil {
		return err
	}
	if len(m.With) > MaxWith {
		return Invalid("with", "must be at most %d courses", MaxWith)
	}
	for i, id := range m.With {
		if err := CheckID("with", id); err != nil {
			return err
		}
		if id == m.CourseID || id == m.Replaces || slices.Contains(m.With[:i], id) {
			return Invalid("with", "must not repeat %s", id)
		}
	}
	switch {
	case m.Status != Confirmed && !m.Status.Waits() && m.Status != Cancelled:
		return Invalid("status", "must be %s, %s, %s or %s", Confirmed, Waitlisted, Offered, Cancelled)
	case (m.Status == Offered) != (m.OfferExpiresAt != nil) || checkMoment("", m.OfferExpiresAt) != nil:
		return Invalid("offerExpiresAt", "must be a time if the status is %s, and absent otherwise", Offered)
	case m.Replaces == m.CourseID:
		return Invalid("replaces", "must differ from courseId")
	case m.Replaces != "":
		return CheckID("replaces", m.Replaces)
	}
	return nil
}

// EventID derives the id of the event for the change's nth move. Every copy of a change so gets the
// same ids, and they are version 7 UUIDs, which sort by time and keep an index on them compact.
func (c *Change) EventID(nth int) string {
	var id [16]byte
	// Format 1 had two moves at most, and gave them the last bit. Its events keep their ids.
	binary.BigEndian.PutUint64(id[:8], uint64(c.Time.UnixMilli())<<16|0x7000|uint64(nth>>1))
	binary.BigEndian.PutUint64(id[8:], 1<<63|uint64(c.Stamp.Rank())<<1|uint64(nth&1))
	h := hex.EncodeToString(id[:])
	return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
}
