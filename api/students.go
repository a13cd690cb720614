package api

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
)

func (s *Server) studentRoutes(api huma.API) {
	handle(api, route{id: "getMe", at: "GET /me", tag: "Students", access: access.AnyUser, summary: "Who is asking, and their terms"}, s.getMe)
	handle(api, route{
		id: "listEnrollments", at: "GET /users/{userId}/enrollments", tag: "Students", access: recordAccess,
		summary: "List a student's enrollments", doc: "A change shows here as soon as it got its 202.",
	}, s.listEnrollments)
	handle(api, route{
		id: "getEnrollment", at: "GET /users/{userId}/enrollments/{courseId}", tag: "Students", access: recordAccess,
		summary: "Get one enrollment", doc: "One that was dropped is CANCELLED.",
	}, s.getEnrollment)
}

// processing is the status of a change that Postgres may not have yet.
const processing = "PROCESSING"

type studentEnrollment struct {
	CourseID       string          `json:"courseId" example:"COMPSCI-50"`
	CourseName     string          `json:"courseName" example:"Introduction to Computer Science"`
	Status         string          `json:"status" enum:"PROCESSING,CONFIRMED,WAITLISTED,OFFERED,CANCELLED"`
	Position       int             `json:"position,omitempty" doc:"The place on the waitlist, from 1."`
	Replaces       string          `json:"replaces,omitempty" doc:"The course that is given up once the wait is over."`
	PassedOver     enrollment.Code `json:"passedOver,omitempty" doc:"Why the last free seat went past the student."`
	With           []string        `json:"with,omitempty" doc:"The other courses that a waiting student gets along with this one."`
	TermID         string          `json:"termId,omitempty"`
	Credits        float64         `json:"credits"`
	Removed        bool            `json:"removed" doc:"The course was removed from the catalog."`
	ClashesWith    []string        `json:"clashesWith,omitempty" doc:"The student's other seats that meet at the same time."`
	OfferExpiresAt *time.Time      `json:"offerExpiresAt,omitempty" doc:"Enroll in the course before then to accept its offer, or drop it to decline."`
	SeatTerms
}

func enrollmentOf(p enrollment.Place) studentEnrollment {
	status := string(p.Status)
	if p.Pending && p.Status != enrollment.Cancelled {
		status = processing
	}
	return studentEnrollment{
		p.CourseID, p.CourseName, status, p.Position, p.Replaces, p.PassedOver, p.With, p.TermID, p.Credits, p.Removed, p.ClashesWith,
		p.OfferExpiresAt, seatTerms(p.Reserve, p.OverCapacityBy),
	}
}

func (s *Server) listEnrollments(ctx context.Context, in *struct {
	UserPath
	History bool   `query:"history" doc:"Add the courses that were dropped."`
	TermID  string `query:"termId" maxLength:"50"`
	Current bool   `query:"current" doc:"Leave out the archived terms, which only Postgres has."`
},
) (*reply[[]studentEnrollment], error) {
	places, err := s.places(ctx, in.UserID, func([]enrollment.Place) bool { return in.History })
	archived := s.Ledger.Archived()
	if err == nil && !in.History && !in.Current && len(archived) > 0 && (in.TermID == "" || slices.Contains(archived, in.TermID)) {
		places = s.withArchived(ctx, in.UserID, places, archived)
	}
	places = slices.DeleteFunc(places, func(p enrollment.Place) bool {
		return (p.Status == enrollment.Cancelled && !in.History) || (in.TermID != "" && p.TermID != in.TermID) ||
			(in.Current && slices.Contains(archived, p.TermID))
	})
	slices.SortFunc(places, func(a, b enrollment.Place) int { return strings.Compare(a.CourseID, b.CourseID) })
	return replyWith(convert(places, enrollmentOf), err)
}

