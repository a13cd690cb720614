package api

import (
	"context"
	"sync"

	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
	"registrar/internal/search"
)

// prospects judges a student by their record and their cart in a term.
func (s *Server) prospects(ctx context.Context, userID, termID string, about ledger.About) (*rules.Prospects, error) {
	cart := sync.OnceValues(func() ([]enrollment.Wish, error) {
		saved, err := s.Postgres.Cart(ctx, termID, userID)
		return saved.Wishes, err
	})
	go cart() //nolint:errcheck // The next call returns it.
	return s.Ledger.Prospects(ctx, userID, cart, about)
}

// ForCaller narrows a search to what suits the student who asks.
type ForCaller struct {
	Fits     bool `query:"fits" doc:"Sections that clash with none of the student's seats, nor with the first choices of their saved cart. Those of the same offering don't count."`
	Eligible bool `query:"eligible" doc:"Sections whose prerequisites, restriction, consent and reserves let the student in, given their permits."`
}

// sieve is nil if nothing is asked for.
func (s *Server) sieve(ctx context.Context, wanted ForCaller, termID string) (search.Sieve, error) {
	if wanted == (ForCaller{}) {
		return nil, nil
	}
	if err := access.Students.Check(actor(ctx), ""); err != nil {
		return nil, err
	}
	p, err := s.prospects(ctx, actor(ctx).ID, termID, ledger.About{All: wanted.Eligible})
	return func(courseID string) bool {
		return (!wanted.Fits || p.Fits(courseID)) && (!wanted.Eligible || p.Eligible(courseID))
	}, err
}

type tick struct {
	All        []tick `json:"all,omitempty"`
	Any        []tick `json:"any,omitempty"`
	Code       string `json:"code,omitempty" example:"CS 1110"`
	MinGrade   string `json:"minGrade,omitempty" example:"C-"`
	Concurrent bool   `json:"concurrent,omitempty"`
	Met        bool   `json:"met"`
	Grade      string `json:"grade,omitempty" example:"B+" doc:"The student's best in the code, or IP if it is met by an attempt in progress."`
	Seated     bool   `json:"seated,omitempty" doc:"It is met by a seat that has no grade yet."`
	Planned    bool   `json:"planned,omitempty" doc:"It is met only if the student also gets a first choice of their saved cart."`
}

func tickOf(t rules.Tick) tick {
	return tick{convert(t.All, tickOf), convert(t.Any, tickOf), t.Code, t.MinGrade, t.Concurrent, t.Met, t.Grade, t.Seated, t.Planned}
}

type studentEligibility struct {
	Refusals      []reason `json:"refusals" doc:"What the prerequisites, restriction, consent and reserves have against the student, but for what a permit waives."`
	Prerequisites *tick    `json:"prerequisites,omitempty" doc:"The course's tree, with each part marked. Permits play no part in it."`
}

func (s *Server) getEligibility(ctx context.Context, in *struct {
	UserPath
	CoursePath
},
) (*reply[studentEligibility], error) {
	found, err := s.visibleCourse(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	if found.Archived {
		return nil, enrollment.ErrArchived(found.TermID)
	}
	p, err := s.prospects(ctx, in.UserID, found.TermID, ledger.About{CourseID: found.ID})
	if err != nil {
		return nil, err
	}
	out := studentEligibility{Refusals: convert(p.Obstacles(found.ID), func(r enrollment.Reason) reason { return reason(r) })}
	if ticks := p.Ticks(found.ID); ticks != nil {
		out.Prerequisites = new(tickOf(*ticks))
	}
	return replyWith(out, nil)
}
