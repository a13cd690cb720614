package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

func (s *Server) termRoutes(api huma.API) {
	const tag = "Terms"
	stale := []int{http.StatusPreconditionFailed}
	handle(api, route{id: "listTerms", at: "GET /admin/terms", tag: tag, summary: "List the terms"}, s.listTerms)
	handle(api, route{id: "getTerm", at: "GET /admin/terms/{termId}", tag: tag, summary: "Get a term"}, s.getTerm)
	handle(api, route{
		id: "putTerm", at: "PUT /admin/terms/{termId}", tag: tag, errors: stale, summary: "Set a term's dates, window and credit limit",
		doc: "Replaces the whole term. A field that is left out sets no rule.",
	}, s.putTerm)
	handle(api, route{
		id: "deleteTerm", at: "DELETE /admin/terms/{termId}", tag: tag, status: http.StatusNoContent, errors: append(stale, http.StatusConflict),
		summary: "Delete a term that no course names", doc: "Its standings go with it.",
	}, s.deleteTerm)
	handle(api, route{id: "listStandings", at: "GET /admin/terms/{termId}/students", tag: tag, summary: "List students' own rules in a term"}, s.listStandings)
	handle(api, route{
		id: "getStanding", at: "GET /admin/terms/{termId}/students/{userId}", tag: tag, summary: "Get a student's own rules in a term",
		doc: "A student who has none gets an empty standing, which has an ETag too.",
	}, s.getStanding)
	handle(api, route{
		id: "putStanding", at: "PUT /admin/terms/{termId}/students/{userId}", tag: tag, errors: []int{http.StatusConflict, http.StatusPreconditionFailed},
		summary: "Set a student's opening time, credit cap and hold",
		doc:     "Replaces all three. A field that is left out is cleared.",
	}, s.putStanding)
}

// TermPath names a term in the path.
type TermPath struct {
	TermID string `path:"termId" maxLength:"50" example:"2027-SPRING"`
}

// Term is a term's rules.
type Term struct {
	ID           string     `json:"termId" example:"2027-SPRING"`
	OpensAt      *time.Time `json:"opensAt,omitempty"`
	ClosesAt     *time.Time `json:"closesAt,omitempty"`
	DropDeadline *time.Time `json:"dropDeadline,omitempty"`
	MaxCredits   *float64   `json:"maxCredits,omitempty" example:"18"`
	TimeZone     string     `json:"timeZone" example:"America/New_York"`
	OfferHours   *float64   `json:"offerHours,omitempty" example:"24"`
	TermDetails
	Archived     bool                 `json:"archived"`
	ArchiveState enrollment.TermState `json:"archiveState,omitempty" enum:"ARCHIVING,ARCHIVED,RESTORING" doc:"In each of these, the term refuses every change."`
	DrawRunning  bool                 `json:"drawRunning,omitempty" doc:"The term gives no other seat meanwhile."`
	Warned
}

// TermDetails say what a term is called, and when it is taught.
type TermDetails struct {
	Name     string `json:"name,omitempty" maxLength:"100" example:"Spring 2027"`
	StartsOn string `json:"startsOn,omitempty" pattern:"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" example:"2027-01-13" doc:"The first day, as YYYY-MM-DD."`
	EndsOn   string `json:"endsOn,omitempty" pattern:"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" example:"2027-05-07" doc:"The last day. After it, removing a student leaves their seats in the term alone."`
}

func termOf(t enrollment.Term) Term {
	return Term{
		ID: t.ID, OpensAt: t.OpensAt, ClosesAt: t.ClosesAt, DropDeadline: t.DropDeadline, MaxCredits: t.MaxCredits, TimeZone: t.TimeZone,
		TermDetails: TermDetails{t.Name, t.StartsOn, t.EndsOn}, Archived: t.State == enrollment.Archived, ArchiveState: t.State,
		DrawRunning: t.DrawID != "", OfferHours: t.OfferHours,
	}
}

func (s *Server) listTerms(ctx context.Context, _ *struct{}) (*reply[[]Term], error) {
	terms, err := s.Postgres.Terms(ctx)
	return replyWith(convert(terms, termOf), err)
}

func (s *Server) getTerm(ctx context.Context, in *TermPath) (*tagged[Term], error) {
	term, err := s.Postgres.RevisedTerm(ctx, in.TermID)
	return replyTagged(termOf(term.Value), term.Revision, err)
}