// withArchived does without them while Postgres is down: the list must go on showing what was just promised.
func (s *Server) withArchived(ctx context.Context, userID string, live []enrollment.Place, termIDs []string) []enrollment.Place {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	stored, _ := s.Postgres.Places(ctx, userID)
	return append(live, slices.DeleteFunc(stored, func(p enrollment.Place) bool {
		return !slices.Contains(termIDs, p.TermID) || indexOf(live, p.CourseID) >= 0
	})...)
}

func (s *Server) getEnrollment(ctx context.Context, in *struct {
	UserPath
	CoursePath
},
) (*reply[studentEnrollment], error) {
	places, err := s.places(ctx, in.UserID, func(live []enrollment.Place) bool { return indexOf(live, in.CourseID) < 0 })
	if err != nil {
		return nil, err
	}
	i := indexOf(places, in.CourseID)
	if i < 0 {
		return nil, enrollment.Refuse(enrollment.NotFound, "User %s has no enrollment in %s", in.UserID, in.CourseID)
	}
	return replyWith(enrollmentOf(places[i]), nil)
}

func indexOf(places []enrollment.Place, courseID string) int {
	return slices.IndexFunc(places, func(p enrollment.Place) bool { return p.CourseID == courseID })
}

// places reads a student's pairs from the ledger, which knows a change first. Postgres adds the past ones
// if they are wanted, and stands in while the ledger is closed.
func (s *Server) places(ctx context.Context, userID string, wantPast func(live []enrollment.Place) bool) ([]enrollment.Place, error) {
	if userID != actor(ctx).ID {
		if _, err := s.Postgres.User(ctx, userID); err != nil {
			return nil, err
		}
	}
	quickly, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	live, err := s.Ledger.Places(quickly, userID)
	if err != nil {
		return s.Postgres.Places(ctx, userID)
	}
	if !wantPast(live) {
		return live, nil
	}
	stored, err := s.Postgres.Places(ctx, userID)
	past := slices.DeleteFunc(stored, func(p enrollment.Place) bool { return indexOf(live, p.CourseID) >= 0 })
	return append(live, past...), err
}

type profile struct {
	User
	ServerTime time.Time `json:"serverTime" doc:"The clock that opens and closes registration."`
	Terms      []ownTerm `json:"terms" doc:"Every term, with the user's own opening time, credit cap and hold."`
	Teaches    bool      `json:"teaches,omitempty" doc:"The user is an instructor of some course."`
}

type ownTerm struct {
	Term
	Hold string `json:"hold,omitempty" doc:"Why the student may not add courses: the reasons of all their holds in the term."`
}

func (s *Server) getMe(ctx context.Context, _ *struct{}) (*reply[profile], error) {
	user, err := s.Postgres.User(ctx, actor(ctx).ID)
	if err != nil {
		return nil, err
	}
	terms, err := s.Postgres.Terms(ctx)
	if err != nil {
		return nil, err
	}
	standings, err := s.Postgres.StandingsOfUser(ctx, user.ID)
	if err != nil {
		return nil, err
	}
	holds, err := s.Postgres.HoldsOf(ctx, user.ID)
	if err != nil {
		return nil, err
	}
	me := profile{User: userOf(user), ServerTime: s.now(ctx)}
	me.Terms = convert(terms, func(t enrollment.Term) ownTerm {
		var standing enrollment.Standing
		if i := slices.IndexFunc(standings, func(s enrollment.Standing) bool { return s.TermID == t.ID }); i >= 0 {
			standing = standings[i]
		}
		own := ownTerm{termOf(t), enrollment.HoldReasons(t.ID, standing, holds[user.ID])}
		own.OpensAt, own.MaxCredits = cmp.Or(standing.OpensAt, t.OpensAt), cmp.Or(standing.MaxCredits, t.MaxCredits)
		return own
	})
	me.Teaches, err = s.Postgres.Teaches(ctx, user.ID, "")
	return replyWith(me, err)
}

// now is Redis's time, which the rules go by, or this machine's if Redis is down.
func (s *Server) now(ctx context.Context) time.Time {
	ctx, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if status, err := s.Ledger.Status(ctx); err == nil {
		return status.Now
	}
	return time.Now().UTC()
}
