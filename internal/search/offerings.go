package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/maruel/natural"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Offering is some of the active courses of one code in one term, or one course that has no code.
type Offering struct {
	Code, Name string
	Courses    []postgres.Course
}

// OfferingFilter narrows the offerings of a term. An empty field other than TermID lets everything through.
type OfferingFilter struct {
	TermID string
	// WithTermless adds the offerings of no term. They are all that an empty TermID has.
	WithTermless bool
	Query        string
	Code         string
	Department   string
	Hours        Hours
	OpenOnly     bool
}

// Sieve says whether a course suits the one who searches. A nil Sieve lets everything through.
type Sieve func(courseID string) bool

// Offerings returns a page of offerings, best match first, and how many there are in all.
func (s *Search) Offerings(ctx context.Context, f OfferingFilter, sieve Sieve, page postgres.Page) ([]Offering, int64, error) {
	from := s.crowd.join(ctx)
	shelf, known, err := s.shelfFor(ctx, from, postgres.Scope{TermID: f.TermID}, f.OpenOnly)
	if err != nil {
		return nil, 0, err
	}
	if !known {
		return nil, 0, enrollment.Refuse(enrollment.NotFound, "Term %s was not found", f.TermID)
	}
	found := shelf.findOfferings(offeringSearch{f, page}, sieve)
	var ids []string
	for _, o := range found.page {
		ids = append(ids, o.ids...)
	}
	courses, err := s.readCourses(ctx, from, ids)
	offerings := make([]Offering, len(found.page))
	for i, o := range found.page {
		offerings[i] = Offering{o.code, o.name, inOrder(courses, o.ids)}
	}
	return offerings, found.total, err
}

// OfferingOf returns the whole offering of a course, which may have no term. It reads no index.
func (s *Search) OfferingOf(ctx context.Context, course postgres.Course) (Offering, error) {
	if course.Code == "" {
		return Offering{Name: course.Name, Courses: []postgres.Course{course}}, nil
	}
	offered, err := s.store.OfferedWith(ctx, []*enrollment.Course{&course.Course})
	if err != nil {
		return Offering{}, err
	}
	sections := slices.DeleteFunc(offered[course.Offering()], func(c enrollment.Course) bool { return !c.Active })
	slices.SortFunc(sections, func(a, b enrollment.Course) int { return bySection(&a, &b) })
	first, ids := course.Course, make([]string, len(sections))
	for i, section := range slices.Backward(sections) {
		first, ids[i] = section, section.ID
	}
	courses, err := s.readCourses(ctx, s.crowd.join(ctx), ids)
	return Offering{first.Code, first.Name, inOrder(courses, ids)}, err
}

// CrossListed returns the active courses of other offerings that share a pool with one of an offering's.
func (s *Search) CrossListed(ctx context.Context, o Offering) ([]enrollment.Course, error) {
	var poolIDs []string
	own := keyed(o.Courses, courseID)
	for _, c := range o.Courses {
		if c.PoolID != "" {
			poolIDs = including(poolIDs, c.PoolID)
		}
	}
	if len(poolIDs) == 0 {
		return nil, nil
	}
	pooled, err := s.store.CoursesOfPools(ctx, poolIDs)
	var others []enrollment.Course
	for _, id := range poolIDs {
		others = append(others, slices.DeleteFunc(pooled[id], func(c enrollment.Course) bool { return !c.Active || own[c.ID] != nil })...)
	}
	return others, err
}

func bySection(a, b *enrollment.Course) int {
	return cmp.Or(natural.Compare(a.Section, b.Section), natural.Compare(a.ID, b.ID))
}
