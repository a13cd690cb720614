package catalog_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

func TestACutBelowTheHoldersIsRefusedWithTheEditsBesideIt(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.seat(2, "ART")
	assertRefused(t, enrollment.CapacityBelowEnrolled, f.editCourses(resize("BIO", 0), resize("ART", 1)))
	assert.Equal(t, []int{3, 3, 0}, []int{f.capacity("ART"), f.capacity("BIO"), f.journalRows()})
	f.assertInStep()

	require.NoError(t, f.editCourses(resize("ART", 2)))
	assertRefused(t, enrollment.CourseFull, f.add("S3", "ART"))
	require.NoError(t, f.editCourses(resize("ART", 3)))
	require.NoError(t, f.add("S3", "ART"))
	f.assertInStep()
}

func TestACutIsRolledBackIfTheSeatsGoWhileItIsSaved(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	// The edit writes to the journal after its first look at the seats, and before it tells the ledger.
	blocker, err := f.sql.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = blocker.Rollback(t.Context()) }()
	_, err = blocker.Exec(t.Context(), "LOCK TABLE journal")
	require.NoError(t, err)
	result := make(chan error, 1)
	go func() { result <- f.editCourses(resize("BIO", 0), resize("ART", 1)) }()
	f.awaitBlocked()
	f.seat(2, "ART")
	require.NoError(t, blocker.Commit(t.Context()))

	assertRefused(t, enrollment.CapacityBelowEnrolled, <-result)
	assert.Equal(t, []int{3, 3, 0}, []int{f.capacity("ART"), f.capacity("BIO"), f.journalRows()})
	f.seat(3, "BIO")
	f.assertInStep()
}

func TestTheLedgerTakesBackACutThatFailsToCommit(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.exec("CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$")
	f.exec("CREATE CONSTRAINT TRIGGER fail AFTER UPDATE ON courses INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()")
	require.ErrorContains(t, f.editCourses(resize("ART", 0), enrollment.CourseEdit{ID: "BIO", Active: new(false)}), "disk_full")
	f.seat(3, "ART")
	f.seat(3, "BIO")
	f.assertInStep()
}

func TestWithTheLedgerDownAnEditMayGiveButNotTakeAway(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.redis.Kill()
	require.Error(t, f.editCourses(resize("ART", 2)))
	require.Error(t, f.editCourses(enrollment.CourseEdit{ID: "ART", Active: new(false)}))
	require.Error(t, f.editUsers(enrollment.UserEdit{ID: "S1", Active: new(false)}))
	assert.Zero(t, f.journalRows())
	require.NoError(t, f.editCourses(resize("ART", 4)))

	require.NoError(t, f.redis.Restart(t.Context()))
	f.await("Redis", func() bool { return f.ledger.CheckServer(t.Context()) == nil })
	f.rebuild(func() {})
	f.seat(4, "ART")
	f.assertInStep()
}

func TestEditsDuringARebuildOutlastItsOlderSnapshot(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.rebuild(func() {
		require.ErrorIs(t, f.editCourses(resize("ART", 2)), ledger.ErrClosed, "nobody knows how many seats are held")
		require.NoError(t, f.editCourses(resize("ART", 4), enrollment.CourseEdit{ID: "BIO", Active: new(false)}))
	})
	f.seat(4, "ART")
	assertRefused(t, enrollment.CourseNotFound, f.add("S1", "BIO"))
	f.assertInStep()
}

func TestALedgerFromBehindTheFenceCannotAgreeToTakeAway(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.store.RaiseFence(t.Context(), f.epoch+1))
	require.ErrorIs(t, f.editCourses(resize("ART", 1)), ledger.ErrClosed)
	require.ErrorIs(t, f.editUsers(enrollment.UserEdit{ID: "S1", Active: new(false)}), ledger.ErrClosed)
	assert.Zero(t, f.journalRows())
	f.assertInStep()
}

func TestRacingEditsAndAddsLeaveBothStoresInStep(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var racers sync.WaitGroup
	for n := range 9 {
		racers.Go(func() {
			if err := f.editCourses(resize("ART", n)); err != nil {
				assert.ErrorContains(t, err, "seats held")
			}
		})
		racers.Go(func() {
			if err := f.add(student(n), "ART"); err != nil {
				assert.ErrorAs(t, err, new(*enrollment.Refusal))
			}
		})
	}
	racers.Go(func() { assert.NoError(t, f.editCourses(enrollment.CourseEdit{ID: "ART", Name: new("Fine art")})) })
	racers.Wait()
	held, err := f.ledger.Held(t.Context(), []string{"ART"})
	require.NoError(t, err)
	assert.LessOrEqual(t, held["ART"], f.capacity("ART"))
	assert.Equal(t, 1, f.number("SELECT count(*) FROM courses WHERE course_name = 'Fine art'"), "no edit undoes another's field")
	f.assertInStep()
}

func TestARemovedCourseKeepsItsHoldersForItsRestore(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.seat(2, "ART")
	result, err := f.EditCourses(t.Context(), catalog.Options{}, enrollment.CourseEdit{ID: "ART", Active: new(false)}, resize("BIO", 3))
	require.NoError(t, err)
	assert.Equal(t, catalog.Result{Updated: 1, Removed: 1, Unchanged: 1}, result)
	assertRefused(t, enrollment.CourseNotFound, f.add("S3", "ART"))

	require.NoError(t, f.editCourses(enrollment.CourseEdit{ID: "ART", Active: new(true)}))
	require.NoError(t, f.add("S3", "ART"))
	assertRefused(t, enrollment.CourseFull, f.add("S4", "ART"))
	f.assertInStep()
}

func TestADryRunAndARefusedImportChangeNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	result, err := f.EditCourses(t.Context(), catalog.Options{Mode: catalog.Import, DryRun: true}, resize("ART", 0), resize("NEW", 1))
	require.NoError(t, err)
	assert.Equal(t, []int{1, 1}, []int{result.Created, result.Updated})
	f.seat(2, "ART")

	edits := []enrollment.CourseEdit{resize("ART", 1), resize("BIO", 9), resize("NEW", -1)}
	for i := range edits {
		edits[i].Row = i + 1
	}
	_, err = f.EditCourses(t.Context(), catalog.Options{Mode: catalog.Import}, edits...)
	var refused *enrollment.RowsError
	require.ErrorAs(t, err, &refused)
	require.Len(t, refused.Rows, 2)
	assert.Equal(t, []int{1, 3}, []int{refused.Rows[0].Row, refused.Rows[1].Row})
	assert.Equal(t, []int{3, 0}, []int{f.capacity("BIO"), f.journalRows()})
	f.assertInStep()
}
