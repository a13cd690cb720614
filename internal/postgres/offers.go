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

// PostponeOffers says when each offer is next due, given its end.
func (tx Tx) PostponeOffers(ctx context.Context, offers []event.EnrollmentState, due func(end time.Time) time.Time) error {
	var timers db.PostponeOffersParams
	for _, offer := range offers {
		timers.CourseIds, timers.UserIds = append(timers.CourseIds, offer.CourseID), append(timers.UserIds, offer.UserID)
		timers.Ends, timers.Dues = append(timers.Ends, *offer.OfferExpiresAt), append(timers.Dues, due(*offer.OfferExpiresAt))
	}
	return tx.q.PostponeOffers(ctx, timers)
}

// TrimOfferTimers forgets those that were due before a time.
func (s *Store) TrimOfferTimers(ctx context.Context, before time.Time) error {
	return s.q.TrimOfferTimers(ctx, before)
}
