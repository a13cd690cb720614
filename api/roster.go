package api

import (
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

type rosterEntry struct {
	UserID         string     `json:"userId"`
	Username       string     `json:"username"`
	Email          string     `json:"email"`
	Since          time.Time  `json:"since"`
	TermID         string     `json:"termId,omitempty"`
	OfferExpiresAt *time.Time `json:"offerExpiresAt,omitempty"`
	SeatTerms
}

// Sorting picks the order of a course's students.
type Sorting struct {
	Sort string `query:"sort" enum:"name" doc:"Alphabetical, whatever the case and accents."`
}

func (s Sorting) byName() bool { return s.Sort == "name" }

func (s *Server) getRoster(ctx context.Context, in *struct {
	CoursePath
	Status enrollment.Status `query:"status" enum:"CONFIRMED,WAITLISTED,OFFERED" default:"CONFIRMED" doc:"A waitlist comes in its order."`
	TermFilter
	Sorting
	Paging
},
) (*reply[Page[rosterEntry]], error) {
	found, err := s.Postgres.Course(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	if in.TermID != "" && in.TermID != found.TermID {
		return replyWith(Page[rosterEntry]{[]rosterEntry{}, 0, in.Page, in.Size}, nil)
	}
	total := map[enrollment.Status]int{
		enrollment.Confirmed: found.Enrolled - found.Offered, enrollment.Waitlisted: found.Waitlisted, enrollment.Offered: found.Offered,
	}[in.Status]
	terms, err := s.Postgres.TermsByID(ctx)
	if err != nil {
		return nil, err
	}
	attendees, err := s.Postgres.Roster(ctx, in.CourseID, in.Status, in.byName(), in.page())
	return replyWith(pageOf(in.Paging, attendees, int64(total), func(a postgres.Attendee) rosterEntry {
		return rosterEntry{a.UserID, a.Username, a.Email, a.CreatedAt.UTC(), a.TermID, new(terms[a.TermID]).OfferEnd(enrollment.Moment(a.OfferExpiresAt)), seatTerms(a.Reserve, a.OverCapacityBy)}
	}), err)
}
