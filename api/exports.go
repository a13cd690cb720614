package api

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/internal/export"
	"registrar/internal/postgres"
)

func (s *Server) exportRoutes(api huma.API) {
	handle(api, exporting("exportCourses", "GET /admin/export/courses", "Export the catalog"), s.exportCourses)
	handle(api, exporting("exportUsers", "GET /admin/export/users", "Export the users"), s.exportUsers)
	handle(api, exporting("exportEnrollments", "GET /admin/export/enrollments", "Export enrollments and waitlists"), s.exportEnrollments)
}

func exporting(id, at, summary string) route {
	file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString}}
	return route{
		id: id, at: at, tag: "Files", summary: summary, errors: []int{http.StatusNotFound},
		responses: map[string]*huma.Response{"200": {Description: "A CSV file", Content: map[string]*huma.MediaType{"text/csv": file}}},
	}
}

// streamCSV answers with the rows that produce writes. It gives produce the request's own context,
// since a long file takes longer than an operation may.
func streamCSV(name string, header []string, produce func(ctx context.Context, write func(...string) error) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		request, w := humachi.Unwrap(hc)
		var file *export.Writer
		// The answer starts with the first row, so that a store that is down still gets its 503.
		started := func() *export.Writer {
			if file == nil {
				w.Header().Set("Content-Type", "text/csv; charset=utf-8")
				w.Header().Set("Content-Disposition", `attachment; filename="`+name+`.csv"`)
				_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(10 * time.Minute))
				file = export.NewWriter(w, header...)
			}
			return file
		}
		err := produce(hc.Context(), func(cells ...string) error { return started().Write(cells...) })
		if err == nil {
			err = started().Flush()
		}
		if err != nil && file == nil {
			Fail(w, request, err)
		} else if err != nil {
			slog.WarnContext(hc.Context(), "an export broke off", "export", name, "error", err)
			panic(http.ErrAbortHandler) // So that the client can't take part of the file for all of it.
		}
	}}
}

// writeRows returns a visitor that writes the rows of a table.
func writeRows[T any](write func(...string) error, cells func(T) []string) func([]postgres.Revised[T]) error {
	return func(rows []postgres.Revised[T]) error {
		for _, row := range rows {
			if err := write(cells(row.Value)...); err != nil {
				return err
			}
		}
		return nil
	}
}

func (s *Server) exportCourses(ctx context.Context, in *TermFilter) (*huma.StreamResponse, error) {
	return streamCSV("courses", export.CourseHeader, func(ctx context.Context, write func(...string) error) error {
		return s.Postgres.EachCourseIn(ctx, in.TermID, writeRows(write, export.Course))
	}), s.checkTerm(ctx, in.TermID)
}

func (s *Server) exportUsers(context.Context, *struct{}) (*huma.StreamResponse, error) {
	return streamCSV("users", export.UserHeader, func(ctx context.Context, write func(...string) error) error {
		return postgres.Users.Each(ctx, s.Postgres.Reader, writeRows(write, export.User))
	}), nil
}

func (s *Server) exportEnrollments(ctx context.Context, in *struct {
	CourseID string `query:"courseId" maxLength:"50" doc:"Every course if left out."`
	TermFilter
	Sorting
},
) (*huma.StreamResponse, error) {
	if in.CourseID != "" {
		if _, err := s.Postgres.Course(ctx, in.CourseID); err != nil {
			return nil, err
		}
	}
	header := []string{"courseId", "userId", "username", "email", "status", "since", "termId", "credits", "reserve", "overCapacityBy"}
	filter := postgres.AttendeeFilter{CourseID: in.CourseID, TermID: in.TermID, ByName: in.byName()}
	return streamCSV("enrollments", header, func(ctx context.Context, write func(...string) error) error {
		return s.Postgres.EachAttendee(ctx, filter, func(attendees []postgres.Attendee) error {
			for _, a := range attendees {
				since, credits := a.CreatedAt.UTC().Format(time.RFC3339), ""
				if a.Credits != 0 {
					credits = strconv.FormatFloat(a.Credits, 'f', -1, 64)
				}
				if err := write(a.CourseID, a.UserID, a.Username, a.Email, a.Status, since, a.TermID, credits, a.Reserve, a.OverCapacityBy); err != nil {
					return err
				}
			}
			return nil
		})
	}), s.checkTerm(ctx, in.TermID)
}
