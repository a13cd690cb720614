package api

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

func (s *Server) courseRoutes(api huma.API) {
	const tag = "Courses"
	conflict, stale := []int{http.StatusConflict}, []int{http.StatusPreconditionFailed}
	handle(api, route{id: "listCourses", at: "GET /courses", tag: tag, access: access.Anyone, summary: "List the active courses"}, s.findCourses)
	handle(api, route{id: "searchCourses", at: "GET /courses/search", tag: tag, access: access.Anyone, summary: "Search courses by name and id"}, s.findCourses)
	handle(api, route{id: "getCourse", at: "GET /courses/{courseId}", tag: tag, access: access.Anyone, summary: "Get a course", doc: "Only admins see a removed one."}, s.getCourse)
	handle(api, route{id: "getCatalogFacets", at: "GET /catalog", tag: tag, access: access.Anyone, summary: "List the departments and terms to filter by"}, s.getFacets)
	handle(api, route{id: "createCourse", at: "POST /courses", tag: tag, status: http.StatusCreated, errors: conflict, summary: "Add a course"}, s.createCourse)
	handle(api, route{
		id: "updateCourse", at: "PATCH /courses/{courseId}", tag: tag, errors: slices.Concat(conflict, stale), summary: "Edit or restore a course",
		doc: "A capacity below the seats held is refused, and so is another term for a course with students. No edit evicts anyone.",
	}, s.updateCourse)
	handle(api, route{
		id: "removeCourse", at: "DELETE /courses/{courseId}", tag: tag, status: http.StatusNoContent, errors: stale, summary: "Remove a course",
		doc: "It leaves search and takes no one new. Its enrollments stay.",
	}, s.removeCourse)
	handle(api, route{id: "getRoster", at: "GET /admin/courses/{courseId}/roster", tag: tag, summary: "List a course's students or its waitlist"}, s.getRoster)
}

type meeting struct {
	Days  []string `json:"days" minItems:"1" maxItems:"7" enum:"MON,TUE,WED,THU,FRI,SAT,SUN"`
	Start string   `json:"start" pattern:"^[0-9]{2}:[0-9]{2}$" example:"09:00"`
	End   string   `json:"end" pattern:"^[0-9]{2}:[0-9]{2}$" example:"10:15" doc:"Before the start, for a meeting of up to 12 hours that runs past midnight."`
	From  string   `json:"from,omitempty" pattern:"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" doc:"The first day, as YYYY-MM-DD."`
	Until string   `json:"until,omitempty" pattern:"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" doc:"The last day, as YYYY-MM-DD."`
}

type course struct {
	CourseID         string    `json:"courseId" example:"COMPSCI-50"`
	CourseName       string    `json:"courseName" example:"Introduction to Computer Science"`
	Department       string    `json:"department" example:"Computer Science"`
	Description      string    `json:"description"`
	TotalCapacity    int       `json:"totalCapacity" example:"600"`
	AvailableSeats   int       `json:"availableSeats" example:"342" doc:"As Postgres has it, up to a second behind a rush."`
	EnrollmentCount  int       `json:"enrollmentCount" example:"258"`
	WaitlistCount    int       `json:"waitlistCount"`
	IsActive         bool      `json:"isActive"`
	TermID           string    `json:"termId,omitempty"`
	Credits          float64   `json:"credits"`
	WaitlistCapacity *int      `json:"waitlistCapacity,omitempty" doc:"Absent for no limit; 0 for no waitlist."`
	Meetings         []meeting `json:"meetings"`
	CreatedAt        time.Time `json:"createdAt"`
	UpdatedAt        time.Time `json:"updatedAt"`
	Warned
}

func courseOf(c postgres.Course) course {
	return course{
		CourseID: c.ID, CourseName: c.Name, Department: c.Department, Description: c.Description,
		TotalCapacity: c.Capacity, AvailableSeats: c.Capacity - c.Enrolled, EnrollmentCount: c.Enrolled, WaitlistCount: c.Waitlisted,
		IsActive: c.Active, TermID: c.TermID, Credits: c.Credits, WaitlistCapacity: c.WaitlistCapacity,
		Meetings:  convert(c.Meetings, func(m enrollment.Meeting) meeting { return meeting(m) }),
		CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt,
	}
}

