package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/mail"
	"registrar/internal/postgres"
)

func (s *Server) preferenceRoutes(api huma.API) {
	const tag, at = "Email", " /users/{userId}/preferences"
	handle(api, route{id: "getPreferences", at: "GET" + at, tag: tag, access: access.Owner, summary: "Get the kinds of email that a user gets"}, s.getPreferences)
	handle(api, route{
		id: "putPreferences", at: "PUT" + at, tag: tag, access: access.Owner, summary: "Turn kinds of email on or off",
		doc: "A kind that is left out is on. Notifications in the app are not affected.",
	}, s.putPreferences)
}

type preferences struct {
	Email   emailKinds `json:"email" doc:"An answer has every kind."`
	EmailOn bool       `json:"emailOn" required:"false" doc:"Whether this campus sends email at all. A request can't change it."`
}

type emailKinds struct {
	Waitlists   *bool `json:"waitlists,omitempty" doc:"A seat is given or offered, an offer is ending or has ended, or a seat went past."`
	Courses     *bool `json:"courses,omitempty" doc:"A course changes its time or room, or is removed or restored."`
	Staff       *bool `json:"staff,omitempty" doc:"Staff add or drop a course, or withdraw a request."`
	Holds       *bool `json:"holds,omitempty" doc:"A hold is placed or lifted."`
	Permits     *bool `json:"permits,omitempty" doc:"A permit is granted."`
	Checkouts   *bool `json:"checkouts,omitempty" doc:"What a checkout gave."`
	Draws       *bool `json:"draws,omitempty" doc:"What a draw gave."`
	DeadLetters *bool `json:"deadLetters,omitempty" doc:"There are new dead letters. Only admins get it."`
}

func (e *emailKinds) fields() map[mail.Kind]**bool {
	return map[mail.Kind]**bool{
		mail.Waitlists: &e.Waitlists, mail.Courses: &e.Courses, mail.Staff: &e.Staff, mail.Holds: &e.Holds, mail.Permits: &e.Permits,
		mail.Checkouts: &e.Checkouts, mail.Draws: &e.Draws, mail.DeadLetters: &e.DeadLetters,
	}
}

func (s *Server) getPreferences(ctx context.Context, in *UserPath) (*reply[preferences], error) {
	if _, err := s.Postgres.User(ctx, in.UserID); err != nil {
		return nil, err
	}
	wanted, err := mail.Preferences(ctx, s.Postgres, in.UserID)
	if err != nil {
		return nil, err
	}
	return s.replyWithPreferences(ctx, wanted)
}

func (s *Server) putPreferences(ctx context.Context, in *struct {
	UserPath
	Body preferences
},
) (*reply[preferences], error) {
	if _, err := s.Postgres.User(ctx, in.UserID); err != nil {
		return nil, err
	}
	given := mail.Wanted{}
	for kind, field := range in.Body.Email.fields() {
		if *field != nil {
			given[kind] = **field
		}
	}
	wanted, err := mail.SetPreferences(ctx, s.Postgres, actor(ctx), in.UserID, given)
	if err != nil {
		return nil, err
	}
	return s.replyWithPreferences(ctx, wanted)
}

func (s *Server) replyWithPreferences(ctx context.Context, wanted mail.Wanted) (*reply[preferences], error) {
	mode, err := s.Postgres.MailMode(ctx)
	out := preferences{EmailOn: mode != postgres.MailOff}
	for kind, field := range out.Email.fields() {
		*field = new(wanted[kind])
	}
	return replyWith(out, err)
}
