package postgres

import (
	"context"

	"registrar/internal/postgres/db"
)

// Outstanding counts the work that has begun, or is due, and has not ended.
type Outstanding db.OutstandingRow

// Outstanding is cheap enough for every scrape.
func (r Reader) Outstanding(ctx context.Context) (Outstanding, error) {
	row, err := r.q.Outstanding(ctx)
	return Outstanding(row), err
}
