package api

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// prerequisite has one of all, any and code.
type prerequisite struct {
	All        []prerequisite `json:"all,omitempty" maxItems:"50"`
	Any        []prerequisite `json:"any,omitempty" maxItems:"50"`
	Code       string         `json:"code,omitempty" maxLength:"50" example:"CS 1110"`
	MinGrade   string         `json:"minGrade,omitempty" maxLength:"10" example:"C-" doc:"With code. Any passing grade if left out."`
	Concurrent bool           `json:"concurrent,omitempty" doc:"With code. A seat in the same term counts too."`
}

func prerequisiteOf(p enrollment.Prerequisite) prerequisite {
	return prerequisite{convert(p.All, prerequisiteOf), convert(p.Any, prerequisiteOf), p.Code, p.MinGrade, p.Concurrent}
}

// prerequisiteEdit tells null, which clears the tree, from absence.
type prerequisiteEdit struct{ tree *enrollment.Prerequisite }

func (p *prerequisiteEdit) UnmarshalJSON(data []byte) error {
	p.tree = &enrollment.Prerequisite{}
	return json.Unmarshal(data, p.tree)
}

// Schema implements huma.SchemaProvider.
func (*prerequisiteEdit) Schema(r huma.Registry) *huma.Schema {
	return r.Schema(reflect.TypeFor[prerequisite](), true, "")
}

type reserve struct {
	Tag   string     `json:"tag" minLength:"1" maxLength:"50" example:"CS-MAJOR"`
	Seats int        `json:"seats" minimum:"1" maximum:"1000000" example:"10"`
	Until *time.Time `json:"until,omitempty" doc:"When the unused ones open to all. Never, if left out."`
}

// Eligibility says who may take a course's seats.
type Eligibility struct {
	Prerequisites     *prerequisite `json:"prerequisites,omitempty"`
	PrerequisitesText string        `json:"prerequisitesText,omitempty" example:"CS 1110 or CS 1111 with a C- or better" doc:"The same, for people to read."`
	RestrictedTo      []string      `json:"restrictedTo,omitempty" doc:"Tags, of which a student needs one."`
	Consent           bool          `json:"consent,omitempty" doc:"A student needs a permit that waives CONSENT."`
	Reserves          []reserve     `json:"reserves,omitempty"`
	ReservedSeats     int           `json:"reservedSeats,omitempty" doc:"Those of availableSeats that the reserves keep."`
	OverCapacityCount int           `json:"overCapacityCount,omitempty" doc:"Those of enrollmentCount whom someone allowed beyond the capacity."`
}

func eligibilityOf(c postgres.Course) Eligibility {
	e := Eligibility{
		RestrictedTo: c.RestrictedTo, Consent: c.Consent, ReservedSeats: c.Reserved, OverCapacityCount: c.OverCapacity,
		Reserves: convert(c.Reserves, func(r enrollment.Reserve) reserve { return reserve(r) }),
	}
	if !c.Prerequisites.IsZero() {
		e.Prerequisites, e.PrerequisitesText = new(prerequisiteOf(c.Prerequisites)), c.Prerequisites.Words()
	}
	return e
}

// EligibilityEdit sets who may take a course's seats. It evicts nobody.
type EligibilityEdit struct {
	Prerequisites prerequisiteEdit `json:"prerequisites,omitzero" doc:"A tree of at most 6 levels and 50 codes. {} clears it."`
	RestrictedTo  *[]string        `json:"restrictedTo,omitempty" maxItems:"50" doc:"Tags, of which a student needs one."`
	Consent       *bool            `json:"consent,omitempty" doc:"A student needs a permit that waives CONSENT."`
	Reserves      *[]reserve       `json:"reserves,omitempty" maxItems:"10" doc:"Seats that are kept for students with a tag. Together they must fit the capacity."`
}

func (e *EligibilityEdit) addTo(edit *enrollment.CourseEdit) {
	edit.Prerequisites, edit.RestrictedTo, edit.Consent = e.Prerequisites.tree, e.RestrictedTo, e.Consent
	if e.Reserves != nil {
		edit.Reserves = new(convert(*e.Reserves, func(r reserve) enrollment.Reserve { return enrollment.Reserve(r) }))
	}
}

// SeatTerms say how a student came by a seat that is not an ordinary one.
type SeatTerms struct {
	Reserve        string `json:"reserve,omitempty" doc:"The tag of the reserve that the seat came from."`
	OverCapacity   bool   `json:"overCapacity,omitempty" doc:"The seat was given beyond the capacity."`
	OverCapacityBy string `json:"overCapacityBy,omitempty" doc:"The user who allowed that."`
}

func seatTerms(reserve, overCapacityBy string) SeatTerms {
	return SeatTerms{reserve, overCapacityBy != "", overCapacityBy}
}
