package postgres

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

// A connection keeps a statement's plan from its sixth use on, and here the table is nearly empty by then.
func TestABatchReadsNoMoreAsTheTableGrows(t *testing.T) {
	p := newPartition(t, 10)
	p.exec("ALTER TABLE enrollments SET (autovacuum_enabled = off)")
	p.exec("INSERT INTO users (user_id, username, email) SELECT 'LATER-' || n, 'Student', n || '@later.example.edu' FROM generate_series(0, 5999) n")
	p.exec("INSERT INTO courses (course_id, course_name, total_capacity) SELECT 'C' || n, 'Course', 1000 FROM generate_series(0, 99) n")
	p.exec("ANALYZE")
	students := 0
	enroll := func(n int) {
		changes := make([]enrollment.Change, n)
		for i := range changes {
			changes[i] = p.change(fmt.Sprint("LATER-", students), fmt.Sprint("C", students%100), enrollment.Confirmed)
			students++
		}
		require.Equal(t, n, p.persist(changes...).Applied)
	}
	pagesRead := func() (pages int) {
		p.exec("SELECT pg_stat_force_next_flush()")
		require.NoError(t, p.pool.QueryRow(t.Context(), `SELECT heap_blks_hit + heap_blks_read + idx_blks_hit + idx_blks_read
			FROM pg_statio_user_tables WHERE relname = 'enrollments'`).Scan(&pages))
		return pages
	}
	for range 10 {
		enroll(1)
	}
	for range 5 {
		enroll(1000)
	}
	before := pagesRead()
	enroll(100)
	require.EqualValues(t, 1, p.pool.Stat().TotalConns(), "the counts are those of one connection")
	require.InDelta(t, 10, float64(pagesRead()-before)/100, 8, "pages for each row")
}
