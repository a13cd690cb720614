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
	handle(api, route{id: "searchCourses", at: "GET /courses/search", tag: tag, access: access.Anyone, summary: "Search courses"}, s.findCourses)
	handle(api, route{id: "getCourse", at: "GET /courses/{courseId}", tag: tag, access: access.Anyone, summary: "Get a course", doc: "Only admins and viewers see a removed one."}, s.getCourse)
	handle(api, route{id: "getCatalogFacets", at: "GET /catalog", tag: tag, access: access.Anyone, summary: "List the departments and terms to filter by"}, s.getFacets)
	handle(api, route{id: "createCourse", at: "POST /courses", tag: tag, status: http.StatusCreated, errors: conflict, summary: "Add a course"}, s.createCourse)
	handle(api, route{
		id: "updateCourse", at: "PATCH /courses/{courseId}", tag: tag, errors: slices.Concat(conflict, stale), summary: "Edit or restore a course",
		doc: "A capacity below the seats held is refused, and so is a pool without room for the course's students, or another term once anyone has enrolled or waited. No edit evicts anyone.",
	}, s.updateCourse)
	handle(api, route{
		id: "removeCourse", at: "DELETE /courses/{courseId}", tag: tag, status: http.StatusNoContent, errors: stale, summary: "Remove a course",
		doc: "It leaves search and takes no one new. Its enrollments stay.",
	}, s.removeCourse)
	handle(api, route{
		id: "getRoster", at: "GET /admin/courses/{courseId}/roster", tag: tag, access: access.Instructors, teaches: s.teaches,
		summary: "List a course's students or its waitlist",
	}, s.getRoster)
}

type meeting struct {
	Days  []string `json:"days" minItems:"1" maxItems:"7" enum:"MON,TUE,WED,THU,FRI,SAT,SUN"`
	Start string   `json:"start" pattern:"^[0-9]{2}:[0-9]{2}$" example:"09:00"`
	End   string   `json:"end" pattern:"^[0-9]{2}:[0-9]{2}$" example:"10:15" doc:"Before the start, for a meeting of up to 12 hours that runs past midnight."`
	From  string   `json:"from,omitempty" pattern:"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" doc:"The first day, as YYYY-MM-DD."`
	Until string   `json:"until,omitempty" pattern:"^[0-9]{4}-[0-9]{2}-[0-9]{2}$" doc:"The last day, as YYYY-MM-DD."`
	Room  string   `json:"room,omitempty" maxLength:"100" example:"Wilson Hall 301"`
}

type instructor struct {
	Name   string `json:"name" minLength:"1" maxLength:"100"`
	UserID string `json:"userId,omitempty" maxLength:"255" doc:"That user may read the roster, and grant permits for the course."`
}

type course struct {
	CourseID         string       `json:"courseId" example:"COMPSCI-50"`
	CourseName       string       `json:"courseName" example:"Introduction to Computer Science"`
	Department       string       `json:"department" example:"Computer Science"`
	Description      string       `json:"description"`
	TotalCapacity    int          `json:"totalCapacity" example:"600"`
	AvailableSeats   int          `json:"availableSeats" example:"342" doc:"The lesser of what the course and its pool have left, as Postgres has it: up to a second behind a rush."`
	EnrollmentCount  int          `json:"enrollmentCount" example:"258" doc:"The seats taken, with those on offer."`
	OfferedCount     int          `json:"offeredCount,omitempty" doc:"Those of the seats taken that are on offer."`
	WaitlistCount    int          `json:"waitlistCount"`
	IsActive         bool         `json:"isActive"`
	TermID           string       `json:"termId,omitempty"`
	Credits          float64      `json:"credits"`
	WaitlistCapacity *int         `json:"waitlistCapacity,omitempty" doc:"Absent for no limit; 0 for no waitlist."`
	OfferHours       *float64     `json:"offerHours,omitempty" doc:"How long a freed seat is held for a waiting student. Absent if the term decides; 0 if it is simply given."`
	Meetings         []meeting    `json:"meetings"`
	Code             string       `json:"code,omitempty" example:"CS 2150"`
	Number           string       `json:"number,omitempty" example:"15463" doc:"The class number."`
	Section          string       `json:"section,omitempty" example:"001"`
	Component        string       `json:"component,omitempty" example:"LEC"`
	Topic            string       `json:"topic,omitempty"`
	Needs            []string     `json:"needs,omitempty" doc:"The components of its offering that must be taken with it."`
	Group            string       `json:"group,omitempty"`
	Repeatable       bool         `json:"repeatable,omitempty"`
	PoolID           string       `json:"poolId,omitempty"`
	CreditsMax       float64      `json:"creditsMax,omitempty" doc:"If set, students pick their credits, from credits up to this."`
	Instructors      []instructor `json:"instructors,omitempty"`
	Archived         bool         `json:"archived,omitempty" doc:"Its term is archived."`
	CreatedAt        time.Time    `json:"createdAt"`
	UpdatedAt        time.Time    `json:"updatedAt"`
	Eligibility
	Warned
}

