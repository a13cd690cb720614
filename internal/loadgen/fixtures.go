package loadgen

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// table writes a CSV file. No cell of ours needs quotes.
func table(header string, rows int, row func(i int) string) []byte {
	file := bytes.NewBufferString(header + "\n")
	for i := range rows {
		file.WriteString(row(i) + "\n")
	}
	return file.Bytes()
}

func (p *Plan) importStudents(ctx context.Context, t Target, active bool) error {
	return t.send(ctx, http.MethodPost, "/admin/import/users?releaseSeats=true", table("userId,username,email,isActive", p.Students, func(i int) string {
		id := p.studentID(i)
		return fmt.Sprintf("%s,Generated %d,%s@bench.invalid,%t", id, i, strings.ToLower(id), active)
	}))
}

// rulesTerm is the same for every rehearsal, since a term can't be removed.
const rulesTerm = "BENCH"

func (p *Plan) importCourses(ctx context.Context, t Target, active bool) error {
	const header = "courseId,courseName,department,totalCapacity,isActive,termId,credits,meetings"
	return t.send(ctx, http.MethodPost, "/admin/import/courses", table(header, p.Courses, func(i int) string {
		rules := ",,"
		if p.Scenario == Rules {
			rules = fmt.Sprintf("%s,3,MoWe %[2]d:00-%[2]d:50", rulesTerm, 13+i%coursesPerRules)
		}
		return fmt.Sprintf("%s,Generated course %d,%s,%d,%t,%s", p.courseID(i), i, p.department(), p.capacity(), active, rules)
	}))
}

// Prepare adds the rehearsal's students and courses.
func (p *Plan) Prepare(ctx context.Context, t Target) error {
	if p.Scenario == Rules {
		const rules = `{"opensAt":"2000-01-01T00:00:00Z","closesAt":"2200-01-01T00:00:00Z","maxCredits":15}`
		if err := t.send(ctx, http.MethodPut, "/admin/terms/"+rulesTerm, []byte(rules)); err != nil {
			return err
		}
	}
	if err := p.importCourses(ctx, t, true); err != nil {
		return err
	}
	return p.importStudents(ctx, t, true)
}

// Remove removes the students, waits for the workflow that drops their courses, and removes the courses.
func (p *Plan) Remove(ctx context.Context, t Target) error {
	if err := p.importStudents(ctx, t, false); err != nil {
		return err
	}
	type department struct {
		Department  string
		Enrollments int
	}
	_, err := await(ctx, 500*time.Millisecond, time.Minute+3*p.Duration, "the students' courses to be dropped", func() (bool, error) {
		var departments []department
		err := t.ask(ctx, t.Admin, http.MethodGet, "/admin/analytics/department", nil, &departments)
		return !slices.ContainsFunc(departments, func(d department) bool { return d.Department == p.department() && d.Enrollments > 0 }), err
	})
	return cmp.Or(p.importCourses(ctx, t, false), err)
}
