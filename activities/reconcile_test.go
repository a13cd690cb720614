package activities_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

func TestTamperingIsFoundAndARebuildMendsIt(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S1", cart...))
	c.commit(joins("S2", "C05"))
	for _, tampering := range []struct {
		finding string
		command []any
		sql     string
	}{
		{finding: `"seats:C31": the ledger counts 0`, command: []any{"HINCRBY", "registrar:counters", "seats:C31", -1}},
		{finding: `"seats:C30": the ledger counts 0`, command: []any{"HDEL", "registrar:counters", "seats:C30"}},
		{finding: `"seats:C32": the ledger counts 1`, command: []any{"HSET", "registrar:counters", "seats:C32", 1}},
		{finding: `"S2" in "C05"`, command: []any{"DEL", "registrar:waitlist:C05"}},
		{finding: `"S3" in "C32"`, sql: "INSERT INTO enrollments (course_id, user_id) VALUES ('C32', 'S3')"},
		{finding: `"S1" in "C20"`, sql: "DELETE FROM enrollments WHERE course_id = 'C20'"},
	} {
		require.Zero(t, c.pass(c.Reconciler.ReconcileSeats).Mended)
		if tampering.sql != "" {
			c.exec(tampering.sql)
		} else {
			require.NoError(t, c.redis.Do(t.Context(), tampering.command...).Err())
		}
		assert.Contains(t, strings.Join(c.differences(), "\n"), tampering.finding)
		assert.True(t, c.status().Open(), "Verify only looks")

		assert.Contains(t, strings.Join(c.pass(c.Reconciler.ReconcileSeats).Findings, "\n"), tampering.finding)
		assert.True(t, c.pass(c.Reconciler.Sweep).NeedsRebuild)
		c.rebuild()
	}
	c.assertAtRest()
}

func TestChangesOnTheirWayAreNoMismatch(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S1", cart[:16]...))
	c.admit(drops("S1", cart[:8]...))
	c.log(c.admit(adds("S2", cart[16:]...)))
	pass := c.pass(c.Reconciler.ReconcileSeats)
	assert.Equal(t, 16, pass.Checked)
	assert.Empty(t, pass.Findings)
	assert.True(t, c.status().Open())
	assert.Contains(t, c.differences(), "the log holds records that Postgres has not reached in 1s")
}

func TestTheCatalogPassReleasesAUserWhomPlainSQLRemoved(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S1", cart...))
	c.commit(adds("S1", "C32"))
	c.commit(joins("S2", "C20"))
	dropped, err := c.Releaser.ReleaseSeats(t.Context(), "S1")
	require.NoError(t, err)
	assert.Zero(t, dropped, "the user is not removed, or is back")
	c.relay()

	c.exec("UPDATE users SET is_active = false WHERE user_id = 'S1'")
	assert.Len(t, c.differences(), 1)
	assert.Contains(t, c.pass(c.Reconciler.ReconcileCatalog).Findings, "dropped 33 enrollments of removed users")
	c.persistAll()
	c.persistAll() // The promotion.
	assert.Equal(t, courses, c.stored("S1", enrollment.Cancelled))
	assert.Equal(t, []string{"C20"}, c.stored("S2", enrollment.Confirmed))
	assert.Equal(t, []string{"C20"}, c.held())
	assert.Len(t, byID(t, c.relay()), len(courses)+1)
	assert.Zero(t, c.pass(c.Reconciler.ReconcileCatalog).Mended)
	c.assertAtRest()
}

func TestANewSeatGoesToTheFirstWhoCanTakeIt(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.exec("UPDATE courses SET term_id = 'FALL', total_capacity = 0 WHERE course_id = 'C00'")
	c.exec("INSERT INTO terms (term_id) VALUES ('FALL')")
	c.pass(c.Reconciler.ReconcileCatalog)
	for _, id := range []string{"S1", "S3", "S2"} {
		c.commit(joins(id, "C00"))
	}
	c.exec("INSERT INTO standings (term_id, user_id, hold) VALUES ('FALL', 'S1', 'Fees')")
	c.exec("UPDATE courses SET total_capacity = 1 WHERE course_id = 'C00'")
	c.rebuild()
	c.relay()

	for range 2 { // The first makes the pass-over, and the second finds it.
		require.NoError(t, c.Waitlists.Serve(t.Context()))
	}
	c.persistAll()
	assert.Equal(t, []string{"S1 WAITLISTED", "S2 WAITLISTED", "S3 CONFIRMED"}, c.texts("SELECT user_id || ' ' || status FROM enrollments ORDER BY 1"))
	var told []string
	for _, e := range c.relay() {
		told = append(told, e.Payload.EntityID)
	}
	assert.ElementsMatch(t, []string{enrollmentID("C00", "S1"), enrollmentID("C00", "S3")}, told)
	assert.Zero(t, c.status().PassOvers)
	c.assertAtRest()
}
