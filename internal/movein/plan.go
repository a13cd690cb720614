package movein

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/importer"
	"registrar/internal/postgres"
)

// maxRowsOfStudent keeps the cost of a decision, which reads the student's whole schedule, from growing with the file.
const maxRowsOfStudent = 200

// Plan is what a file would do to the campus as it is now.
type Plan struct {
	// Expected has an outcome for every row.
	Expected postgres.Outcomes
	// UnknownStudents and UnknownCourses are sorted, and Overflows has the worst first.
	UnknownStudents, UnknownCourses []string
	Overflows                       []Overflow
	Warnings                        []string

	// known is for the rows that need no admission, and waves has the others.
	known postgres.Outcomes
	waves waves
}

// Overflow is a course that has too few seats for the file.
type Overflow struct {
	CourseID string `json:"courseId"`
	Capacity int    `json:"capacity"`
	PoolID   string `json:"poolId,omitempty" doc:"Set if it is the course's pool that is full."`
	Over     int    `json:"over" doc:"The rows that find no seat."`
}

// Options say what an import is for.
type Options struct {
	// TermID, if set, is the term of every row.
	TermID string
	// Waivers are the rules that staff may break.
	Waivers []enrollment.Waiver
}

// NewPlan reads the campus, and rehearses the rows on it.
func NewPlan(ctx context.Context, store *postgres.Store, rows []importer.Enrollment, o Options) (*Plan, error) {
	var c *campus
	err := store.Snapshot(ctx, func(r postgres.Reader) (err error) {
		c, err = readCampus(ctx, r, rows, o.TermID)
		return err
	})
	if err != nil {
		return nil, err
	}
	if _, known := c.Terms[o.TermID]; o.TermID != "" && !known {
		return nil, enrollment.Refuse(enrollment.NotFound, "Term %s was not found", o.TermID)
	}
	return c.plan(rows, o)
}

func (c *campus) plan(rows []importer.Enrollment, o Options) (*Plan, error) {
	r := &rehearsal{campus: c, Plan: &Plan{}, waivers: o.Waivers, over: map[string]*Overflow{}}
	if err := r.sort(rows, newFinder(c, o.TermID)); err != nil {
		return nil, err
	}
	r.giveSeats()
	r.joinLists()

	p := r.Plan
	p.known.Counts.Pending = len(rows) - p.known.Counts.Done()
	p.Expected.Counts.Skipped, p.Expected.Counts.Unchanged = p.known.Counts.Skipped, p.known.Counts.Unchanged
	p.Expected.Counts.Refused += p.known.Counts.Refused
	p.Expected.Refusals = append(p.Expected.Refusals, p.known.Refusals...)
	slices.SortFunc(p.Expected.Refusals, func(a, b postgres.RefusedRow) int { return a.Row - b.Row })
	for _, overflow := range r.over {
		p.Overflows = append(p.Overflows, *overflow)
	}
	slices.SortFunc(p.Overflows, func(a, b Overflow) int { return cmp.Or(b.Over-a.Over, cmp.Compare(a.CourseID, b.CourseID)) })
	p.Warnings = r.warnings.Sentences()
	return p, nil
}

// sort refuses the rows that name no student or course, and puts each of the others in its list.
func (r *rehearsal) sort(rows []importer.Enrollment, f *finder) error {
	unknownStudents, unknownCourses, rowsOf := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, row := range rows {
		if row.Status == enrollment.Cancelled {
			r.known.Counts.Skipped++
			continue
		}
		course, refusal, err := f.find(row)
		if err != nil {
			return err
		}
		w := &wish{Row: Row{row.Row, cmp.Or(row.Number, row.CourseID), row.Credits}, userID: row.UserID, course: course}
		if course != nil {
			w.CourseID = course.ID
		} else if refusal.Code == enrollment.CourseNotFound {
			unknownCourses[w.CourseID] = true
		}
		if r.students[row.UserID].Role == "" {
			unknownStudents[row.UserID] = true
			refusal = enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", row.UserID)
		}
		if refusal != nil {
			Item{UserID: row.UserID, Rows: []Row{w.Row}}.Refused(&r.known, refusal)
			continue
		}
		if rowsOf[row.UserID]++; rowsOf[row.UserID] > maxRowsOfStudent {
			return enrollment.Invalid("userId", "%q has more than %d rows; is that the column of the students?", row.UserID, maxRowsOfStudent)
		}
		r.file(w, row.Status)
	}
	r.UnknownStudents, r.UnknownCourses = slices.Sorted(maps.Keys(unknownStudents)), slices.Sorted(maps.Keys(unknownCourses))
	return nil
}

// Stage stores the plan for a workflow to carry out.
func (p *Plan) Stage(ctx context.Context, store *postgres.Store, workflowID string) error {
	encoded := make([][]byte, len(p.waves.all))
	for i, wave := range p.waves.all {
		encoded[i] = event.Encode(wave)
	}
	return store.StageMoveIn(ctx, workflowID, p.known, encoded)
}
