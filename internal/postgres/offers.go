package postgres

import (
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// FirstOfferDue is when the next offer needs its reminder or runs out. It is zero if there is none.
func (r Reader) FirstOfferDue(ctx context.Context) (time.Time, error) {
	first, err := r.q.FirstOfferDue(ctx)
	if len(first) == 0 {
		return time.Time{}, err
	}
	return first[0], err
}

// OffersDue lists the offers that need their reminder, or have run out.
func (r Reader) OffersDue(ctx context.Context, now time.Time) ([]event.EnrollmentState, error) {
	rows, err := r.q.OffersDue(ctx, now)
	return convert(rows, func(row db.OffersDueRow) event.EnrollmentState {
		return event.EnrollmentState{
			CourseID: row.CourseID, UserID: row.UserID, Status: enrollment.Offered, TermID: row.TermID,
			Replaces: row.Replaces, With: row.WaitsWith, OfferExpiresAt: enrollment.Moment(&row.EndsAt),
		}
	}), err
}

// NoteReminders leaves offers due only at their end.
func (tx Tx) NoteReminders(ctx context.Context, offers []event.EnrollmentState) error {
	courseIDs, userIDs, ends := make([]string, len(offers)), make([]string, len(offers)), make([]time.Time, len(offers))
	for i, offer := range offers {
		courseIDs[i], userIDs[i], ends[i] = offer.CourseID, offer.UserID, *offer.OfferExpiresAt
	}
	return tx.q.NoteReminders(ctx, courseIDs, userIDs, ends)
}