type termRules struct {
	OpensAt      *time.Time `json:"opensAt,omitempty" nullable:"true" example:"2027-03-15T08:00:00-04:00"`
	ClosesAt     *time.Time `json:"closesAt,omitempty" nullable:"true"`
	DropDeadline *time.Time `json:"dropDeadline,omitempty" nullable:"true"`
	MaxCredits   *float64   `json:"maxCredits,omitempty" nullable:"true" minimum:"0" maximum:"1000" example:"18"`
	TimeZone     string     `json:"timeZone,omitempty" maxLength:"64" example:"America/New_York" doc:"The zone of local times in imported files. UTC if left out."`
	OfferHours   *float64   `json:"offerHours,omitempty" nullable:"true" minimum:"0" maximum:"720" example:"24" doc:"Hold a freed seat this long for a waiting student, who must accept it. A course may say otherwise."`
	TermDetails
}

func (s *Server) putTerm(ctx context.Context, in *struct {
	TermPath
	Precondition
	Body termRules
},
) (*tagged[Term], error) {
	b := in.Body
	term := enrollment.Term{
		ID: in.TermID, MaxCredits: b.MaxCredits, TimeZone: cmp.Or(b.TimeZone, "UTC"), Name: b.Name, StartsOn: b.StartsOn, EndsOn: b.EndsOn,
		OpensAt: enrollment.Moment(b.OpensAt), ClosesAt: enrollment.Moment(b.ClosesAt), DropDeadline: enrollment.Moment(b.DropDeadline), OfferHours: b.OfferHours,
	}
	result, err := s.Catalog.PutTerm(ctx, in.options(ctx, catalog.Put), term)
	if err != nil {
		return nil, err
	}
	out, err := s.getTerm(ctx, &in.TermPath)
	out.Body.Warnings = result.Warnings
	return out, err
}

func (s *Server) deleteTerm(ctx context.Context, in *struct {
	TermPath
	Precondition
},
) (*struct{}, error) {
	return nil, s.Catalog.DeleteTerm(ctx, in.options(ctx, catalog.Update), in.TermID)
}

type standing struct {
	TermID     string     `json:"termId"`
	UserID     string     `json:"userId"`
	OpensAt    *time.Time `json:"opensAt,omitempty"`
	MaxCredits *float64   `json:"maxCredits,omitempty"`
	Hold       string     `json:"hold,omitempty"`
	Warned
}

func standingOf(s enrollment.Standing) standing {
	return standing{TermID: s.TermID, UserID: s.UserID, OpensAt: s.OpensAt, MaxCredits: s.MaxCredits, Hold: s.Hold}
}

func (s *Server) listStandings(ctx context.Context, in *struct {
	TermPath
	Paging
},
) (*reply[Page[standing]], error) {
	if _, err := s.Postgres.Term(ctx, in.TermID); err != nil {
		return nil, err
	}
	standings, total, err := s.Postgres.StandingsOfTerm(ctx, in.TermID, in.page())
	return replyWith(pageOf(in.Paging, standings, total, standingOf), err)
}

func (s *Server) getStanding(ctx context.Context, in *struct {
	TermPath
	UserPath
},
) (*tagged[standing], error) {
	if _, err := s.Postgres.Term(ctx, in.TermID); err != nil {
		return nil, err
	}
	if _, err := s.Postgres.User(ctx, in.UserID); err != nil {
		return nil, err
	}
	return s.readStanding(ctx, in.TermID, in.UserID)
}

func (s *Server) readStanding(ctx context.Context, termID, userID string) (*tagged[standing], error) {
	found, err := s.Postgres.RevisedStanding(ctx, termID, userID)
	return replyTagged(standingOf(found.Value), found.Revision, err)
}

type standingRules struct {
	OpensAt    *time.Time `json:"opensAt,omitempty" nullable:"true" doc:"Replaces the term's."`
	MaxCredits *float64   `json:"maxCredits,omitempty" nullable:"true" minimum:"0" maximum:"1000" doc:"Replaces the term's."`
	Hold       string     `json:"hold,omitempty" nullable:"true" maxLength:"500" doc:"The reason, which the student sees." example:"Unpaid library fine"`
}

func (s *Server) putStanding(ctx context.Context, in *struct {
	TermPath
	UserPath
	Precondition
	Body standingRules
},
) (*tagged[standing], error) {
	b := in.Body
	edit := enrollment.StandingEdit{UserID: in.UserID, OpensAt: &b.OpensAt, MaxCredits: &b.MaxCredits, Hold: &b.Hold}
	result, err := s.Catalog.EditStandings(ctx, in.options(ctx, catalog.Put), in.TermID, edit)
	if err != nil {
		return nil, err
	}
	out, err := s.readStanding(ctx, in.TermID, in.UserID)
	out.Body.Warnings = result.Warnings
	return out, err
}
