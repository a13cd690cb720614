package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
)

func (s *Server) holdRoutes(api huma.API) {
	const tag = "Holds and permits"
	handle(api, route{
		id: "listHolds", at: "GET /users/{userId}/holds", tag: tag, access: recordAccess, summary: "List a student's holds",
		doc: "The hold of a standing is among them, with the source standing.",
	}, s.listHolds)
	handle(api, route{
		id: "placeHold", at: "POST /admin/users/{userId}/holds", tag: tag, access: access.Advisers, status: http.StatusCreated, errors: []int{http.StatusConflict},
		summary: "Place a hold",
		doc:     "An adviser's source must be advising. Sending the same hold again answers with the one that there is.",
	}, s.placeHold)
	handle(api, route{
		id: "liftHold", at: "DELETE /admin/users/{userId}/holds/{id}", tag: tag, access: access.Advisers, status: http.StatusNoContent, summary: "Lift a hold",
		doc: "The student's other holds stay. An adviser lifts only those from advising, and nobody their own.",
	}, s.liftHold)
}

type newHold struct {
	Source      string `json:"source" minLength:"1" maxLength:"50" example:"bursar" doc:"The office that it comes from. It is kept in lower case."`
	Reason      string `json:"reason" minLength:"1" maxLength:"500" example:"Unpaid tuition" doc:"The student sees it."`
	TermID      string `json:"termId,omitempty" maxLength:"50" doc:"Every term if left out."`
	BlocksDrops bool   `json:"blocksDrops,omitempty" doc:"The student can't give up a seat either."`
}

type hold struct {
	ID          string     `json:"id"`
	UserID      string     `json:"userId"`
	Source      string     `json:"source" example:"bursar"`
	Reason      string     `json:"reason" example:"Unpaid tuition"`
	TermID      string     `json:"termId,omitempty" doc:"Left out for every term."`
	BlocksDrops bool       `json:"blocksDrops"`
	PlacedBy    string     `json:"placedBy,omitempty"`
	PlacedAt    *time.Time `json:"placedAt,omitempty"`
}

func holdOf(h enrollment.Hold) hold {
	out := hold{ID: h.ID, UserID: h.UserID, Source: h.Source, Reason: h.Reason, TermID: h.TermID, BlocksDrops: h.BlocksDrops, PlacedBy: h.PlacedBy}
	if !h.PlacedAt.IsZero() {
		out.PlacedAt = &h.PlacedAt
	}
	return out
}

func (s *Server) listHolds(ctx context.Context, in *UserPath) (*reply[[]hold], error) {
	holds, err := listOfUser(ctx, s, in.UserID, s.Postgres.HoldsOf)
	if err != nil {
		return nil, err
	}
	standings, err := s.Postgres.StandingsOfUser(ctx, in.UserID)
	for _, standing := range standings {
		if standing.Hold != "" {
			holds = append(holds, standing.AsHold())
		}
	}
	return replyWith(convert(holds, holdOf), err)
}

func (s *Server) placeHold(ctx context.Context, in *struct {
	UserPath
	Body newHold
},
) (*reply[hold], error) {
	b := in.Body
	placed, err := s.Catalog.PlaceHold(ctx, actor(ctx), enrollment.Hold{UserID: in.UserID, Source: b.Source, Reason: b.Reason, TermID: b.TermID, BlocksDrops: b.BlocksDrops})
	return replyWith(holdOf(placed), err)
}

// Ending names a hold or a permit, and why it ends.
type Ending struct {
	ID     string `path:"id" maxLength:"100"`
	Reason string `query:"reason" maxLength:"500" doc:"Goes into the audit trail."`
}

func (s *Server) liftHold(ctx context.Context, in *struct {
	UserPath
	Ending
},
) (*struct{}, error) {
	return nil, s.Catalog.LiftHold(ctx, actor(ctx), in.UserID, in.ID, in.Reason)
}
