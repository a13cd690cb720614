package enrollment

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"time"
)

// Status is the state of a pair.
type Status string

// The states of a pair.
const (
	Confirmed  Status = "CONFIRMED"
	Waitlisted Status = "WAITLISTED"
	Cancelled  Status = "CANCELLED"
)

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
)

// Change moves a pair to a status. Its JSON form is the log's record.
type Change struct {
	EventID  string    `json:"eventId"`
	UserID   string    `json:"userId"`
	CourseID string    `json:"courseId"`
	Status   Status    `json:"status"`
	Stamp    Stamp     `json:"stamp"`
	Time     time.Time `json:"timestamp"`
	Cause    Cause     `json:"cause"`
	Actor    Actor     `json:"actor,omitzero"`
	Reason   string    `json:"reason,omitempty"`
	// Replaces is the course given up for this one: now if Status is Confirmed, else at promotion.
	Replaces string `json:"replaces,omitempty"`
	// Key is a digest of the actor's idempotency key, and Fingerprint one of the request it came with.
	Key         string `json:"key,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	// DeadLetterID is set on a replay.
	DeadLetterID int64 `json:"deadLetterId,omitempty"`
}

// Move is what a change does to one pair.
type Move struct {
	Pair
	Status Status
}

// Moves returns the change's effect on each pair: two for a swap, otherwise one.
func (c *Change) Moves() []Move {
	own := Move{Pair{c.CourseID, c.UserID}, c.Status}
	if c.Status == Confirmed && c.Replaces != "" {
		return []Move{own, {Pair{c.Replaces, c.UserID}, Cancelled}}
	}
	return []Move{own}
}

// Check returns an InvalidError unless the change is one that the ledger could have made.
func (c *Change) Check() error {
	if err := cmp.Or(CheckID("userId", c.UserID), CheckID("courseId", c.CourseID)); err != nil {
		return err
	}
	switch {
	case c.Stamp.Epoch <= 0 || c.Stamp.Seq <= 0 || c.Stamp.Epoch>>epochBits != 0 || c.Stamp.Seq>>seqBits != 0:
		return Invalid("stamp", "is missing, so the ledger did not write this record")
	case c.Status != Confirmed && c.Status != Waitlisted && c.Status != Cancelled:
		return Invalid("status", "must be %s, %s or %s", Confirmed, Waitlisted, Cancelled)
	case c.Time.Unix() <= 0:
		return Invalid("timestamp", "is missing")
	case c.Time.Year() > 9999:
		return Invalid("timestamp", "is past the year 9999")
	case c.Replaces == c.CourseID:
		return Invalid("replaces", "must differ from courseId")
	case c.Replaces != "":
		return CheckID("replaces", c.Replaces)
	}
	return nil
}

// EventIDOf derives the id of the event for a change's nth move. Every copy of a change so gets the
// same ids, and they are version 7 UUIDs, which sort by time and keep an index on them compact.
func EventIDOf(at time.Time, stamp Stamp, move int) string {
	var id [16]byte
	binary.BigEndian.PutUint64(id[:8], uint64(at.UnixMilli())<<16|0x7000)
	binary.BigEndian.PutUint64(id[8:], 1<<63|uint64(stamp.Rank())<<1|uint64(move))
	h := hex.EncodeToString(id[:])
	return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
}
