package postgres

import (
	"context"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// SkipNumbers moves the numbers that clients keep past any that the lost database gave out: ETags, the feed's cursors,
// and the ids of dead letters and notifications. The epoch must be newer than any of that database's.
func (s *Store) SkipNumbers(ctx context.Context, epoch int64) error {
	const perEpoch = 1_000_000_000
	return s.q.SkipNumbers(ctx, epoch*perEpoch)
}

// HoldBackMail fails every message that is yet to be sent, which leaves it for an admin to retry, and counts them.
func (s *Store) HoldBackMail(ctx context.Context, why string) (int64, error) {
	return s.q.HoldBackMail(ctx, why)
}

// UnfinishedErasures maps each user whose erasure has begun and not ended to the admin who removed them.
func (r Reader) UnfinishedErasures(ctx context.Context) (map[string]string, error) {
	rows, err := r.q.UnfinishedErasures(ctx)
	admins := make(map[string]string, len(rows))
	for _, row := range rows {
		admins[row.UserID] = row.RemovedBy
	}
	return admins, err
}

// AddIfMissing adds a user to Postgres alone, and makes no event of it.
func (s *Store) AddIfMissing(ctx context.Context, user enrollment.User) error {
	return Users.Edit(ctx, s, []string{user.ID}, func(tx Tx, found map[string]Revised[enrollment.User]) error {
		number, err := tx.NextRevision(ctx)
		if err != nil || len(found) > 0 {
			return err
		}
		return Users.Save(ctx, tx, []enrollment.User{user}, number)
	})
}

// OpenDraws lists the real draws that are scheduled or running.
func (r Reader) OpenDraws(ctx context.Context) ([]Draw, error) {
	rows, err := r.q.OpenDraws(ctx)
	return decodeAll(rows, err, func(row db.OpenDrawsRow, d *Draw) error { return decodeDraw(db.DrawRow(row), d) })
}
