package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/search"
)

// recordAccess is who may read what is held about a student's studies.
const recordAccess = access.Owner | access.Advisers

func (s *Server) recordRoutes(api huma.API) {
	const tag = "Students"
	handle(api, route{id: "searchStudents", at: "GET /students", tag: tag, access: access.Advisers, summary: "Find a student to advise"}, s.searchStudents)
	handle(api, route{id: "getStudent", at: "GET /students/{userId}", tag: tag, access: recordAccess, summary: "Get a student's name and tags"}, s.getStudent)
	handle(api, route{
		id: "listCompletions", at: "GET /users/{userId}/completions", tag: tag, access: recordAccess, summary: "List the codes on a student's record",
	}, s.listCompletions)
	handle(api, route{
		id: "listTeaching", at: "GET /users/{userId}/teaching", tag: "Users", access: access.Owner, summary: "List the courses that a user teaches",
	}, s.listTeaching)
	handle(api, route{
		id: "listUnmetPrerequisites", at: "GET /admin/terms/{termId}/reports/prerequisites", tag: "Terms", timeout: 30 * time.Second,
		summary: "List the seated students who do not meet their prerequisites",
		doc:     "One entry for each seat, in the order of the students' ids. It leaves out those whom a permit excused.",
	}, s.listUnmetPrerequisites)
}

func (s *Server) searchStudents(ctx context.Context, in *struct {
	Query string `query:"q" maxLength:"200" doc:"Words of an id, name or email, or their starts, in any order."`
	Paging
},
) (*reply[Page[User]], error) {
	users, total, err := s.Search.Users(ctx, search.UserFilter{Query: in.Query, Role: enrollment.Student}, in.page())
	return replyWith(pageOf(in.Paging, users, total, userOf), err)
}

func (s *Server) getStudent(ctx context.Context, in *UserPath) (*reply[User], error) {
	user, err := s.Postgres.User(ctx, in.UserID)
	if err == nil && user.Role != enrollment.Student {
		err = enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", in.UserID)
	}
	return replyWith(userOf(user), err)
}

// listOfUser reads one of a user's lists, and refuses a user who does not exist.
func listOfUser[T any](ctx context.Context, s *Server, userID string, read func(context.Context, ...string) (map[string][]T, error)) ([]T, error) {
	if _, err := s.Postgres.User(ctx, userID); err != nil {
		return nil, err
	}
	lists, err := read(ctx, userID)
	return lists[userID], err
}

type completion struct {
	Code       string `json:"code" example:"CS 1110"`
	Grade      string `json:"grade" example:"B+" doc:"IP while it is in progress."`
	InProgress bool   `json:"inProgress"`
	TermID     string `json:"termId,omitempty"`
}

func (s *Server) listCompletions(ctx context.Context, in *UserPath) (*reply[[]completion], error) {
	list, err := listOfUser(ctx, s, in.UserID, s.Postgres.CompletionsOf)
	return replyWith(convert(list, func(c enrollment.Completion) completion {
		return completion{c.Code, c.Grade, c.Grade == enrollment.InProgress, c.TermID}
	}), err)
}

func (s *Server) listTeaching(ctx context.Context, in *UserPath) (*reply[[]course], error) {
	courses, err := s.Postgres.CoursesTaughtBy(ctx, in.UserID)
	return replyWith(convert(courses, courseOf), err)
}

type unmetPrerequisite struct {
	UserID     string `json:"userId" example:"STU-00001"`
	Username   string `json:"username"`
	Email      string `json:"email"`
	TermID     string `json:"termId"`
	CourseID   string `json:"courseId"`
	CourseName string `json:"courseName"`
	Missing    string `json:"missing" example:"Needs CS 1110 with a C- or better; the student has a D in CS 1110"`
}

func (s *Server) listUnmetPrerequisites(ctx context.Context, in *struct {
	TermPath
	Paging
},
) (*reply[Page[unmetPrerequisite]], error) {
	if err := s.checkTerm(ctx, in.TermID); err != nil {
		return nil, err
	}
	all, err := s.Postgres.LacksInTerm(ctx, in.TermID, s.Ledger.Grades)
	if err != nil {
		return nil, err
	}
	return replyWith(pageWithUsers(ctx, s, in.Paging, all, func(l postgres.Lack) string { return l.UserID },
		func(l postgres.Lack, u postgres.User) unmetPrerequisite {
			return unmetPrerequisite{l.UserID, u.Name, u.Email, in.TermID, l.Course.ID, l.Course.Name, l.Missing}
		}))
}

// pageWithUsers cuts a page from a whole list, and reads the user of each entry on it.
func pageWithUsers[Row, T any](ctx context.Context, s *Server, p Paging, all []Row, userID func(Row) string, to func(Row, postgres.User) T) (Page[T], error) {
	shown := cut(p, all)
	users, err := s.Postgres.UsersByID(ctx, convert(shown, userID))
	byID := make(map[string]postgres.User, len(users))
	for _, user := range users {
		byID[user.ID] = user
	}
	return pageOf(p, shown, int64(len(all)), func(row Row) T { return to(row, byID[userID(row)]) }), err
}
