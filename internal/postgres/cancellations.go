package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// Cancellation names the list of a cancelled course's students.
type Cancellation struct {
	CourseID string `json:"courseId"`
	// Revision is the course's, once it is removed.
	Revision int64 `json:"revision"`
}

// What came of trying to move a student. OutcomeLeft means that they had dropped the course by then.
const (
	OutcomeMoved    Outcome = "MOVED"
	OutcomeNotMoved Outcome = "NOT_MOVED"
	OutcomeLeft     Outcome = "LEFT"
)

// ListCancelledPlaces fixes whom a cancellation is about. Repeating it changes nothing.
func (s *Store) ListCancelledPlaces(ctx context.Context, c Cancellation) error {
	return s.q.ListCancelledPlaces(ctx, c.Revision, c.CourseID)
}

// Candidate is a student who has yet to be moved, and the credits that they chose.
type Candidate struct {
	UserID  string
	Credits float64
}

// NextToMove lists those who have no outcome yet, in the order that they enrolled.
func (r Reader) NextToMove(ctx context.Context, c Cancellation, most int) ([]Candidate, error) {
	rows, err := r.q.NextToMove(ctx, c.CourseID, c.Revision, int32(most))
	return convert(rows, func(row db.NextToMoveRow) Candidate { return Candidate(row) }), err
}

// RecordMove stores a student's outcome. The refusal goes with OutcomeNotMoved.
func (s *Store) RecordMove(ctx context.Context, c Cancellation, userID string, outcome Outcome, refusal *enrollment.Refusal) error {
	arg := db.RecordMoveParams{CourseID: c.CourseID, Revision: c.Revision, UserID: userID, Outcome: string(outcome)}
	if outcome == OutcomeNotMoved {
		arg.Code, arg.Detail = string(refusal.Code), refusal.Message
	}
	return s.q.RecordMove(ctx, arg)
}

// ForgetLostMoves takes back the moves that Postgres never got, because they became dead letters and were purged.
func (s *Store) ForgetLostMoves(ctx context.Context, c Cancellation) error {
	return s.q.ForgetLostMoves(ctx, c.CourseID, c.Revision)
}

// CloseCancellation marks as dropped all who have no other outcome.
func (tx Tx) CloseCancellation(ctx context.Context, c Cancellation) error {
	return tx.q.CloseCancellation(ctx, c.CourseID, c.Revision)
}

// CancelledPlaces counts the students of a cancellation.
type CancelledPlaces struct {
	// Enrolled and Waitlisted are as of the course's removal.
	Enrolled   int `json:"enrolled"`
	Waitlisted int `json:"waitlisted"`
	// Moved, Dropped and Undecided count those of the enrolled who did not leave by themselves.
	Moved     int `json:"moved"`
	Dropped   int `json:"dropped"`
	Undecided int `json:"undecided,omitempty"`
	// Refusals counts those of the dropped who did not fit, by the cause.
	Refusals map[enrollment.Code]int `json:"refusals"`
}

// CountCancelledPlaces says how far a cancellation has come.
func (r Reader) CountCancelledPlaces(ctx context.Context, c Cancellation) (CancelledPlaces, error) {
	rows, err := r.q.CountCancelledPlaces(ctx, c.CourseID, c.Revision)
	counts := CancelledPlaces{Refusals: map[enrollment.Code]int{}}
	for _, row := range rows {
		if enrollment.Status(row.Status).Waits() {
			counts.Waitlisted += row.Places
			continue
		}
		counts.Enrolled += row.Places
		switch Outcome(row.Outcome) {
		case "":
			counts.Undecided += row.Places
		case OutcomeMoved:
			counts.Moved += row.Places
		case OutcomeLeft:
		case OutcomeNotMoved:
			counts.Refusals[enrollment.Code(row.Code)] += row.Places
			fallthrough
		default:
			counts.Dropped += row.Places
		}
	}
	return counts, err
}

// NotMoved is a student who did not fit, and why.
type NotMoved struct{ UserID, Code, Detail string }

// NotMoved returns a page of those who did not fit, in the order that they enrolled.
func (r Reader) NotMoved(ctx context.Context, c Cancellation, page Page) ([]NotMoved, error) {
	rows, err := r.q.NotMoved(ctx, db.NotMovedParams{CourseID: c.CourseID, Revision: c.Revision, Skip: page.skip(), Most: page.most()})
	return convert(rows, func(row db.NotMovedRow) NotMoved { return NotMoved(row) }), err
}
