package api

import (
	"context"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/search"
)

func (s *Server) offeringRoutes(api huma.API) {
	const tag = "Courses"
	handle(api, route{
		id: "searchOfferings", at: "GET /terms/{termId}/offerings", tag: tag, access: access.Anyone, summary: "Search a term's offerings",
		doc: "The best match comes first. days, from, until, open, fits and eligible keep the sections that fit, and whose needs can be met by " +
			"others that fit. An offering matches if the words match a section that is kept. fits and eligible are for students who are signed in.",
		errors: []int{http.StatusForbidden},
	}, s.searchOfferings)
	handle(api, route{
		id: "searchCatalog", at: "GET /catalog/offerings", tag: tag, access: access.Anyone, summary: "Search all that goes in a term's cart",
		doc:    "The same search, over a term's offerings and those that have no term.",
		errors: []int{http.StatusForbidden, http.StatusNotFound},
	}, s.searchCatalog)
	handle(api, route{
		id: "getCourses", at: "GET /catalog/courses", tag: tag, access: access.Anyone, summary: "Get several courses",
		doc: "In no particular order. One that is unknown or removed is left out.",
	}, s.getCourses)
	handle(api, route{
		id: "getEligibility", at: "GET /users/{userId}/eligibility/{courseId}", tag: "Students", access: recordAccess,
		summary: "Hold a course's requirements against a student's record",
	}, s.getEligibility)
	handle(api, route{
		id: "getOffering", at: "GET /courses/{courseId}/offering", tag: tag, access: access.Anyone, summary: "Get a course's offering",
		doc: "Every active course of the same code and term, or of the same code and no term.",
	}, s.getOffering)
}

type offering struct {
	Code    string   `json:"code" example:"CS 2150" doc:"Empty for a course with no code, which is an offering of its own."`
	Name    string   `json:"name" example:"Program and Data Representation" doc:"That of its first section."`
	Courses []course `json:"courses" doc:"In the order of their sections, but those that the words match come first."`

	CrossListed []crossListing `json:"crossListed,omitempty" doc:"The courses of other offerings that share a pool with one of these. A search leaves it out."`
}

type crossListing struct {
	CourseID  string `json:"courseId"`
	Code      string `json:"code,omitempty"`
	Section   string `json:"section,omitempty"`
	Component string `json:"component,omitempty"`
	PoolID    string `json:"poolId"`
}

func offeringOf(o search.Offering) offering {
	return offering{Code: o.Code, Name: o.Name, Courses: convert(o.Courses, courseOf)}
}

// OfferingSearch is what both searches of offerings take.
type OfferingSearch struct {
	Query string   `query:"q" maxLength:"200" doc:"Words of a code, name, topic, department, class number or instructor, or their starts, in any order."`
	Code  string   `query:"code" maxLength:"50" doc:"Only the offering of this code. Case, spaces and hyphens are ignored."`
	Days  []string `query:"days,explode" maxItems:"7" doc:"Sections that meet on no other day than these, from MON to SUN. Repeated, or separated by commas."`
	From  string   `query:"from" maxLength:"8" example:"09:00" doc:"Sections that never start earlier."`
	Until string   `query:"until" maxLength:"8" example:"17:00" doc:"Sections that never end later."`
	Open  bool     `query:"open" doc:"Sections with a free seat, in their pool too."`

	Department string `query:"department" maxLength:"100" doc:"Offerings with a section of this department."`
	ForCaller
	Paging
}

func (s *Server) searchOfferings(ctx context.Context, in *struct {
	TermPath
	OfferingSearch
},
) (*reply[Page[offering]], error) {
	return s.findOfferings(ctx, &in.OfferingSearch, in.TermID, false)
}

func (s *Server) searchCatalog(ctx context.Context, in *struct {
	TermID string `query:"termId" maxLength:"50" doc:"If left out, only the offerings that have no term."`
	OfferingSearch
},
) (*reply[Page[offering]], error) {
	return s.findOfferings(ctx, &in.OfferingSearch, in.TermID, true)
}

func (s *Server) findOfferings(ctx context.Context, in *OfferingSearch, termID string, withTermless bool) (*reply[Page[offering]], error) {
	hours, err := search.ParseHours(in.Days, in.From, in.Until)
	if err != nil {
		return nil, err
	}
	sieve, err := s.sieve(ctx, in.ForCaller, termID)
	if err != nil {
		return nil, err
	}
	offerings, total, err := s.Search.Offerings(ctx, search.OfferingFilter{
		TermID: termID, WithTermless: withTermless, Query: in.Query, Code: in.Code, Department: in.Department, Hours: hours, OpenOnly: in.Open,
	}, sieve, in.page())
	return replyWith(pageOf(in.Paging, offerings, total, offeringOf), err)
}

func (s *Server) getOffering(ctx context.Context, in *CoursePath) (*reply[offering], error) {
	found, err := s.visibleCourse(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	whole, err := s.Search.OfferingOf(ctx, found)
	if err != nil {
		return nil, err
	}
	out := offeringOf(whole)
	others, err := s.Search.CrossListed(ctx, whole)
	out.CrossListed = convert(others, func(c enrollment.Course) crossListing {
		return crossListing{c.ID, c.Code, c.Section, c.Component, c.PoolID}
	})
	return replyWith(out, err)
}

func (s *Server) getCourses(ctx context.Context, in *struct {
	IDs []string `query:"id,explode" maxItems:"100" doc:"Repeated for each course."`
},
) (*reply[[]course], error) {
	found, err := s.Search.CoursesByID(ctx, in.IDs)
	return replyWith(convert(slices.DeleteFunc(found, func(c postgres.Course) bool { return !c.Active }), courseOf), err)
}
