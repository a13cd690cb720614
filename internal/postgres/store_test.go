package postgres

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheServersDefaultIsolationIsNotUsed(t *testing.T) {
	p := newPartition(t, 1)
	p.exec(`DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_isolation = serializable', current_database()); END $$`)
	p.pool.Reset()
	var alone, within string
	require.NoError(t, p.pool.QueryRow(t.Context(), "SHOW transaction_isolation").Scan(&alone))
	require.NoError(t, p.Transact(t.Context(), func(tx Tx) error {
		return tx.tx.QueryRow(t.Context(), "SHOW transaction_isolation").Scan(&within)
	}))
	assert.Equal(t, []string{"read committed", "read committed"}, []string{alone, within})
}
