package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) cartRoutes(api huma.API) {
	const tag, at = "Carts", " /users/{userId}/carts/{termId}"
	handle(api, route{
		id: "getCart", at: "GET" + at, tag: tag, access: recordAccess, summary: "Get a student's cart in a term", doc: "One that was never saved is empty.",
	}, s.getCart)
	handle(api, route{
		id: "putCart", at: "PUT" + at, tag: tag, access: access.Owner, errors: []int{http.StatusPreconditionFailed}, summary: "Save a cart",
		doc: "It replaces the whole cart, and holds no seat. A course that can't be had is only a warning.",
	}, s.putCart)
	handle(api, route{
		id: "listReceipts", at: "GET /users/{userId}/receipts", tag: tag, access: recordAccess, summary: "List what a student asked for and was told",
		doc: "Newest first, and some seconds behind the answers.",
	}, s.listReceipts)
}

// CartContents are what a student saves.
type CartContents struct {
	Items     []cartItem `json:"items" maxItems:"15" doc:"The most wanted first. Together they may come to 32 moves."`
	EnterDraw bool       `json:"enterDraw" required:"false" doc:"Take part in the term's draws with this cart."`
}

type cart struct {
	UserID string `json:"userId"`
	TermID string `json:"termId"`
	CartContents
	UpdatedAt *time.Time `json:"updatedAt,omitempty"`
	Warned
}

func cartOf(c postgres.Cart, warnings []string) cart {
	out := cart{UserID: c.UserID, TermID: c.TermID, CartContents: CartContents{convert(c.Wishes, cartItemOf), c.EnterDraw}}
	if out.Warnings = warnings; c.Revision > 0 {
		out.UpdatedAt = &c.UpdatedAt
	}
	return out
}

func (s *Server) getCart(ctx context.Context, in *struct {
	UserPath
	TermPath
},
) (*tagged[cart], error) {
	if err := s.checkUserAndTerm(ctx, in.UserID, in.TermID); err != nil {
		return nil, err
	}
	found, err := s.Postgres.Cart(ctx, in.TermID, in.UserID)
	return replyTagged(cartOf(found, nil), found.Revision, err)
}

func (s *Server) checkUserAndTerm(ctx context.Context, userID, termID string) error {
	if userID != actor(ctx).ID {
		if _, err := s.Postgres.User(ctx, userID); err != nil {
			return err
		}
	}
	return s.checkTerm(ctx, termID)
}

func (s *Server) putCart(ctx context.Context, in *struct {
	UserPath
	TermPath
	Precondition
	Body CartContents
},
) (*tagged[cart], error) {
	if err := s.checkTerm(ctx, in.TermID); err != nil {
		return nil, err
	}
	wanted := enrollment.Cart{UserID: in.UserID, TermID: in.TermID, Wishes: wishesOf(in.Body.Items), EnterDraw: in.Body.EnterDraw}
	saved, warnings, err := s.Catalog.SaveCart(ctx, in.options(ctx, catalog.Put), wanted)
	return replyTagged(cartOf(saved, warnings), saved.Revision, err)
}

type receipt struct {
	At         time.Time         `json:"at" doc:"When the student last asked."`
	FirstAt    time.Time         `json:"firstAt" doc:"When they first got this answer."`
	CourseID   string            `json:"courseId" example:"COMPSCI-50" doc:"Empty for the ids that no course has."`
	CourseName string            `json:"courseName,omitempty"`
	TermID     string            `json:"termId,omitempty"`
	Outcome    enrollment.Status `json:"outcome" enum:"CONFIRMED,WAITLISTED,CANCELLED,REFUSED"`
	Code       enrollment.Code   `json:"code,omitempty"`
	Message    string            `json:"error,omitempty"`
	Count      int               `json:"count" doc:"How often they got this refusal for this course."`
}

func (s *Server) listReceipts(ctx context.Context, in *struct {
	UserPath
	TermFilter
	Paging
},
) (*reply[Page[receipt]], error) {
	if err := s.checkUserAndTerm(ctx, in.UserID, in.TermID); err != nil {
		return nil, err
	}
	receipts, total, err := s.Postgres.ReceiptsOfUser(ctx, in.UserID, in.TermID, in.page())
	return replyWith(pageOf(in.Paging, receipts, total, func(r postgres.Receipt) receipt {
		return receipt{r.Last, r.First, r.CourseID, r.CourseName, r.TermID, r.Outcome, r.Code, r.Message, r.Count}
	}), err)
}
