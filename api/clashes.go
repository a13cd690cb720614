package api

import (
	"context"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) clashRoutes(api huma.API) {
	handle(api, route{
		id: "listClashes", at: "GET /admin/terms/{termId}/reports/clashes", tag: "Terms", timeout: 15 * time.Second,
		summary: "List the students with two seats at the same time", doc: "One entry for each student and pair of courses, in the order of the students' ids.",
	}, s.listClashes)
}

type clash struct {
	UserID   string           `json:"userId" example:"STU-00001"`
	Username string           `json:"username"`
	Email    string           `json:"email"`
	TermID   string           `json:"termId"`
	Courses  []clashingCourse `json:"courses" minItems:"2" maxItems:"2" doc:"The one that courseId names comes first."`
}

type clashingCourse struct {
	CourseID   string    `json:"courseId" example:"COMPSCI-50"`
	CourseName string    `json:"courseName"`
	Meetings   []meeting `json:"meetings"`
}

func clashingCourseOf(c *enrollment.Course) clashingCourse {
	return clashingCourse{c.ID, c.Name, convert(c.Meetings, func(m enrollment.Meeting) meeting { return meeting(m) })}
}

func (s *Server) listClashes(ctx context.Context, in *struct {
	TermPath
	CourseID string `query:"courseId" maxLength:"50" doc:"Only the clashes with this course."`
	Paging
},
) (*reply[Page[clash]], error) {
	all, err := s.clashes(ctx, in.TermID, in.CourseID)
	if err != nil {
		return nil, err
	}
	return replyWith(pageWithUsers(ctx, s, in.Paging, all, func(c postgres.Clash) string { return c.UserID }, func(c postgres.Clash, u postgres.User) clash {
		return clash{c.UserID, u.Name, u.Email, in.TermID, convert(c.Courses[:], clashingCourseOf)}
	}))
}

func (s *Server) clashes(ctx context.Context, termID, courseID string) ([]postgres.Clash, error) {
	if err := s.checkTerm(ctx, termID); err != nil {
		return nil, err
	}
	if courseID == "" {
		return s.Postgres.ClashesInTerm(ctx, termID)
	}
	found, err := s.Postgres.Course(ctx, courseID)
	if err == nil {
		err = checkInTerm(found, termID)
	}
	if err != nil {
		return nil, err
	}
	clashes, err := s.Postgres.ClashesWith(ctx, found.Course)
	return slices.DeleteFunc(clashes, func(c postgres.Clash) bool { return c.Waiting }), err
}
