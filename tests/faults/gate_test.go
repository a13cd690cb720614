package faults

import (
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// gate stops a draw inside a transaction, through the trigger of watch.sql.
type gate struct {
	*blow
	tx pgx.Tx
}

// closeGate stops the marking of the entry that has a turn, or with 0 the storing of the result. Its connection is its own,
// since a few gates would use up the pool.
func (b *blow) closeGate(turn int) gate {
	b.t.Helper()
	conn, err := pgx.Connect(b.ctx, b.Stores.PostgresURL)
	require.NoError(b.t, err)
	b.t.Cleanup(func() { _ = conn.PgConn().Conn().Close() })
	tx, err := conn.Begin(b.ctx)
	require.NoError(b.t, err)
	_, err = tx.Exec(b.ctx, "SELECT pg_advisory_xact_lock(hashtext('watch.gate'), $1)", turn)
	require.NoError(b.t, err)
	return gate{b, tx}
}

// await returns the worker that has come to the gate.
func (g gate) await() *node {
	g.t.Helper()
	var name string
	g.hits("a worker comes to a gate", func() error {
		return g.DB.QueryRow(g.ctx, "SELECT application_name FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid))", g.tx.Conn().PgConn().PID()).Scan(&name)
	})
	return g.workers[slices.IndexFunc(g.workers[:], func(n *node) bool { return n.name == name })]
}

func (g gate) open() {
	g.t.Helper()
	require.NoError(g.t, g.tx.Rollback(g.ctx))
}
