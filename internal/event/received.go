package event

import (
	"bytes"
	"cmp"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/goccy/go-json"
	"github.com/google/uuid"
)

// Delivery is a record as a consumer gets it.
type Delivery struct {
	// Topic is the name without the prefix.
	Topic     string
	Partition int32
	Offset    int64
	Key       []byte
	Value     []byte
	Timestamp time.Time
}

// ProducedAt is the record's timestamp, or the start of 1970 if its producer made up an impossible one.
func (d Delivery) ProducedAt() time.Time {
	if !plausible(d.Timestamp) {
		return time.Unix(0, 0).UTC()
	}
	return d.Timestamp.UTC()
}

// plausible reports whether both Postgres and JSON can hold a time.
func plausible(t time.Time) bool { return t.Unix() >= 0 && t.UTC().Year() <= 9999 }

// Received is an event from any producer, in either shape. What it left out is empty.
type Received struct {
	ID         string
	Topic      string
	OccurredAt time.Time
	Producer   string
	Action     string
	EntityType string
	EntityID   string
	TermID     string
	ActorID    string
	ActorRole  string
	ActorName  string
	// Before and After are JSON.
	Before     string
	After      string
	Reason     string
	Superseded bool
}

// facts are at the top of the flat shape, and in the payload of the envelope.
type facts struct {
	Action     string          `json:"action"`
	EntityType string          `json:"entityType"`
	EntityID   loose           `json:"entityId"`
	TermID     loose           `json:"termId"`
	ActorID    loose           `json:"actorId"`
	ActorRole  string          `json:"actorRole"`
	ActorName  string          `json:"actorName"`
	Before     json.RawMessage `json:"beforeState"`
	After      json.RawMessage `json:"afterState"`
	Reason     loose           `json:"reason"`
	Superseded loose           `json:"superseded"`
}

// loose is a field to which another system may give any type. What is no string is kept as its JSON.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	switch {
	case string(data) == "null":
	case data[0] != '"':
		*l = loose(data)
	case bytes.IndexByte(data, '\\') < 0:
		*l = loose(data[1 : len(data)-1])
	default:
		return stdjson.Unmarshal(data, (*string)(l))
	}
	return nil
}

// maxIndexedBytes bounds the fields that the audit trail is searched by, which an index has to hold.
const maxIndexedBytes = 500

// Decode reads a record by its shape, and ignores the fields that it does not know.
func (d Delivery) Decode() (Received, error) {
	// The fast decoder skips what it does not need without checking it.
	if !utf8.Valid(d.Value) || !stdjson.Valid(d.Value) {
		return Received{}, errors.New("the record is not JSON in UTF-8")
	}
	var m struct {
		ID         loose           `json:"eventId"`
		Type       loose           `json:"eventType"`
		OccurredAt loose           `json:"occurredAt"`
		Producer   loose           `json:"producer"`
		Payload    json.RawMessage `json:"payload"`
		facts
	}
	err := json.Unmarshal(d.Value, &m)
	if err == nil && m.Action == "" && bytes.HasPrefix(m.Payload, []byte("{")) {
		err = json.Unmarshal(m.Payload, &m.facts)
	}
	if err != nil {
		return Received{}, fmt.Errorf("the record is not an event: %w", err)
	}
	if m.Before == nil && m.After == nil {
		m.After = m.Payload // One in a shape of its producer's own.
	}
	e := Received{
		ID: text(m.ID), Topic: d.Topic, Producer: text(m.Producer), Action: text(cmp.Or(m.Action, string(m.Type))),
		EntityType: text(m.EntityType), EntityID: text(m.EntityID),
		ActorID: text(m.ActorID), ActorRole: text(m.ActorRole), ActorName: text(m.ActorName),
		Before: state(m.Before), After: state(m.After), Reason: text(m.Reason), Superseded: m.Superseded == "true",
	}
	// Another system may mean anything by the field, which is no reason to lose its event.
	if term := text(m.TermID); len(term) <= maxIndexedBytes {
		e.TermID = term
	}
	if e.ID == "" {
		// The same whenever the record is read again, and different for another with the same bytes.
		e.ID = uuid.NewSHA1(uuid.NameSpaceOID, fmt.Appendf(nil, "%s %d %d %s", d.Topic, d.Partition, d.Offset, d.Value)).String()
	}
	if e.EntityID == "" && utf8.Valid(d.Key) {
		e.EntityID = text(string(d.Key))
	}
	if e.OccurredAt, err = time.Parse(time.RFC3339, string(m.OccurredAt)); err != nil || !plausible(e.OccurredAt) {
		e.OccurredAt = d.ProducedAt()
	}
	return e, e.check()
}

func (e *Received) check() error {
	if e.Action == "" {
		return errors.New("the record has neither an action nor an eventType")
	}
	if max(len(e.ID), len(e.Action), len(e.EntityType), len(e.EntityID), len(e.ActorID)) > maxIndexedBytes {
		return fmt.Errorf("eventId, action, entityType, entityId and actorId must each be at most %d bytes", maxIndexedBytes)
	}
	return nil
}

// text replaces the one character that Postgres can't store.
func text[T ~string](s T) string { return strings.ReplaceAll(string(s), "\x00", "\uFFFD") }

// state returns a state as JSON. The flat shape wraps it in a string.
func state(raw []byte) string {
	var inner string
	if bytes.HasPrefix(raw, []byte(`"`)) && stdjson.Unmarshal(raw, &inner) == nil && stdjson.Valid([]byte(inner)) {
		raw = []byte(inner)
	}
	if string(raw) == "null" {
		return ""
	}
	return string(raw)
}

// PeekType returns the eventType of a record that starts as Encode would start it, and otherwise nil.
func PeekType(record []byte) []byte {
	const start, uuidLength = `{"eventId":"`, 36
	if len(record) < len(start)+uuidLength || string(record[:len(start)]) != start {
		return nil
	}
	rest, found := bytes.CutPrefix(record[len(start)+uuidLength:], []byte(`","eventType":"`))
	if end := bytes.IndexByte(rest, '"'); found && end > 0 {
		return rest[:end]
	}
	return nil
}
