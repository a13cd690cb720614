package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

func TestCompareFindsWhatPlainSQLDidAndMendsOnlyIfAsked(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.seat(1, "ART") // So that the process has a copy of the catalog to go stale.
	f.exec("UPDATE courses SET total_capacity = 1 WHERE course_id = 'ART'")
	f.exec("DELETE FROM courses WHERE course_id = 'BIO'")
	f.exec("INSERT INTO courses (course_id, course_name, total_capacity, term_id) VALUES ('NEW', 'New', 5, 'FALL')")
	f.exec("DELETE FROM users WHERE user_id = 'S9'")
	f.exec("INSERT INTO terms (term_id) VALUES ('FALL')")
	f.exec("INSERT INTO standings (term_id, user_id, hold) VALUES ('FALL', 'S3', 'Fees')")

	found := f.compare(false)
	assert.Len(t, found, 6)
	assert.ElementsMatch(t, found, f.compare(true))
	f.assertInStep()
	assertRefused(t, enrollment.CourseFull, f.add("S2", "ART"))
	assertRefused(t, enrollment.CourseNotFound, f.add("S2", "BIO"))
	assertRefused(t, enrollment.UserNotFound, f.add("S9", "NEW"))
	assertRefused(t, enrollment.OnHold, f.add("S3", "NEW"))
	require.NoError(t, f.add("S2", "NEW"))
}

func TestMendingOverridesARevisionThatPostgresNeverGave(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	// As when Postgres was restored from a backup.
	ahead := ledger.CourseEntry(enrollment.Course{ID: "ART", Name: "Art", Active: true}, 1<<40)
	require.NoError(t, f.ledger.Put(t.Context(), ledger.Courses, []ledger.Entry{ahead}))
	assert.Len(t, f.compare(true), 1)
	f.seat(3, "ART")
	require.NoError(t, f.editCourses(resize("ART", 4)))
	require.NoError(t, f.add("S4", "ART"))
	f.assertInStep()
}

func TestAComparisonThatARebuildOvertakesMendsNothing(t *testing.T) {
	f := newFixture(t)
	comparison := catalog.Comparison{Mend: true, Pause: func() {
		nonce, err := f.ledger.Close(t.Context())
		require.NoError(t, err)
		require.NoError(t, f.ledger.Loader(nonce).Wipe(t.Context()))
	}}
	require.ErrorIs(t, f.Compare(t.Context(), &comparison), ledger.ErrClosed)
	assert.Empty(t, comparison.Differences)
}
