package postgres

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// MoveInCounts counts the rows of an import of enrollments by outcome.
type MoveInCounts struct {
	Enrolled       int `json:"ENROLLED" doc:"Given a seat."`
	Waitlisted     int `json:"WAITLISTED" doc:"Put on a waitlist."`
	CreditsChanged int `json:"CREDITS_CHANGED" doc:"The student had the seat, for other credits."`
	Unchanged      int `json:"UNCHANGED" doc:"Already there."`
	Skipped        int `json:"SKIPPED" doc:"Dropped or cancelled, according to the file."`
	Refused        int `json:"REFUSED"`
	Pending        int `json:"PENDING" doc:"Not reached yet, or never, if the workflow was stopped."`
}

// Done counts the rows that have an outcome.
func (c MoveInCounts) Done() int {
	return c.Enrolled + c.Waitlisted + c.CreditsChanged + c.Unchanged + c.Skipped + c.Refused
}

// Total counts every row.
func (c MoveInCounts) Total() int { return c.Done() + c.Pending }

// RefusedRow is a row of such an import that changed nothing, and why.
type RefusedRow struct {
	Row      int             `json:"row" doc:"As a spreadsheet numbers it."`
	UserID   string          `json:"userId"`
	CourseID string          `json:"courseId" doc:"What the file says, if that names no course."`
	Code     enrollment.Code `json:"code" example:"COURSE_FULL"`
	Reason   string          `json:"reason"`
}

// Outcomes is what became of some rows.
type Outcomes struct {
	Counts   MoveInCounts
	Refusals []RefusedRow
}

// ErrNoMoveIn means that a workflow is no import of enrollments, or one that was trimmed.
var ErrNoMoveIn = errors.New("the import's rows are not in Postgres")

// LiveOrNamedCourses reads the courses outside the archived terms, and those with one of the ids or in one of the terms.
func (r Reader) LiveOrNamedCourses(ctx context.Context, ids, termIDs []string) ([]Course, error) {
	rows, err := r.q.LiveOrNamedCourses(ctx, ids, termIDs)
	return r.counted(ctx, rows, err)
}

// ActiveStudents returns those of the ids that belong to a student who is not removed.
func (r Reader) ActiveStudents(ctx context.Context, ids []string) ([]string, error) {
	return r.q.ActiveStudents(ctx, ids)
}

// StageMoveIn stores the waves that a workflow is to admit, and the outcomes of the rows that need no admission.
func (s *Store) StageMoveIn(ctx context.Context, workflowID string, known Outcomes, waves [][]byte) error {
	return s.transact(ctx, begin(time.Minute), func(tx Tx) error {
		if err := tx.q.AddMoveIn(ctx, workflowID, known.Counts.Total()); err != nil {
			return err
		}
		number := 0
		for chunk := range slices.Chunk(waves, 200) {
			numbers := convert(chunk, func([]byte) int { number++; return number })
			if err := tx.q.AddWaves(ctx, workflowID, numbers, chunk); err != nil {
				return err
			}
		}
		return tx.addOutcomes(ctx, workflowID, known)
	})
}

// NextWave returns a workflow's first wave after a number. Its own number is 0 if there is none.
func (r Reader) NextWave(ctx context.Context, workflowID string, after int) (number int, items []byte, err error) {
	row, err := r.q.NextWave(ctx, workflowID, after)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, nil, nil
	}
	return row.Wave, row.Items, err
}

// EndWave replaces a wave by its outcomes, unless another worker has.
func (s *Store) EndWave(ctx context.Context, workflowID string, number int, outcomes Outcomes) error {
	return s.Transact(ctx, func(tx Tx) error {
		if deleted, err := tx.q.DeleteWave(ctx, workflowID, number); deleted == 0 || err != nil {
			return err
		}
		return tx.addOutcomes(ctx, workflowID, outcomes)
	})
}

func (tx Tx) addOutcomes(ctx context.Context, workflowID string, o Outcomes) error {
	for chunk := range slices.Chunk(o.Refusals, pageSize) {
		arg := db.AddRefusedRowsParams{WorkflowID: workflowID}
		for _, r := range chunk {
			arg.FileRows, arg.UserIds, arg.CourseIds = append(arg.FileRows, r.Row), append(arg.UserIds, r.UserID), append(arg.CourseIds, r.CourseID)
			arg.Codes, arg.Reasons = append(arg.Codes, string(r.Code)), append(arg.Reasons, storable(r.Reason))
		}
		if err := tx.q.AddRefusedRows(ctx, arg); err != nil {
			return err
		}
	}
	c := o.Counts
	return tx.q.CountMovedIn(ctx, db.CountMovedInParams{
		WorkflowID: workflowID, Enrolled: c.Enrolled, Waitlisted: c.Waitlisted, CreditsChanged: c.CreditsChanged,
		Unchanged: c.Unchanged, Skipped: c.Skipped, Refused: c.Refused,
	})
}

// EndMoveIn deletes the waves that are left, and writes the import's one event if it changed anything. Repeating it does nothing.
func (s *Store) EndMoveIn(ctx context.Context, workflowID string, actor enrollment.Actor, reason string) error {
	return s.Transact(ctx, func(tx Tx) error {
		// The waves first, as EndWave locks them.
		if err := tx.q.DeleteWaves(ctx, workflowID); err != nil {
			return err
		}
		row, err := tx.q.EndMoveIn(ctx, workflowID)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		if err != nil || row.Enrolled+row.Waitlisted+row.CreditsChanged == 0 {
			return err
		}
		imported := event.New(event.Imported, actor, "enrollments", nil, moveInCounts(row))
		imported.Payload.Reason = reason
		return tx.Journal(ctx, imported)
	})
}

// TrimMoveIns forgets the imports that nothing has happened to for so long.
func (s *Store) TrimMoveIns(ctx context.Context, age time.Duration) error {
	return s.q.TrimMoveIns(ctx, age.Seconds())
}

func moveInCounts(row db.MoveIn) MoveInCounts {
	c := MoveInCounts{row.Enrolled, row.Waitlisted, row.CreditsChanged, row.Unchanged, row.Skipped, row.Refused, 0}
	c.Pending = row.Total - c.Done()
	return c
}

// CountMoveIn counts a workflow's rows, or returns ErrNoMoveIn.
func (r Reader) CountMoveIn(ctx context.Context, workflowID string) (MoveInCounts, error) {
	row, err := r.q.MoveIn(ctx, workflowID)
	if errors.Is(err, pgx.ErrNoRows) {
		err = ErrNoMoveIn
	}
	return moveInCounts(row), err
}

// RefusedRows returns a page of a workflow's refused rows, in the file's order, and counts all by code.
func (r Reader) RefusedRows(ctx context.Context, workflowID string, page Page) ([]RefusedRow, map[enrollment.Code]int, error) {
	counted, err := r.q.CountRefusedRows(ctx, workflowID)
	if err != nil {
		return nil, nil, err
	}
	byCode := map[enrollment.Code]int{}
	for _, row := range counted {
		byCode[enrollment.Code(row.Code)] = int(row.Count)
	}
	rows, err := r.q.RefusedRows(ctx, workflowID, page.skip(), page.most())
	return convert(rows, func(row db.RefusedRowsRow) RefusedRow {
		return RefusedRow{row.FileRow, row.UserID, row.CourseID, enrollment.Code(row.Code), row.Reason}
	}), byCode, err
}
