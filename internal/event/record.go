package event

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/goccy/go-json"

	"registrar/internal/enrollment"
)

// Record is a change with its bytes. They are encoded once, and then go through the ledger, the log and
// the journal as they are.
type Record struct {
	*enrollment.Change
	Bytes []byte
}

// wireChange is a record's JSON. Its first move is repeated at the top, which is all that format 1 had.
type wireChange struct {
	Stamp        *enrollment.Stamp   `json:"stamp,omitempty"`
	Version      int                 `json:"version"`
	UserID       string              `json:"userId"`
	CourseID     string              `json:"courseId"`
	Status       enrollment.Status   `json:"status"`
	Replaces     string              `json:"replaces,omitempty"`
	Time         time.Time           `json:"timestamp"`
	Cause        enrollment.Cause    `json:"cause"`
	Actor        *enrollment.Actor   `json:"actor,omitempty"`
	Reason       string              `json:"reason,omitempty"`
	Key          string              `json:"key,omitempty"`
	Fingerprint  string              `json:"fingerprint,omitempty"`
	Waivers      []enrollment.Waiver `json:"waivers,omitempty"`
	Outcomes     string              `json:"outcomes,omitempty"`
	DeadLetterID int64               `json:"deadLetterId,omitempty"`
	Moves        []enrollment.Move   `json:"moves"`
}

// Draft encodes a change that has no stamp yet.
func Draft(c *enrollment.Change) Record {
	first := c.Moves[0]
	w := wireChange{
		Version: c.Version, UserID: c.UserID, CourseID: first.CourseID, Status: first.Status, Replaces: first.Replaces,
		Time: c.Time, Cause: c.Cause, Reason: c.Reason, Key: c.Key, Fingerprint: c.Fingerprint, Waivers: c.Waivers,
		DeadLetterID: c.DeadLetterID, Moves: c.Moves, Outcomes: c.Outcomes,
	}
	if c.Actor.ID != "" {
		w.Actor = &c.Actor
	}
	return Record{c, Encode(&w)}
}

// Stamped gives a draft its stamp, and the id that follows from that.
func (r Record) Stamped(stamp enrollment.Stamp) Record {
	r.Stamp = stamp
	b := append(make([]byte, 0, len(r.Bytes)+100), `{"eventId":"`...)
	b = append(append(b, r.EventID(0)...), `","stamp":{"epoch":`...)
	b = append(strconv.AppendInt(b, stamp.Epoch, 10), `,"seq":`...)
	b = append(strconv.AppendInt(b, stamp.Seq, 10), `},`...)
	return Record{r.Change, append(b, r.Bytes[1:]...)}
}

// RecordOf encodes a change that has a stamp.
func RecordOf(c *enrollment.Change) Record { return Draft(c).Stamped(c.Stamp) }

// VersionError is a record in a format that this program does not know.
type VersionError struct{ Version int }

func (e *VersionError) Error() string {
	return fmt.Sprintf("the record is of version %d, and this program reads versions 1 to %d", e.Version, enrollment.Format)
}

// known takes 0 too: format 1 named no version.
func known(version int) bool { return 0 <= version && version <= enrollment.Format }

// maxBrackets bounds a record's depth. Decoders give up at 10,000 levels, and the journal adds two.
// A change has fewer, even if its ids and texts are nothing but brackets.
const maxBrackets = 9000

// DecodeChange reads a record of the log. With an *enrollment.InvalidError it still returns what the
// record says, since one that someone else wrote may name a user and a course.
func DecodeChange(record []byte) (*enrollment.Change, error) {
	// The fast decoder skips what it does not need without checking it, and the journal takes these very bytes.
	if !stdjson.Valid(record) {
		return nil, errors.New("the record is not JSON")
	}
	if bytes.Count(record, []byte("["))+bytes.Count(record, []byte("{")) > maxBrackets {
		return nil, errors.New("the record has too many lists and objects")
	}
	var w wireChange
	err := json.Unmarshal(record, &w)
	if err != nil { // A later version may give a field another type.
		var head struct{ Version int }
		_ = stdjson.Unmarshal(record, &head)
		w.Version = head.Version
	}
	if !known(w.Version) {
		return nil, &VersionError{w.Version}
	}
	if err != nil {
		return nil, fmt.Errorf("the record is not a change in JSON: %w", err)
	}
	change := w.change()
	return change, change.Check()
}

// DecodeDraft reads what Draft wrote, and stamps it.
func DecodeDraft(draft []byte, stamp enrollment.Stamp) (Record, error) {
	// As in DecodeChange: these very bytes go on to the log.
	if !bytes.HasPrefix(draft, []byte("{")) || !stdjson.Valid(draft) {
		return Record{}, errors.New("the draft is not a JSON object")
	}
	var w wireChange
	if err := json.Unmarshal(draft, &w); err != nil {
		return Record{}, err
	}
	record := Record{w.change(), draft}.Stamped(stamp)
	return record, record.Check()
}

func (w *wireChange) change() *enrollment.Change {
	c := &enrollment.Change{
		Version: cmp.Or(w.Version, 1), UserID: w.UserID, Moves: w.Moves, Cause: w.Cause, Reason: w.Reason, Waivers: w.Waivers,
		Key: w.Key, Fingerprint: w.Fingerprint, DeadLetterID: w.DeadLetterID, Outcomes: w.Outcomes,
		Time: w.Time.UTC(), // JSON can read a zone such as +24:00 that it can't write.
	}
	for _, move := range c.Moves {
		if move.OfferExpiresAt != nil {
			*move.OfferExpiresAt = move.OfferExpiresAt.UTC()
		}
	}
	if w.Stamp != nil {
		c.Stamp = *w.Stamp
	}
	if w.Actor != nil {
		c.Actor = *w.Actor
	}
	if c.Version == 1 {
		c.Moves = []enrollment.Move{{CourseID: w.CourseID, Status: w.Status, Replaces: w.Replaces}}
		if w.Status == enrollment.Confirmed && w.Replaces != "" {
			c.Moves = append(c.Moves, enrollment.Move{CourseID: w.Replaces, Status: enrollment.Cancelled})
		}
	}
	return c
}
