package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/postgres"
)

func (s *Server) feedRoute(api huma.API) {
	handle(api, route{
		id: "listEvents", at: "GET /admin/events", tag: "Audit", summary: "Read the domain events, oldest first", errors: []int{http.StatusGone},
		doc: "Keep `next`, and send it as `after`: no event is then missed or repeated. An empty page means that there is nothing new yet.",
	}, s.listEvents)
}

type eventPage struct {
	Events []domainEvent `json:"events"`
	Next   string        `json:"next" doc:"The cursor to go on from. An empty page has one too." example:"1042-9f3a61c0"`
}

// domainEvent is the envelope of the Kafka topics.
type domainEvent struct {
	EventID    string       `json:"eventId"`
	EventType  string       `json:"eventType" example:"enrollment.confirmed"`
	OccurredAt time.Time    `json:"occurredAt"`
	Producer   string       `json:"producer" example:"registrar"`
	Payload    eventPayload `json:"payload"`
}

type eventPayload struct {
	ActorID     *string `json:"actorId" doc:"Null for the system, as are the actor's role and name."`
	ActorRole   *string `json:"actorRole"`
	ActorName   *string `json:"actorName"`
	Action      string  `json:"action" example:"ENROLL"`
	EntityType  string  `json:"entityType" example:"Enrollment"`
	EntityID    string  `json:"entityId" example:"COMPSCI-50:STU-00001"`
	TermID      string  `json:"termId,omitempty"`
	BeforeState any     `json:"beforeState" doc:"Null if the entity did not exist."`
	AfterState  any     `json:"afterState"`
	Reason      string  `json:"reason,omitempty"`
	Superseded  bool    `json:"superseded,omitempty" doc:"A newer change reached Postgres first, so afterState never held."`
}

func domainEventOf(e postgres.FeedEvent) domainEvent {
	a := auditEntryOf(e.Received)
	return domainEvent{e.ID, e.Type, e.OccurredAt, e.Producer, eventPayload{
		a.ActorID, a.ActorRole, a.ActorName, a.Action, a.EntityType, a.EntityID, a.TermID, a.BeforeState, a.AfterState, a.Reason, a.Superseded,
	}}
}

func (s *Server) listEvents(ctx context.Context, in *struct {
	After string `query:"after" maxLength:"50" doc:"The next of the page before. Left out, the feed starts with its oldest event."`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
},
) (*reply[eventPage], error) {
	events, next, err := s.Postgres.Feed(ctx, in.After, in.Limit)
	return replyWith(eventPage{convert(events, domainEventOf), next}, err)
}
