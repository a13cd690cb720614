package api

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/activities"
	"registrar/internal/access"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

func (s *Server) privacyRoutes(api huma.API) {
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}}
	handle(api, route{
		id: "exportPerson", at: "GET /users/{userId}/export", tag: "Users", access: access.Owner, timeout: 30 * time.Second,
		summary: "Export all that is held about a person",
		doc: "It has exportedAt, user, and a list for each kind of record, such as enrollments, holds and notifications. auditTrail has the entries " +
			"about them, and actions says what they did, but not to whom. It is a copy for people to read, so its fields may change. " +
			"An export by someone else is audited.",
		responses: map[string]*huma.Response{"200": {Description: "A JSON file", Content: map[string]*huma.MediaType{"application/json": file}}},
	}, s.exportPerson)
	handle(api, route{
		id: "eraseUser", at: "POST /admin/users/{userId}/erase", tag: "Users", status: http.StatusAccepted, errors: []int{http.StatusConflict},
		summary: "Erase a user's name and email",
		doc: "The user is removed for good, and their waits end. Their id, enrollments and grades stay, and so every count. Nobody may erase themselves. " +
			"It is safe to repeat. The workflow's result has userId and seatsKept.",
	}, s.eraseUser)
}

type erasureRequest struct {
	ReleaseSeats bool `json:"releaseSeats,omitempty" doc:"Also drop their courses in the terms that are not over."`
}

func (s *Server) eraseUser(ctx context.Context, in *struct {
	UserPath
	Body *erasureRequest
},
) (*reply[startedWorkflow], error) {
	if err := s.Catalog.CheckErase(ctx, actor(ctx), in.UserID); err != nil {
		return nil, err
	}
	return s.started(s.Temporal.StartErasure(ctx, activities.EraseJob{
		UserID: in.UserID, ReleaseSeats: in.Body != nil && in.Body.ReleaseSeats, Actor: jobActor(ctx), AuditTopics: s.AuditTopics,
	}))
}

func (s *Server) exportPerson(ctx context.Context, in *UserPath) (*huma.StreamResponse, error) {
	user, err := s.Postgres.User(ctx, in.UserID)
	if err != nil {
		return nil, err
	}
	sections, err := s.Postgres.HeldAbout(ctx, in.UserID)
	if err == nil && actor(ctx).ID != in.UserID {
		err = s.Postgres.Transact(ctx, func(tx postgres.Tx) error {
			return tx.Journal(ctx, event.New(event.UserExported, actor(ctx), in.UserID, nil, nil))
		})
	}
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		_, w := humachi.Unwrap(hc)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Disposition", `attachment; filename="personal-data.json"`)
		w.Header().Set("Cache-Control", "no-store")
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(10 * time.Minute))
		if err := s.writePerson(hc.Context(), personFile{bufio.NewWriter(w)}, user, sections); err != nil {
			slog.WarnContext(hc.Context(), "an export broke off", "export", "person", "error", err)
			panic(http.ErrAbortHandler) // So that the client can't take part of the file for all of it.
		}
	}}, err
}

// personFile writes a JSON object a part at a time, since an admin's actions may be millions. Its errors stick.
type personFile struct{ *bufio.Writer }

func (f personFile) put(before, indent string, value any) error {
	encoded, err := json.MarshalIndent(value, indent, "  ")
	_, _ = f.WriteString(before)
	_, failure := f.Write(encoded)
	return cmp.Or(err, failure)
}

type ownAction struct {
	Action     string    `json:"action"`
	EntityType string    `json:"entityType"`
	ActorName  string    `json:"actorName"`
	ActorRole  string    `json:"actorRole"`
	OccurredAt time.Time `json:"occurredAt"`
}

func (s *Server) writePerson(ctx context.Context, f personFile, user postgres.User, sections []postgres.Section) error {
	err := cmp.Or(f.put("{\n  \"exportedAt\": ", "  ", time.Now().UTC()), f.put(",\n  \"user\": ", "  ", userOf(user)))
	for _, section := range sections {
		err = cmp.Or(err, f.put(",\n  \""+section.Name+"\": ", "  ", section.Rows))
	}
	audited := func(name string, filter postgres.AuditFilter, show func(event.Received) any) error {
		_, _ = f.WriteString(",\n  \"" + name + "\": [")
		defer func() { _, _ = f.WriteString("\n  ]") }()
		before := "\n    "
		return s.Postgres.EachAudited(ctx, filter, func(entries []event.Received) (err error) {
			for _, entry := range entries {
				err, before = cmp.Or(err, f.put(before, "    ", show(entry))), ",\n    "
			}
			return err
		})
	}
	err = cmp.Or(err,
		audited("auditTrail", postgres.AuditFilter{UserID: user.ID}, func(e event.Received) any {
			if e.ActorID != user.ID {
				e.ActorName = "" // That is another person's.
			}
			return auditEntryOf(e)
		}),
		audited("actions", postgres.AuditFilter{ActorID: user.ID}, func(e event.Received) any {
			return ownAction{e.Action, e.EntityType, e.ActorName, e.ActorRole, e.OccurredAt}
		}))
	if err != nil {
		return err
	}
	_, _ = f.WriteString("\n}\n")
	return f.Flush()
}
