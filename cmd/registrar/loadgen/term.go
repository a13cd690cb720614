package loadgen

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"
)

// readTerm makes the term's active courses the ones to ask for.
func (p *Plan) readTerm(ctx context.Context, t Target) error {
	if p.Scenario == Hot || p.Scenario == SoldOut {
		return fmt.Errorf("--scenario %s needs courses of its own, so it can't go with --term", p.Scenario)
	}
	const size = 200
	for number := 0; len(p.courses) == number*size; number++ {
		var page struct{ Content []struct{ CourseID string } }
		path := fmt.Sprintf("/courses?termId=%s&size=%d&page=%d", url.QueryEscape(p.Term), size, number)
		if err := t.ask(ctx, t.Admin, http.MethodGet, path, nil, &page); err != nil {
			return err
		}
		for _, course := range page.Content {
			p.courses = append(p.courses, course.CourseID)
		}
	}
	if p.Courses = len(p.courses); p.Courses == 0 {
		return fmt.Errorf("the term %s has no courses", p.Term)
	}
	// A student asks for neighbours in this list, which by id would be the sections of one course.
	rand.New(rand.NewPCG(0, 0)).Shuffle(p.Courses, func(i, j int) { p.courses[i], p.courses[j] = p.courses[j], p.courses[i] })
	return nil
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