func courseOf(c postgres.Course) course {
	return course{
		CourseID: c.ID, CourseName: c.Name, Department: c.Department, Description: c.Description,
		TotalCapacity: c.Capacity, AvailableSeats: c.Available, EnrollmentCount: c.Enrolled, WaitlistCount: c.Waitlisted,
		IsActive: c.Active, TermID: c.TermID, Credits: c.Credits, WaitlistCapacity: c.WaitlistCapacity, OfferHours: c.OfferHours, OfferedCount: c.Offered,
		Meetings: convert(c.Meetings, func(m enrollment.Meeting) meeting { return meeting(m) }),
		Code:     c.Code, Number: c.Number, Section: c.Section, Component: c.Component, Topic: c.Topic, Needs: c.Needs, Group: c.Group,
		Repeatable: c.Repeatable, PoolID: c.PoolID, CreditsMax: c.CreditsMax, Archived: c.Archived,
		Instructors: convert(c.Instructors, func(i enrollment.Instructor) instructor { return instructor(i) }),
		CreatedAt:   c.CreatedAt, UpdatedAt: c.UpdatedAt, Eligibility: eligibilityOf(c),
	}
}

// visibleCourse shows a removed course to admins and viewers alone.
func (s *Server) visibleCourse(ctx context.Context, id string) (postgres.Course, error) {
	found, err := s.Postgres.Course(ctx, id)
	if err == nil && !found.Active && !seesAll(ctx) {
		err = enrollment.Refuse(enrollment.CourseNotFound, "Course %s was not found", id)
	}
	return found, err
}

func (s *Server) getCourse(ctx context.Context, in *CoursePath) (*tagged[course], error) {
	found, err := s.visibleCourse(ctx, in.CourseID)
	return replyTagged(courseOf(found), found.Revision, err)
}

type facets struct {
	Departments   []string     `json:"departments"`
	Terms         []string     `json:"terms" doc:"Those that are not archived, whatever termId is."`
	ArchivedTerms []string     `json:"archivedTerms,omitempty"`
	TermDetails   []publicTerm `json:"termDetails,omitempty" doc:"The terms that are set up and not archived."`
}

type publicTerm struct {
	ID string `json:"termId" example:"2027-SPRING"`
	TermDetails
	OpensAt  *time.Time `json:"opensAt,omitempty" doc:"A student's own time may differ."`
	ClosesAt *time.Time `json:"closesAt,omitempty"`
}

func (s *Server) getFacets(ctx context.Context, in *TermScope) (*reply[facets], error) {
	found, err := s.Postgres.Facets(ctx, in.TermID)
	if err != nil {
		return nil, err
	}
	out := facets{Departments: found.Departments, Terms: found.Terms, ArchivedTerms: found.ArchivedTerms}
	terms, err := s.Postgres.Terms(ctx)
	for _, t := range convert(terms, termOf) {
		if t.ArchiveState == "" {
			out.TermDetails = append(out.TermDetails, publicTerm{t.ID, t.TermDetails, t.OpensAt, t.ClosesAt})
		}
	}
	return replyWith(out, err)
}