func (s *Server) getCourse(ctx context.Context, in *CoursePath) (*tagged[course], error) {
	found, err := s.Postgres.Course(ctx, in.CourseID)
	if err == nil && !found.Active && !isAdmin(ctx) {
		err = enrollment.Refuse(enrollment.CourseNotFound, "Course %s was not found", in.CourseID)
	}
	return replyTagged(courseOf(found), found.Revision, err)
}

type facets struct {
	Departments []string `json:"departments"`
	Terms       []string `json:"terms"`
}

func (s *Server) getFacets(ctx context.Context, _ *struct{}) (*reply[facets], error) {
	departments, terms, err := s.Postgres.Facets(ctx)
	return replyWith(facets{departments, terms}, err)
}

// CourseDetails are the fields that both a new course and a patch may leave out.
type CourseDetails struct {
	Department       clearable[string]  `json:"department,omitzero" maxLength:"100" example:"Computer Science"`
	Description      clearable[string]  `json:"description,omitzero" maxLength:"10000"`
	IsActive         *bool              `json:"isActive,omitempty"`
	TermID           clearable[string]  `json:"termId,omitzero" maxLength:"50" doc:"Windows, credit limits, holds and clashes apply within a term."`
	Credits          clearable[float64] `json:"credits,omitzero" minimum:"0" maximum:"1000"`
	WaitlistCapacity clearable[int]     `json:"waitlistCapacity,omitzero" minimum:"0" maximum:"1000000" doc:"null for no limit; 0 for no waitlist."`
	Meetings         *[]meeting         `json:"meetings,omitempty" maxItems:"50"`
}

func (d *CourseDetails) edit(id string, name *string, capacity *int) enrollment.CourseEdit {
	edit := enrollment.CourseEdit{
		ID: id, Name: name, Capacity: capacity, Department: d.Department.editOrZero(), Description: d.Description.editOrZero(),
		Active: d.IsActive, TermID: d.TermID.editOrZero(), Credits: d.Credits.editOrZero(), WaitlistCapacity: d.WaitlistCapacity.edit(),
	}
	if d.Meetings != nil {
		edit.Meetings = new(convert(*d.Meetings, func(m meeting) enrollment.Meeting { return enrollment.Meeting(m) }))
	}
	return edit
}

type newCourse struct {
	CourseID      string `json:"courseId" minLength:"1" maxLength:"50" example:"CS-NEW-101"`
	CourseName    string `json:"courseName" minLength:"1" maxLength:"255" example:"Introduction to Machine Learning"`
	TotalCapacity int    `json:"totalCapacity" minimum:"0" maximum:"1000000" example:"150"`
	CourseDetails
}

func (s *Server) createCourse(ctx context.Context, in *struct{ Body newCourse }) (*tagged[course], error) {
	b := &in.Body
	if err := enrollment.CheckID("courseId", b.CourseID); err != nil {
		return nil, err
	}
	return s.editCourse(ctx, catalog.Options{Actor: actor(ctx), Mode: catalog.Create}, b.edit(b.CourseID, &b.CourseName, &b.TotalCapacity))
}

type coursePatch struct {
	CourseName    *string `json:"courseName,omitempty" minLength:"1" maxLength:"255"`
	TotalCapacity *int    `json:"totalCapacity,omitempty" minimum:"0" maximum:"1000000" example:"200"`
	CourseDetails
}

func (s *Server) updateCourse(ctx context.Context, in *struct {
	CoursePath
	Precondition
	Body coursePatch
},
) (*tagged[course], error) {
	return s.editCourse(ctx, in.options(ctx, catalog.Update), in.Body.edit(in.CourseID, in.Body.CourseName, in.Body.TotalCapacity))
}

func (s *Server) removeCourse(ctx context.Context, in *struct {
	CoursePath
	Precondition
},
) (*struct{}, error) {
	_, err := s.editCourse(ctx, in.options(ctx, catalog.Update), enrollment.CourseEdit{ID: in.CourseID, Active: new(false)})
	return nil, err
}

func (s *Server) editCourse(ctx context.Context, o catalog.Options, edit enrollment.CourseEdit) (*tagged[course], error) {
	result, err := s.Catalog.EditCourses(ctx, o, edit)
	if err != nil {
		return nil, err
	}
	out, err := s.getCourse(ctx, &CoursePath{edit.ID})
	out.Body.Warnings = result.Warnings
	return out, err
}
