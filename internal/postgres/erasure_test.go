package postgres

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// With as many erasures at once as the pool has connections, each has only one.
func TestAnErasureNeedsOneConnection(t *testing.T) {
	p := newPartition(t, 1)
	p.exec(`INSERT INTO receipts (user_id, course_id, code, message, first_at, last_at, count)
		SELECT 'other', i::text, 'ON_HOLD', 'See Ada Lovelace', now(), now(), 1 FROM generate_series(1, 2) i`)
	config := p.pool.Config()
	config.MaxConns = 1
	pool, err := pgxpool.NewWithConfig(t.Context(), config)
	require.NoError(t, err)
	defer pool.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	store := &Store{Reader: Reader{db.New(pool)}, pool: pool}
	require.NoError(t, store.RedactRest(ctx, "ada", event.NewRedactor("ada").Seeking([]string{"Ada Lovelace"}, false)))
	assert.Equal(t, []string{"See [erased]", "See [erased]"}, p.texts("SELECT message FROM receipts"))
}
