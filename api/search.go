package api

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/search"
)

func (s *Server) findCourses(ctx context.Context, in *struct {
	Query           string `query:"q" maxLength:"200" doc:"Words of an id, code, name, topic, department, class number or instructor, or their starts, in any order. Case, accents and the spacing of a code are ignored. The best match comes first."`
	Department      string `query:"department" maxLength:"100"`
	TermID          string `query:"termId" maxLength:"50" doc:"It may be an archived term. Those are otherwise left out."`
	Open            bool   `query:"open" doc:"Only courses with a free seat, in their pool too."`
	IncludeRemoved  bool   `query:"includeRemoved" doc:"Has effect only for admins and viewers."`
	IncludeArchived bool   `query:"includeArchived" doc:"Add the courses of every archived term. Has effect only for admins and viewers."`
	Paging
},
) (*reply[Page[course]], error) {
	courses, total, err := s.Search.Courses(ctx, search.CourseFilter{
		Query: in.Query, Department: in.Department, TermID: in.TermID, OpenOnly: in.Open,
		WithRemoved: in.IncludeRemoved && seesAll(ctx), WithArchived: in.IncludeArchived && seesAll(ctx),
	}, in.page())
	return replyWith(pageOf(in.Paging, courses, total, courseOf), err)
}

func (s *Server) listUsers(ctx context.Context, in *struct {
	Query          string          `query:"q" maxLength:"200" doc:"Words of an id, name or email, or their starts, in any order. The best match comes first."`
	Role           enrollment.Role `query:"role" enum:"STUDENT,ADMIN,STAFF"`
	IncludeRemoved bool            `query:"includeRemoved"`
	Paging
},
) (*reply[Page[User]], error) {
	users, total, err := s.Search.Users(ctx, search.UserFilter{Query: in.Query, Role: in.Role, WithRemoved: in.IncludeRemoved}, in.page())
	return replyWith(pageOf(in.Paging, users, total, userOf), err)
}
