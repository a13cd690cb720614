package postgres

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

const (
	foreignKeyViolation = "23503"
	// A cancelled row moves no counter, so no lock on its course comes to the triggers' aid.
	insertReference = "INSERT INTO enrollments (course_id, user_id, status) VALUES ('ART', 'S1', 'CANCELLED')"
)

// removals each take away a row that insertReference names.
var removals = map[string]string{
	"delete the user":   "DELETE FROM users WHERE user_id = 'S1'",
	"rename the user":   "UPDATE users SET user_id = 'T1' WHERE user_id = 'S1'",
	"delete the course": "DELETE FROM courses WHERE course_id = 'ART'",
	"rename the course": "UPDATE courses SET course_id = 'ARTS' WHERE course_id = 'ART'",
}

func (p *partition) failure(sql string) string {
	_, err := p.pool.Exec(p.t.Context(), sql)
	return sqlState(err)
}

// open leaves a transaction open after one statement.
func (p *partition) open(level pgx.TxIsoLevel, sql string) pgx.Tx {
	p.t.Helper()
	tx, err := p.pool.BeginTx(p.t.Context(), pgx.TxOptions{IsoLevel: level})
	require.NoError(p.t, err)
	p.t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	_, err = tx.Exec(p.t.Context(), sql)
	require.NoError(p.t, err)
	return tx
}

// race commits first only once second is waiting for it, and returns how second failed.
func (p *partition) race(first, second string) string {
	p.t.Helper()
	tx, failure := p.open(pgx.ReadCommitted, first), make(chan string, 1)
	go func() { failure <- p.failure(second) }()
	require.Eventually(p.t, func() bool {
		const waiters = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock')"
		var waiting bool
		return len(failure) > 0 || (p.pool.QueryRow(p.t.Context(), waiters).Scan(&waiting) == nil && waiting)
	}, 10*time.Second, 5*time.Millisecond)
	require.NoError(p.t, tx.Commit(p.t.Context()))
	return <-failure
}

func TestAnEnrollmentNeedsItsUserAndCourse(t *testing.T) {
	p := newPartition(t, 5)
	p.exec(insertReference)
	for _, sql := range []string{
		"INSERT INTO enrollments (course_id, user_id) VALUES ('BIO', 'S2'), ('BIO', 'NOBODY')",
		"INSERT INTO enrollments (course_id, user_id) VALUES ('BIO', 'S2'), ('NOTHING', 'S2')",
		"UPDATE enrollments SET user_id = 'NOBODY'",
		"UPDATE enrollments SET course_id = 'NOTHING'",
	} {
		assert.Equal(t, foreignKeyViolation, p.failure(sql), sql)
	}
	assert.Equal(t, Persisted{Applied: 1, Parked: 2}, p.persist(
		p.change("NOBODY", "BIO", enrollment.Confirmed), p.change("S3", "BIO", enrollment.Confirmed),
		replacing("NOTHING", p.change("S4", "BIO", enrollment.Confirmed)),
	))
	assert.Equal(t, []string{"ART S1 CANCELLED", "BIO S3 CONFIRMED"}, p.rows())
}

func TestWhatAnEnrollmentNamesStays(t *testing.T) {
	p := newPartition(t, 1)
	p.exec(insertReference)
	for name, sql := range removals {
		assert.Equal(t, foreignKeyViolation, p.failure(sql), name)
	}
	for _, table := range []string{"users", "courses"} {
		assert.Equal(t, foreignKeyViolation, p.failure("TRUNCATE "+table+" CASCADE"), table)
	}
	p.exec("DELETE FROM users WHERE user_id = 'S2'")
	p.exec("UPDATE courses SET course_id = 'BIOLOGY' WHERE course_id = 'BIO'")
	p.exec("UPDATE users SET user_id = user_id")
}

func TestOfARemovalAndAnInsertTheSecondIsRefused(t *testing.T) {
	for name, removal := range removals {
		t.Run(name, func(t *testing.T) {
			p := newPartition(t, 1)
			assert.Equal(t, foreignKeyViolation, p.race(insertReference, removal))
			p.exec("DELETE FROM enrollments")

			older := p.open(pgx.RepeatableRead, "SELECT FROM users")
			assert.Equal(t, foreignKeyViolation, p.race(removal, insertReference))
			_, err := older.Exec(t.Context(), insertReference)
			assert.Equal(t, "40001", sqlState(err), "its snapshot still shows the row")
			assert.Empty(t, p.rows())
		})
	}
}

func TestARemovalThatCouldMissAnEnrollmentIsRefused(t *testing.T) {
	p := newPartition(t, 1)
	older := p.open(pgx.RepeatableRead, "SELECT FROM users")
	p.exec(insertReference)
	_, err := older.Exec(t.Context(), removals["delete the user"])
	assert.ErrorContains(t, err, "READ COMMITTED")
}
