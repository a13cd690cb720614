package postgres

import (
	"context"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// RecordSignOuts keeps sessions that were signed out of, and forgets those that have since expired.
func (s *Store) RecordSignOuts(ctx context.Context, sessions []enrollment.Session) error {
	userIDs := convert(sessions, func(s enrollment.Session) string { return s.UserID })
	expiries := convert(sessions, func(s enrollment.Session) time.Time { return s.Expires })
	return s.Transact(ctx, func(tx Tx) error {
		if err := tx.q.RecordSignOuts(ctx, userIDs, expiries); err != nil {
			return err
		}
		return tx.q.ForgetExpiredSignOuts(ctx)
	})
}

// SignOuts returns the sessions that were recorded since a time, and when the last of them was.
func (r Reader) SignOuts(ctx context.Context, since time.Time) (sessions []enrollment.Session, last time.Time, err error) {
	rows, err := r.q.SignOuts(ctx, since)
	if len(rows) > 0 {
		last = rows[len(rows)-1].RecordedAt
	}
	return convert(rows, func(row db.SignOut) enrollment.Session {
		return enrollment.Session{UserID: row.UserID, Expires: row.ExpiresAt}
	}), last, err
}
