package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/search"
)

func (s *Server) offeringRoutes(api huma.API) {
	const tag = "Courses"
	handle(api, route{
		id: "searchOfferings", at: "GET /terms/{termId}/offerings", tag: tag, access: access.Anyone, summary: "Search a term's offerings",
		doc: "The best match comes first. days, from, until and open keep the sections that fit, and whose needs can be met by others that fit. " +
			"An offering matches if the words match a section that is kept.",
	}, s.searchOfferings)
	handle(api, route{
		id: "getOffering", at: "GET /courses/{courseId}/offering", tag: tag, access: access.Anyone, summary: "Get a course's offering",
		doc: "Every active course of the same code and term, or of the same code and no term.",
	}, s.getOffering)
}

type offering struct {
	Code    string   `json:"code" example:"CS 2150" doc:"Empty for a course with no code, which is an offering of its own."`
	Name    string   `json:"name" example:"Program and Data Representation" doc:"That of its first section."`
	Courses []course `json:"courses" doc:"In the order of their sections, but those that the words match come first."`
}

func offeringOf(o search.Offering) offering {
	return offering{o.Code, o.Name, convert(o.Courses, courseOf)}
}

func (s *Server) searchOfferings(ctx context.Context, in *struct {
	TermPath
	Query string   `query:"q" maxLength:"200" doc:"Words of a code, name, topic, department, class number or instructor, or their starts, in any order."`
	Code  string   `query:"code" maxLength:"50" doc:"Only the offering of this code. Case, spaces and hyphens are ignored."`
	Days  []string `query:"days,explode" maxItems:"7" doc:"Sections that meet on no other day than these, from MON to SUN. Repeated, or separated by commas."`
	From  string   `query:"from" maxLength:"8" example:"09:00" doc:"Sections that never start earlier."`
	Until string   `query:"until" maxLength:"8" example:"17:00" doc:"Sections that never end later."`
	Open  bool     `query:"open" doc:"Sections with a free seat, in their pool too."`
	Paging
},
) (*reply[Page[offering]], error) {
	hours, err := search.ParseHours(in.Days, in.From, in.Until)
	if err != nil {
		return nil, err
	}
	offerings, total, err := s.Search.Offerings(ctx, search.OfferingFilter{
		TermID: in.TermID, Query: in.Query, Code: in.Code, Hours: hours, OpenOnly: in.Open,
	}, in.page())
	return replyWith(pageOf(in.Paging, offerings, total, offeringOf), err)
}

func (s *Server) getOffering(ctx context.Context, in *CoursePath) (*reply[offering], error) {
	found, err := s.visibleCourse(ctx, in.CourseID)
	if err != nil {
		return nil, err
	}
	whole, err := s.Search.OfferingOf(ctx, found)
	return replyWith(offeringOf(whole), err)
}
