package loadgen

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/export"
)

// table writes a CSV file. Writing to memory can't fail.
func table[T any](header []string, rows []T, cells func(T) []string) []byte {
	var file bytes.Buffer
	w := export.NewWriter(&file, header...)
	for _, row := range rows {
		_ = w.Write(cells(row)...)
	}
	_ = w.Flush()
	return file.Bytes()
}

func (c Campus) importStudents(ctx context.Context, t Target, active bool) error {
	return t.send(ctx, http.MethodPost, "/admin/import/users?releaseSeats=true", table(export.UserHeader, c.Students, func(u enrollment.User) []string {
		u.Active = active
		return export.User(u)
	}))
}

func (c Campus) importCourses(ctx context.Context, t Target, active bool) error {
	if len(c.Courses) == 0 {
		return nil
	}
	return t.send(ctx, http.MethodPost, "/admin/import/courses", table(export.CourseHeader, c.Courses, func(course enrollment.Course) []string {
		course.Active = active
		return export.Course(course)
	}))
}

func (c Campus) putTerm(ctx context.Context, t Target) error {
	if c.Term == nil {
		return nil
	}
	rules, err := json.Marshal(map[string]any{"opensAt": c.Term.OpensAt, "closesAt": c.Term.ClosesAt, "maxCredits": c.Term.MaxCredits})
	if err != nil {
		return err
	}
	return t.send(ctx, http.MethodPut, "/admin/terms/"+c.Term.ID, rules)
}

func (c Campus) importStandings(ctx context.Context, t Target) error {
	if len(c.Standings) == 0 {
		return nil
	}
	file := table([]string{"userId", "opensAt", "maxCredits"}, c.Standings, func(s enrollment.Standing) []string {
		cells := []string{s.UserID, "", ""}
		if s.OpensAt != nil {
			cells[1] = s.OpensAt.Format(time.RFC3339)
		}
		if s.MaxCredits != nil {
			cells[2] = fmt.Sprint(*s.MaxCredits)
		}
		return cells
	})
	return t.send(ctx, http.MethodPost, "/admin/terms/"+c.Term.ID+"/students/import", file)
}

func (c Campus) putPools(ctx context.Context, t Target) error {
	for _, pool := range c.Pools {
		if err := t.send(ctx, http.MethodPut, "/admin/pools/"+pool.ID, fmt.Appendf(nil, `{"capacity": %d}`, pool.Capacity)); err != nil {
			return err
		}
	}
	return nil
}

func (c Campus) importTranscripts(ctx context.Context, t Target) error {
	const studentsPerFile = 5000 // All of them would be past the limit of one import.
	for first := 0; c.Transcript != nil && first < len(c.Students); first += studentsPerFile {
		var rows [][]string
		for i := first; i < min(first+studentsPerFile, len(c.Students)); i++ {
			for _, done := range c.Transcript(i) {
				rows = append(rows, []string{c.Students[i].ID, done.Code, done.Grade, done.TermID})
			}
		}
		file := table([]string{"userId", "code", "grade", "termId"}, rows, func(row []string) []string { return row })
		if err := t.send(ctx, http.MethodPost, "/admin/import/completions", file); err != nil {
			return err
		}
	}
	return nil
}

// Prepare adds the rehearsal's campus.
func (p *Plan) Prepare(ctx context.Context, t Target) error {
	c := p.Campus()
	if err := c.putTerm(ctx, t); err != nil {
		return err
	}
	if err := c.putPools(ctx, t); err != nil {
		return err
	}
	if err := c.importCourses(ctx, t, true); err != nil {
		return err
	}
	if err := c.importStudents(ctx, t, true); err != nil {
		return err
	}
	if err := c.importTranscripts(ctx, t); err != nil {
		return err
	}
	return c.importStandings(ctx, t)
}

func (p *Plan) removalTimeout() time.Duration { return time.Minute + 3*p.length() }

// Remove removes the students, waits for the workflow that drops their courses, and removes the generated courses.
func (p *Plan) Remove(ctx context.Context, t Target) error {
	c := p.Campus()
	if err := c.importStudents(ctx, t, false); err != nil {
		return err
	}
	if p.Term != "" || p.Scenario == Day {
		err := p.awaitSeatless(ctx, t)
		return cmp.Or(c.importCourses(ctx, t, false), err)
	}
	type department struct {
		Department  string
		Enrollments int
	}
	_, err := await(ctx, 500*time.Millisecond, p.removalTimeout(), "the students' courses to be dropped", func() (bool, error) {
		var departments []department
		err := t.ask(ctx, t.Admin, http.MethodGet, "/admin/analytics/department", nil, &departments)
		return !slices.ContainsFunc(departments, func(d department) bool { return d.Department == p.department() && d.Enrollments > 0 }), err
	})
	return cmp.Or(c.importCourses(ctx, t, false), err)
}
