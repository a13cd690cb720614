package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/calendar"
	"registrar/internal/enrollment"
)

const calendarPath = "/calendars/{token}/classes.ics"

func (s *Server) calendarRoutes(api huma.API) {
	const tag, at = "Calendars", " /users/{userId}/calendar"
	handle(api, route{
		id: "issueCalendar", at: "POST" + at, tag: tag, access: access.Owner, summary: "Give a user's calendar a new address",
		doc: "The old address stops working. The new one is a secret, and is shown only here.",
	}, s.issueCalendar)
	handle(api, route{id: "getCalendar", at: "GET" + at, tag: tag, access: access.Owner, summary: "Say whether a user's calendar has an address"}, s.getCalendar)
	handle(api, route{
		id: "revokeCalendar", at: "DELETE" + at, tag: tag, access: access.Owner, status: http.StatusNoContent, summary: "Turn a user's calendar off",
	}, s.revokeCalendar)
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	handle(api, route{
		id: "readCalendar", at: "GET " + calendarPath, tag: tag, access: access.Anyone, summary: "Read a calendar, as an app that subscribes does",
		responses: map[string]*huma.Response{
			"200": {Description: "An iCalendar file", Content: map[string]*huma.MediaType{"text/calendar": file}},
			"304": {Description: "It has not changed"},
		},
	}, s.readCalendar)
}

type calendarState struct {
	IssuedAt *time.Time `json:"issuedAt,omitempty" doc:"When the address was made. Left out if there is none."`
	Warnings []string   `json:"warnings,omitempty" doc:"The courses that the calendar leaves out for want of dates."`
}

type calendarAddress struct {
	URL      string    `json:"url" example:"https://enroll.example.edu/api/v1/calendars/TOKEN/classes.ics"`
	IssuedAt time.Time `json:"issuedAt"`
	Warned
}

type issuedCalendar struct {
	CacheControl string `header:"Cache-Control"`
	Body         calendarAddress
}

type calendarRequest struct {
	UserPath
	origin string
}

// Resolve notes where the request was sent. A caller who lies about that misleads only themselves.
func (r *calendarRequest) Resolve(ctx huma.Context) []error {
	scheme := "http://"
	if strings.HasPrefix(ctx.Header("X-Forwarded-Proto"), "https") {
		scheme = "https://"
	}
	host, _, _ := strings.Cut(ctx.Header("X-Forwarded-Host"), ",")
	r.origin = scheme + cmp.Or(host, ctx.Host())
	return nil
}

func (s *Server) issueCalendar(ctx context.Context, in *calendarRequest) (*issuedCalendar, error) {
	// First, so that nothing can fail once the old address is gone.
	warned, err := s.warnOfUndated(ctx, in.UserID)
	if err != nil {
		return nil, err
	}
	token, issuedAt, err := s.Postgres.IssueCalendar(ctx, actor(ctx), in.UserID)
	url := cmp.Or(strings.TrimSuffix(s.PublicURL, "/"), in.origin) + Prefix + strings.Replace(calendarPath, "{token}", token, 1)
	return &issuedCalendar{"no-store", calendarAddress{url, issuedAt, warned}}, err
}

func (s *Server) warnOfUndated(ctx context.Context, userID string) (Warned, error) {
	courses, err := s.Postgres.Attended(ctx, userID)
	return Warned{Warnings: convert(calendar.Undated(courses, time.Now()), func(c enrollment.Course) string {
		return fmt.Sprintf("%s (%s) is left out of the calendar until its term has a first and a last day", c.Name, c.ID)
	})}, err
}

func (s *Server) getCalendar(ctx context.Context, in *UserPath) (*reply[calendarState], error) {
	if _, err := s.Postgres.User(ctx, in.UserID); err != nil {
		return nil, err
	}
	issuedAt, err := s.Postgres.CalendarIssuedAt(ctx, in.UserID)
	if err != nil {
		return nil, err
	}
	warned, err := s.warnOfUndated(ctx, in.UserID)
	return replyWith(calendarState{issuedAt, warned.Warnings}, err)
}

func (s *Server) revokeCalendar(ctx context.Context, in *UserPath) (*struct{}, error) {
	if _, err := s.Postgres.User(ctx, in.UserID); err != nil {
		return nil, err
	}
	return nil, s.Postgres.RevokeCalendar(ctx, actor(ctx), in.UserID)
}

func (s *Server) readCalendar(ctx context.Context, in *struct {
	Token       string `path:"token" maxLength:"100" example:"TOKEN"`
	IfNoneMatch string `header:"If-None-Match" doc:"The ETag of the last answer."`
},
) (*huma.StreamResponse, error) {
	userID, err := s.Postgres.CalendarOwner(ctx, in.Token)
	if err != nil {
		return nil, err
	}
	courses, err := s.Postgres.Attended(ctx, userID)
	if err != nil {
		return nil, err
	}
	file := []byte(calendar.Write(userID, courses))
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		etag := fmt.Sprintf(`"%.16x"`, sha256.Sum256(file))
		hc.SetHeader("ETag", etag)
		hc.SetHeader("Cache-Control", "private, no-cache")
		if strings.Contains(in.IfNoneMatch, etag) {
			hc.SetStatus(http.StatusNotModified)
			return
		}
		hc.SetHeader("Content-Type", "text/calendar; charset=utf-8")
		hc.SetHeader("X-Content-Type-Options", "nosniff")
		_, _ = hc.BodyWriter().Write(file)
	}}, nil
}
