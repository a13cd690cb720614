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

// readTerm makes the term's active courses the ones to ask for.
func (p *Plan) readTerm(ctx context.Context, t Target) error {
	if p.Scenario == Hot || p.Scenario == SoldOut {
		return fmt.Errorf("--scenario %s needs courses of its own, so it can't go with --term", p.Scenario)
	}
	const size = 200
	var courses []enrollment.Course
	for number := 0; len(courses) == number*size; number++ {
		var page struct{ Content []enrollment.Course }
		path := fmt.Sprintf("/courses?termId=%s&size=%d&page=%d", url.QueryEscape(p.Term), size, number)
		if err := t.ask(ctx, t.Admin, http.MethodGet, path, nil, &page); err != nil {
			return err
		}
		courses = append(courses, page.Content...)
	}
	p.choose(courses)
	if p.Courses = len(p.courses); p.Courses == 0 {
		return fmt.Errorf("the term %s has no courses", p.Term)
	}
	// A student asks for neighbours in this list, which by id would be the sections of one course.
	rand.New(rand.NewPCG(0, 0)).Shuffle(p.Courses, func(i, j int) { p.courses[i], p.courses[j] = p.courses[j], p.courses[i] })
	return nil
}

// choose gives each course that needs others some that go with it. A lab that is asked for that way is not asked for by itself.
func (p *Plan) choose(courses []enrollment.Course) {
	offerings := map[enrollment.Offering][]enrollment.Course{}
	for _, c := range courses {
		if c.Code != "" {
			offerings[c.Offering()] = append(offerings[c.Offering()], c)
		}
	}
	for i, c := range courses {
		offering := offerings[c.Offering()]
		lead := slices.IndexFunc(offering, func(other enrollment.Course) bool { return len(other.Needs) > 0 })
		if lead >= 0 && slices.Contains(offering[lead].Needs, c.Component) {
			continue
		}
		p.courses = append(p.courses, c.ID)
		for _, need := range c.Needs {
			fitting := slices.DeleteFunc(slices.Clone(offering), func(other enrollment.Course) bool { return other.Component != need || !other.Serves(&c) })
			if len(fitting) > 0 {
				p.with[c.ID] = append(p.with[c.ID], fitting[i%len(fitting)].ID)
			}
		}
	}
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
