package api

import (
	"context"
	"time"

	"registrar/internal/enrollment"
)

type rosterEntry struct {
	UserID   string    `json:"userId"`
	Username string    `json:"username"`
	Email    string    `json:"email"`
	Since    time.Time `json:"since"`
}

func (s *Server) getRoster(ctx context.Context, in *struct {
	CoursePath
	Status enrollment.Status `query:"status" enum:"CONFIRMED,WAITLISTED" default:"CONFIRMED" doc:"A waitlist comes in its order."`
	Paging
},
) (*reply[Page[rosterEntry]], error) {
	found, err := s.Postgres.Course(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	total := found.Enrolled
	if in.Status == enrollment.Waitlisted {
		total = found.Waitlisted
	}
	attendees, err := s.Postgres.Roster(ctx, in.CourseID, in.Status, in.page())
	return replyWith(pageOf(in.Paging, attendees, int64(total), func(a postgres.Attendee) rosterEntry {
		return rosterEntry{a.UserID, a.Username, a.Email, a.CreatedAt.UTC()}
	}), err)
}
