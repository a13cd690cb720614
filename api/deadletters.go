package api

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"registrar/activities"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

func (s *Server) deadLetterRoutes(api huma.API) {
	const tag = "Dead letters"
	handle(api, route{id: "listDeadLetters", at: "GET /admin/dlq", tag: tag, access: access.Operators, summary: "List the open dead letters, oldest first"}, s.listDeadLetters)
	handle(api, route{
		id: "replayDeadLetters", at: "POST /admin/dlq/replay", tag: tag, access: access.Operators, status: http.StatusAccepted, summary: "Replay dead letters",
		doc: "Starts a workflow. An entry that fails again stays, with a higher retry count.",
	}, s.replayDeadLetters)
	handle(api, route{
		id: "purgeDeadLetters", at: "DELETE /admin/dlq", tag: tag, access: access.Operators, status: http.StatusAccepted, summary: "Purge dead letters",
		doc: "Starts a workflow. A purged change never takes effect, so an add's seat is freed, and a drop's is kept.",
	}, s.purgeDeadLetters)
}

type deadLetterPage struct {
	Page[event.DeadLetter]
	CountsByError map[string]int64 `json:"countsByError" doc:"All open entries, or all of the term, by their error's code."`
}

func (s *Server) listDeadLetters(ctx context.Context, in *struct {
	Code string `query:"code" maxLength:"50" doc:"Only entries with this error code."`
	TermFilter
	Paging
},
) (*reply[deadLetterPage], error) {
	counts, total, err := s.Postgres.CountDeadLettersIn(ctx, in.TermID)
	if err != nil {
		return nil, err
	}
	if in.Code != "" {
		total = counts[in.Code]
	}
	letters, err := s.Postgres.OpenDeadLetters(ctx, in.Code, in.TermID, in.page())
	return replyWith(deadLetterPage{pageOf(in.Paging, letters, total, postgres.DeadLetter.Envelope), counts}, err)
}

type deadLetterChoice struct {
	IDs []int64 `json:"ids,omitempty" maxItems:"1000"`
	All bool    `json:"all,omitempty"`
}

func (s *Server) replayDeadLetters(ctx context.Context, in *struct{ Body deadLetterChoice }) (*reply[startedWorkflow], error) {
	return s.startOn(ctx, in.Body, s.Temporal.StartReplay)
}

func (s *Server) purgeDeadLetters(ctx context.Context, in *struct {
	IDs []string `query:"ids,explode" maxItems:"1000" doc:"Repeated, or separated by commas."`
	All bool     `query:"all"`
},
) (*reply[startedWorkflow], error) {
	choice := deadLetterChoice{All: in.All}
	for field := range strings.FieldsFuncSeq(strings.Join(in.IDs, ","), func(r rune) bool { return r == ',' }) {
		id, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, enrollment.Invalid("ids", "must be whole numbers")
		}
		choice.IDs = append(choice.IDs, id)
	}
	return s.startOn(ctx, choice, s.Temporal.StartPurge)
}

func (s *Server) startOn(ctx context.Context, choice deadLetterChoice, start func(context.Context, activities.Selection) (string, error)) (*reply[startedWorkflow], error) {
	if choice.All == (len(choice.IDs) > 0) {
		return nil, enrollment.Invalid("ids", "or all must be given, and not both")
	}
	return s.started(start(ctx, activities.Selection{IDs: choice.IDs, All: choice.All, Actor: jobActor(ctx)}))
}
