// Package event holds what travels through Kafka and the journal: the log's records, the envelope of
// a domain event, and the events themselves.
package event

import (
	"cmp"
	"time"

	"github.com/goccy/go-json"
	"github.com/google/uuid"

	"registrar/internal/enrollment"
)

// Producer names this system in the envelope.
const Producer = "registrar"

// Event is the envelope on every domain topic.
type Event struct {
	ID         string    `json:"eventId"`
	Type       string    `json:"eventType"`
	OccurredAt time.Time `json:"occurredAt"`
	Producer   string    `json:"producer"`
	Payload    Payload   `json:"payload"`
}

// Payload says who did what to which entity. The actor's fields are null for the system.
type Payload struct {
	ActorID    *string          `json:"actorId"`
	ActorRole  *enrollment.Role `json:"actorRole"`
	ActorName  *string          `json:"actorName"`
	Action     string           `json:"action"`
	EntityType string           `json:"entityType"`
	EntityID   string           `json:"entityId"`
	TermID     string           `json:"termId,omitempty"`
	Before     any              `json:"beforeState"`
	After      any              `json:"afterState"`
	Reason     string           `json:"reason,omitempty"`
	// Superseded marks a change that a newer one had overtaken, so that After never took effect.
	Superseded bool `json:"superseded,omitempty"`
}

// New returns an event that happens now. A state is nil where the entity did not exist.
func New(kind Kind, actor enrollment.Actor, entityID string, before, after any) Event {
	return kind.at(uuid.Must(uuid.NewV7()).String(), time.Now().UTC(), actor, entityID, before, after)
}

func (k Kind) at(id string, when time.Time, actor enrollment.Actor, entityID string, before, after any) Event {
	payload := Payload{Action: k.Action, EntityType: k.EntityType, EntityID: entityID, Before: before, After: after}
	if payload.TermID = cmp.Or(termOf(after), termOf(before)); k.EntityType == TermSet.EntityType {
		payload.TermID = entityID
	}
	if actor.ID != "" {
		payload.ActorID, payload.ActorRole, payload.ActorName = &actor.ID, &actor.Role, &actor.Name
	}
	return Event{ID: id, Type: k.Type, OccurredAt: when, Producer: Producer, Payload: payload}
}

func termOf(state any) string {
	switch s := state.(type) {
	case *EnrollmentState:
		return s.TermID
	case EnrollmentState:
		return s.TermID
	case enrollment.Course:
		return s.TermID
	case *enrollment.Course:
		if s != nil {
			return s.TermID
		}
	case enrollment.Standing:
		return s.TermID
	case enrollment.Hold:
		return s.TermID
	case DeadLetterState:
		return s.TermID
	}
	return ""
}

// In returns the event with its term, for one whose states don't name it.
func (e Event) In(termID string) Event {
	e.Payload.TermID = termID
	return e
}

// Because returns the event with a reason.
func (e Event) Because(reason string) Event {
	e.Payload.Reason = reason
	return e
}

// Encode returns JSON for one of this package's types, or a list of them.
func Encode(v any) []byte {
	encoded, err := json.Marshal(v)
	if err != nil {
		panic(err) // None of them has a value that JSON lacks.
	}
	return encoded
}
