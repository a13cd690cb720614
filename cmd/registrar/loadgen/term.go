package loadgen

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// readTerm returns the active courses of the plan's term, if it names one.
func (p *Plan) readTerm(ctx context.Context, t Target) (courses []enrollment.Course, err error) {
	if p.Term == "" {
		return nil, nil
	}
	if p.Scenario == Hot || p.Scenario == SoldOut {
		return nil, fmt.Errorf("--scenario %s needs courses of its own, so it can't go with --term", p.Scenario)
	}
	const size = 200
	for number := 0; len(courses) == number*size; number++ {
		var page struct{ Content []enrollment.Course }
		path := fmt.Sprintf("/courses?termId=%s&size=%d&page=%d", url.QueryEscape(p.Term), size, number)
		if err := t.ask(ctx, t.Admin, http.MethodGet, path, nil, &page); err != nil {
			return nil, err
		}
		courses = append(courses, page.Content...)
	}
	if len(leadsOf(courses)) == 0 {
		return nil, fmt.Errorf("the term %s has no courses", p.Term)
	}
	return courses, nil
}

// lead is a course that students ask for, with the courses that fit each of its needs.
type lead struct {
	*enrollment.Course
	fitting [][]*enrollment.Course
}

// leadsOf leaves out the labs that are asked for along with a lecture.
func leadsOf(courses []enrollment.Course) (leads []lead) {
	offerings := map[enrollment.Offering][]*enrollment.Course{}
	for i := range courses {
		if c := &courses[i]; c.Code != "" {
			offerings[c.Offering()] = append(offerings[c.Offering()], c)
		}
	}
	for i := range courses {
		l := lead{Course: &courses[i]}
		offering := offerings[l.Offering()]
		first := slices.IndexFunc(offering, func(other *enrollment.Course) bool { return len(other.Needs) > 0 })
		if first >= 0 && slices.Contains(offering[first].Needs, l.Component) {
			continue
		}
		for _, need := range l.Needs {
			fitting := slices.DeleteFunc(slices.Clone(offering), func(other *enrollment.Course) bool { return other.Component != need || !other.Serves(l.Course) })
			if len(fitting) > 0 {
				l.fitting = append(l.fitting, fitting)
			}
		}
		leads = append(leads, l)
	}
	return leads
}

// choose makes a term's courses the ones to ask for, and gives each that needs others some that go with it.
func (p *Plan) choose(courses []enrollment.Course) {
	for i, l := range leadsOf(courses) {
		p.courses = append(p.courses, l.ID)
		for _, fitting := range l.fitting {
			p.with[l.ID] = append(p.with[l.ID], fitting[i%len(fitting)].ID)
		}
	}
	p.Courses = len(p.courses)
	// A student asks for neighbours in this list, which by id would be the sections of one course.
	rand.New(rand.NewPCG(0, 0)).Shuffle(p.Courses, func(i, j int) { p.courses[i], p.courses[j] = p.courses[j], p.courses[i] })
}

// awaitSeatless waits until the students have no seat. A term's counts can't tell, since they include real students.
func (p *Plan) awaitSeatless(ctx context.Context, t Target) error {
	_, err := await(ctx, time.Second, p.removalTimeout(), "the students' courses to be dropped", func() (bool, error) {
		seated := false
		err := t.ExportedSeats(ctx, func(_, userID string) bool {
			_, seated = p.studentNumber(userID)
			return !seated
		})
		return !seated, err
	})
	return err
}
