package api

import (
	"context"
	"encoding/json"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/audit"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

func (s *Server) auditRoutes(api huma.API) {
	handle(api, route{id: "searchAudit", at: "GET /admin/audit", tag: "Audit", summary: "Search the audit trail, newest first"}, s.searchAudit)
	handle(api, exporting("exportAudit", "GET /admin/export/audit", "Export the audit trail, newest first"), s.exportAudit)
}

// AuditFilter narrows the audit trail.
type AuditFilter struct {
	EntityID   string    `query:"entityId" maxLength:"500" doc:"For an enrollment, courseId:userId."`
	EntityType string    `query:"entityType" maxLength:"500" doc:"Such as Enrollment, Course or User."`
	Action     string    `query:"action" maxLength:"500" doc:"Such as ENROLL or UPDATE_COURSE."`
	ActorID    string    `query:"actorId" maxLength:"500"`
	UserID     string    `query:"userId" maxLength:"255" doc:"Everything about a user: their record, standings, enrollments and dead letters."`
	CourseID   string    `query:"courseId" maxLength:"50" doc:"Everything about a course: its record, enrollments and dead letters."`
	TermID     string    `query:"termId" maxLength:"50" doc:"Everything in a term: its record, courses, pools, standings, enrollments, imports and dead letters."`
	From       time.Time `query:"from" doc:"Entries at or after this moment."`
	To         time.Time `query:"to" doc:"Entries before this moment."`
}

type auditEntry struct {
	EventID     string    `json:"eventId"`
	Action      string    `json:"action" example:"STAFF_ENROLL"`
	ActorID     *string   `json:"actorId" doc:"Null for the system, as are the actor's role and name."`
	ActorRole   *string   `json:"actorRole"`
	ActorName   *string   `json:"actorName" doc:"As it was at the time."`
	EntityType  string    `json:"entityType" example:"Enrollment"`
	EntityID    string    `json:"entityId" example:"COMPSCI-50:STU-00001"`
	TermID      string    `json:"termId,omitempty"`
	BeforeState any       `json:"beforeState" doc:"Null if the entity did not exist."`
	AfterState  any       `json:"afterState"`
	Reason      string    `json:"reason,omitempty"`
	Superseded  bool      `json:"superseded,omitempty" doc:"The change was accepted, but a newer one reached Postgres first."`
	Producer    string    `json:"producer,omitempty" example:"registrar"`
	OccurredAt  time.Time `json:"occurredAt"`
}

func auditEntryOf(e event.Received) auditEntry {
	orNull := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	state := func(encoded string) any {
		if encoded == "" {
			return nil
		}
		return json.RawMessage(encoded)
	}
	return auditEntry{
		EventID: e.ID, Action: e.Action, ActorID: orNull(e.ActorID), ActorRole: orNull(e.ActorRole), ActorName: orNull(e.ActorName),
		EntityType: e.EntityType, EntityID: e.EntityID, BeforeState: state(e.Before), AfterState: state(e.After),
		Reason: e.Reason, Superseded: e.Superseded, Producer: e.Producer, OccurredAt: e.OccurredAt, TermID: e.TermID,
	}
}

func (s *Server) searchAudit(ctx context.Context, in *struct {
	AuditFilter
	Paging
},
) (*reply[Page[auditEntry]], error) {
	entries, total, err := s.Postgres.FindAudit(ctx, postgres.AuditFilter(in.AuditFilter), in.page())
	return replyWith(pageOf(in.Paging, entries, total, auditEntryOf), err)
}

func (s *Server) exportAudit(_ context.Context, in *AuditFilter) (*huma.StreamResponse, error) {
	return streamCSV("audit", audit.Header, func(ctx context.Context, write func(...string) error) error {
		return s.Postgres.EachAudited(ctx, postgres.AuditFilter(*in), func(entries []event.Received) error {
			for _, entry := range entries {
				if err := write(audit.Cells(entry)...); err != nil {
					return err
				}
			}
			return nil
		})
	}), nil
}