// CourseDetails are the fields that both a new course and a patch may leave out.
type CourseDetails struct {
	Department       clearable[string]  `json:"department,omitzero" maxLength:"100" example:"Computer Science"`
	Description      clearable[string]  `json:"description,omitzero" maxLength:"10000"`
	IsActive         *bool              `json:"isActive,omitempty"`
	TermID           clearable[string]  `json:"termId,omitzero" maxLength:"50" doc:"Windows, credit limits, holds and clashes apply within a term."`
	Credits          clearable[float64] `json:"credits,omitzero" minimum:"0" maximum:"1000"`
	WaitlistCapacity clearable[int]     `json:"waitlistCapacity,omitzero" minimum:"0" maximum:"1000000" doc:"null for no limit; 0 for no waitlist."`
	OfferHours       clearable[float64] `json:"offerHours,omitzero" minimum:"0" maximum:"720" doc:"Hold a freed seat this long for a waiting student. 0 simply gives it; null leaves it to the term."`
	Meetings         *[]meeting         `json:"meetings,omitempty" maxItems:"50"`

	Code        clearable[string]  `json:"code,omitzero" maxLength:"50" doc:"The courses of one code in one term are an offering. Case, spaces and hyphens are ignored."`
	Number      clearable[string]  `json:"number,omitzero" maxLength:"50" doc:"The class number."`
	Section     clearable[string]  `json:"section,omitzero" maxLength:"50"`
	Component   clearable[string]  `json:"component,omitzero" maxLength:"20" doc:"Such as LEC or LAB. A student holds one course of each component in an offering."`
	Topic       clearable[string]  `json:"topic,omitzero" maxLength:"255"`
	Needs       *[]string          `json:"needs,omitempty" maxItems:"7" doc:"The components that must be taken with it. The offering must have them."`
	Group       clearable[string]  `json:"group,omitzero" maxLength:"50" doc:"Linked courses that both have a group must have the same."`
	Repeatable  *bool              `json:"repeatable,omitempty" doc:"A student may hold several such courses of one component."`
	PoolID      clearable[string]  `json:"poolId,omitzero" maxLength:"50" doc:"The courses of a pool share its capacity, and must be in one term."`
	CreditsMax  clearable[float64] `json:"creditsMax,omitzero" minimum:"0" maximum:"1000" doc:"Lets students pick their credits, from credits up to this."`
	Instructors *[]instructor      `json:"instructors,omitempty" maxItems:"20"`

	EligibilityEdit
}

func (d *CourseDetails) edit(id string, name *string, capacity *int) enrollment.CourseEdit {
	edit := enrollment.CourseEdit{
		ID: id, Name: name, Capacity: capacity, Department: d.Department.editOrZero(), Description: d.Description.editOrZero(),
		Active: d.IsActive, TermID: d.TermID.editOrZero(), Credits: d.Credits.editOrZero(), WaitlistCapacity: d.WaitlistCapacity.edit(),
		Code: d.Code.editOrZero(), Number: d.Number.editOrZero(), Section: d.Section.editOrZero(), Component: d.Component.editOrZero(),
		Topic: d.Topic.editOrZero(), Needs: d.Needs, Group: d.Group.editOrZero(), Repeatable: d.Repeatable,
		PoolID: d.PoolID.editOrZero(), CreditsMax: d.CreditsMax.editOrZero(), OfferHours: d.OfferHours.edit(),
	}
	if d.Instructors != nil {
		edit.Instructors = new(convert(*d.Instructors, func(i instructor) enrollment.Instructor { return enrollment.Instructor(i) }))
	}
	if d.Meetings != nil {
		edit.Meetings = new(convert(*d.Meetings, func(m meeting) enrollment.Meeting { return enrollment.Meeting(m) }))
	}
	d.addTo(&edit)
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
