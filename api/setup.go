package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
)

func (s *Server) setupRoute(api huma.API) {
	handle(api, route{
		id: "getSetup", at: "GET /admin/setup", tag: "Terms", summary: "What is in place for a term to open",
	}, s.getSetup)
}

type setup struct {
	Courses     int64 `json:"courses" doc:"The term's, but for removed ones."`
	Students    int64 `json:"students" doc:"The campus's, but for removed ones."`
	OwnOpenings int64 `json:"ownOpenings" doc:"Students with an opening time of their own in the term."`
	Completions bool  `json:"completions" doc:"Whether any student has one."`
	Holds       bool  `json:"holds" doc:"Whether any student has one, apart from their standings."`
}

func (s *Server) getSetup(ctx context.Context, in *struct {
	TermID string `query:"termId" maxLength:"50" doc:"It need not exist yet."`
},
) (*reply[setup], error) {
	found, err := s.Postgres.Setup(ctx, in.TermID)
	if in.TermID == "" {
		found.Courses = 0 // Those are the courses that have no term.
	}
	return replyWith(setup(found), err)
}
