package api

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) permitRoutes(api huma.API) {
	const tag, permitters = "Holds and permits", access.Advisers | access.Instructors
	handle(api, route{id: "listPermits", at: "GET /users/{userId}/permits", tag: tag, access: recordAccess, summary: "List a student's permits"}, s.listPermits)
	handle(api, route{
		id: "listCoursePermits", at: "GET /admin/courses/{courseId}/permits", tag: tag, access: permitters, teaches: s.teaches,
		summary: "List the permits that name a course", doc: "Those for its code are not among them.",
	}, s.listCoursePermits)
	handle(api, route{
		id: "grantPermit", at: "POST /admin/permits", tag: tag, access: permitters, teaches: s.teaches, status: http.StatusCreated, errors: []int{http.StatusNotFound},
		summary: "Let a student break some rules, for a course or a code",
		doc: "It enrolls nobody. An instructor names a course of their own, and can't waive CAPACITY. Nobody gives one to themselves. " +
			"Sending the same permit again answers with the one that there is.",
	}, s.grantPermit)
	handle(api, route{
		id: "revokePermit", at: "DELETE /admin/permits/{id}", tag: tag, access: permitters, teaches: s.teaches, status: http.StatusNoContent,
		summary: "Revoke a permit", doc: "Whoever could have granted it may. A seat that it gave stays.",
	}, s.revokePermit)
}

// PermitTerms say what a permit allows.
type PermitTerms struct {
	UserID    string              `json:"userId" minLength:"1" maxLength:"255" example:"STU-00001"`
	CourseID  string              `json:"courseId,omitempty" maxLength:"50" example:"COMPSCI-50" doc:"Either this or code."`
	Code      string              `json:"code,omitempty" maxLength:"50" doc:"For every course of this code, in any term."`
	Waives    []enrollment.Waiver `json:"waives" minItems:"1" maxItems:"7" enum:"PREREQUISITE,RESTRICTION,CONSENT,RESERVE,TIME_CONFLICT,CREDIT_LIMIT,CAPACITY"`
	Reason    string              `json:"reason" minLength:"1" maxLength:"500" example:"Took the same course elsewhere" doc:"The student sees it."`
	ExpiresAt *time.Time          `json:"expiresAt,omitempty"`
}

type permit struct {
	ID string `json:"id"`
	PermitTerms
	Username  string    `json:"username,omitempty" doc:"In a course's list."`
	Expired   bool      `json:"expired"`
	GrantedBy string    `json:"grantedBy"`
	GrantedAt time.Time `json:"grantedAt"`
	Warned
}

func permitOf(p enrollment.Permit) permit {
	return permit{
		ID: p.ID, PermitTerms: PermitTerms{p.UserID, p.CourseID, p.Code, p.Waives, p.Reason, p.ExpiresAt},
		Expired: p.Expired(time.Now()), GrantedBy: p.GrantedBy, GrantedAt: p.GrantedAt,
	}
}

func (s *Server) listPermits(ctx context.Context, in *UserPath) (*reply[[]permit], error) {
	permits, err := listOfUser(ctx, s, in.UserID, s.Postgres.PermitsOf)
	return replyWith(convert(permits, permitOf), err)
}

func (s *Server) listCoursePermits(ctx context.Context, in *struct {
	CoursePath
	Paging
},
) (*reply[Page[permit]], error) {
	if _, err := s.Postgres.Course(ctx, in.CourseID); err != nil {
		return nil, err
	}
	all, err := s.Postgres.PermitsOfCourse(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	return replyWith(pageWithUsers(ctx, s, in.Paging, all, func(p enrollment.Permit) string { return p.UserID },
		func(p enrollment.Permit, student postgres.User) permit {
			out := permitOf(p)
			out.Username = student.Name
			return out
		}))
}

type newPermit struct{ PermitTerms }

func (s *Server) grantPermit(ctx context.Context, in *struct{ Body newPermit }) (*reply[permit], error) {
	b := in.Body
	wanted := enrollment.Permit{UserID: b.UserID, CourseID: b.CourseID, Code: b.Code, Waives: b.Waives, Reason: b.Reason, ExpiresAt: b.ExpiresAt}
	if err := wanted.Check(); err != nil {
		return nil, err
	}
	if err := s.mayPermit(ctx, wanted); err != nil {
		return nil, err
	}
	granted, warnings, err := s.Catalog.GrantPermit(ctx, actor(ctx), wanted)
	out := permitOf(granted)
	out.Warnings = warnings
	return replyWith(out, err)
}

func (s *Server) revokePermit(ctx context.Context, in *Ending) (*struct{}, error) {
	found, err := s.Postgres.Permit(ctx, in.ID)
	if err == nil {
		err = s.mayPermit(ctx, found)
	}
	if err != nil {
		return nil, err
	}
	return nil, s.Catalog.RevokePermit(ctx, actor(ctx), found, in.Reason)
}

var errBeyondInstructor = enrollment.Refuse(enrollment.Forbidden, "An instructor's permit must name one of their courses by its id, and can't waive CAPACITY")

// mayPermit holds one who got in only as an instructor to their own course.
func (s *Server) mayPermit(ctx context.Context, p enrollment.Permit) error {
	if access.Advisers.Check(actor(ctx), "") == nil {
		return nil
	}
	if p.CourseID == "" || slices.Contains(p.Waives, enrollment.WaiveCapacity) {
		return errBeyondInstructor
	}
	return s.teaches(ctx, p.CourseID)
}

// teaches refuses a caller who is no instructor of a course, or of any if courseID is empty.
func (s *Server) teaches(ctx context.Context, courseID string) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	teaches, err := s.Postgres.Teaches(ctx, actor(ctx).ID, courseID)
	if err == nil && !teaches {
		return access.ErrUnlessTeaching
	}
	return err
}
