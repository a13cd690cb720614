package postgres

import (
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

func dateOf(day *time.Time) string {
	if day == nil {
		return ""
	}
	return day.Format(time.DateOnly)
}

func revisedArchive(row db.ArchivesByIDRow) Revised[enrollment.Archive] {
	return Revised[enrollment.Archive]{enrollment.Archive{TermID: row.TermID, CourseIDs: row.CourseIds}, row.Revision}
}

func archivesAfter(q *db.Queries, ctx context.Context, after string, most int32) ([]db.ArchivesByIDRow, error) { //nolint:revive // The shape of a query's method.
	rows, err := q.ArchivesAfter(ctx, after, most)
	return convert(rows, func(row db.ArchivesAfterRow) db.ArchivesByIDRow { return db.ArchivesByIDRow(row) }), err
}

// TermsByID maps every term's id to it.
func (r Reader) TermsByID(ctx context.Context) (map[string]enrollment.Term, error) {
	terms, err := r.Terms(ctx)
	byID := make(map[string]enrollment.Term, len(terms))
	for _, term := range terms {
		byID[term.ID] = term
	}
	return byID, err
}

// CourseIDsOfTerm lists a term's courses in order, removed ones too.
func (r Reader) CourseIDsOfTerm(ctx context.Context, termID string) ([]string, error) {
	return r.q.CourseIDsOfTerm(ctx, termID)
}

// StandingIDsOfTerm lists the ids of a term's standings.
func (r Reader) StandingIDsOfTerm(ctx context.Context, termID string) ([]string, error) {
	userIDs, err := r.q.StudentsWithStandings(ctx, termID)
	return convert(userIDs, func(userID string) string { return enrollment.StandingID(termID, userID) }), err
}

// CountWaiting counts the places on a term's waitlists.
func (r Reader) CountWaiting(ctx context.Context, termID string) (int, error) {
	return r.q.CountWaiting(ctx, termID)
}

// DeleteTerm deletes a term with its standings.
func (tx Tx) DeleteTerm(ctx context.Context, termID string) error {
	return tx.q.DeleteTerm(ctx, termID)
}
