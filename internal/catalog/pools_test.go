package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

func pooled(courseID, poolID string) enrollment.CourseEdit {
	return enrollment.CourseEdit{ID: courseID, PoolID: &poolID}
}

func (f *fixture) putPool(id string, capacity int) error {
	return f.PutPool(f.t.Context(), enrollment.Actor{}, enrollment.Pool{ID: id, Capacity: capacity})
}

func (f *fixture) inPools() map[string]int {
	f.t.Helper()
	counts, err := f.ledger.Counts(f.t.Context(), rules.PoolSeats, []string{"P", "Q"})
	require.NoError(f.t, err)
	return counts
}

// In these tests only the ledger knows of the seats, so Postgres's guard can't be what refuses.
func TestAPoolKeepsRoomForSeatsThatPostgresLacks(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.seat(3, "ART")
	require.NoError(t, f.putPool("P", 2))
	assertRefused(t, enrollment.CapacityBelowEnrolled, f.editCourses(pooled("ART", "P")))
	assert.Equal(t, map[string]int{"P": 0, "Q": 0}, f.inPools())
	f.assertInStep()

	_, err := f.EditSections(t.Context(), catalog.Options{}, []enrollment.Pool{{ID: "P", Capacity: 3}}, pooled("ART", "P"), pooled("BIO", "P"))
	require.NoError(t, err)
	assertRefused(t, enrollment.CourseFull, f.add("S9", "BIO"))
	assertRefused(t, enrollment.CapacityBelowEnrolled, f.putPool("P", 2))
	f.assertInStep()
	f.rebuild(func() { require.ErrorIs(t, f.editCourses(pooled("ART", "")), ledger.ErrClosed) })
}

func TestAChangeOfPoolsThatFailsToCommitIsUndone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.putPool("P", 2))
	require.NoError(t, f.putPool("Q", 9))
	require.NoError(t, f.editCourses(pooled("ART", "P"), pooled("BIO", "P")))
	f.seat(2, "ART")

	// The commit waits for a lock, and then fails.
	f.exec(`CREATE TABLE gate ();
		CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM FROM gate; RAISE 'no'; END $$;
		CREATE CONSTRAINT TRIGGER fail AFTER UPDATE ON courses DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()`)
	gate, err := f.sql.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = gate.Rollback(t.Context()) }()
	_, err = gate.Exec(t.Context(), "LOCK TABLE gate")
	require.NoError(t, err)
	edited := make(chan error)
	go func() { edited <- f.editCourses(pooled("ART", "Q")) }()
	f.awaitBlocked()

	require.NoError(t, f.ledger.FitPools(t.Context(), []string{"S1", "S2"}), "as the seat pass may")
	assert.Equal(t, map[string]int{"P": 2, "Q": 2}, f.inPools())
	assertRefused(t, enrollment.Unavailable, f.add("S9", "ART"))
	assertRefused(t, enrollment.CourseFull, f.add("S9", "BIO"))

	require.NoError(t, gate.Rollback(t.Context()))
	require.Error(t, <-edited)
	assert.Equal(t, map[string]int{"P": 2, "Q": 0}, f.inPools())
	assertRefused(t, enrollment.CourseFull, f.add("S9", "ART"))
	f.assertInStep()
}

func TestALinkThatNothingMeetsIsRefusedOrWarnedOf(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	lecture := enrollment.CourseEdit{ID: "ART", Code: new("ART 1"), Component: new("LEC"), Needs: &[]string{"lab"}, Group: new("A")}
	lab := enrollment.CourseEdit{ID: "BIO", Code: new("art-1"), Component: new("LAB"), Needs: &[]string{"LEC"}}
	require.ErrorContains(t, f.editCourses(lecture), "ART 1 has no LAB section")
	assert.Empty(t, f.courseWarnings(lecture, lab), "two that need each other can come in one edit")

	stranded := "Nobody can enroll in ART: it needs a LAB section, and none that is offered goes with it."
	assert.Contains(t, f.courseWarnings(enrollment.CourseEdit{ID: "BIO", Group: new("B")}), stranded)
	assert.Empty(t, f.courseWarnings(enrollment.CourseEdit{ID: "BIO", Group: new("a")}))
	assert.Equal(t, []string{stranded}, f.courseWarnings(enrollment.CourseEdit{ID: "BIO", Active: new(false)}))
}
