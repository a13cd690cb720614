package catalog_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

func TestRemovingAndRestoringAUserCountsAtOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	require.NoError(t, f.editUsers(enrollment.UserEdit{ID: "S1", Active: new(false)}))
	assertRefused(t, enrollment.UserNotFound, f.add("S1", "ART"))
	require.NoError(t, f.editUsers(enrollment.UserEdit{ID: "S1", Active: new(true)}))
	require.NoError(t, f.add("S1", "ART"))
	assertRefused(t, enrollment.AlreadyExists, f.editUsers(enrollment.UserEdit{ID: "S1", Email: new("2@EXAMPLE.edu")}))
	f.assertInStep()
}

func TestAnImportRemovesAHolderOnlyIfToldTo(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.seat(1, "ART")
	removal := enrollment.UserEdit{Row: 1, ID: "S1", Active: new(false)}
	_, err := f.EditUsers(t.Context(), catalog.Options{Mode: catalog.Import}, removal)
	require.ErrorAs(t, err, new(*enrollment.RowsError))
	result, err := f.EditUsers(t.Context(), catalog.Options{Mode: catalog.Import, ReleaseSeats: true}, removal)
	require.NoError(t, err)
	assert.Equal(t, catalog.Result{Updated: 1, Removed: 1}, result)
	f.assertInStep()
}

func TestTheLastAdminStays(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	remove, demote := enrollment.UserEdit{ID: "ADMIN", Active: new(false)}, enrollment.UserEdit{ID: "ADMIN", Role: new(enrollment.Student)}
	assertRefused(t, enrollment.LastAdmin, f.editUsers(remove))
	assertRefused(t, enrollment.LastAdmin, f.editUsers(demote))
	f.assertInStep()

	require.NoError(t, f.editUsers(demote, enrollment.UserEdit{ID: "S1", Role: new(enrollment.Admin)}), "a handover in one edit")
	for range 5 {
		require.NoError(t, f.editUsers(
			enrollment.UserEdit{ID: "S1", Role: new(enrollment.Admin), Active: new(true)},
			enrollment.UserEdit{ID: "S2", Role: new(enrollment.Admin), Active: new(true)},
		))
		results := make(chan error)
		for _, id := range []string{"S1", "S2"} {
			go func() { results <- f.editUsers(enrollment.UserEdit{ID: id, Active: new(false)}) }()
		}
		assertRefused(t, enrollment.LastAdmin, cmp.Or(<-results, <-results))
		assert.Equal(t, 1, f.number("SELECT count(*) FROM users WHERE role = 'ADMIN' AND is_active"))
	}
	f.assertInStep()
}

func TestAStandingCountsAtOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	hold := func(userID, reason string) error {
		_, err := f.EditStandings(t.Context(), catalog.Options{}, "FALL", enrollment.StandingEdit{UserID: userID, Hold: &reason})
		return err
	}
	assertRefused(t, enrollment.NotFound, hold("S1", "Fees"))
	require.NoError(t, f.putTerm(enrollment.Term{ID: "FALL", TimeZone: "UTC"}))
	require.NoError(t, f.editCourses(enrollment.CourseEdit{ID: "ART", TermID: new("FALL")}))
	assertRefused(t, enrollment.UserNotFound, hold("NOBODY", "Fees"))
	require.NoError(t, hold("S1", "Fees"))
	assertRefused(t, enrollment.OnHold, f.add("S1", "ART"))
	require.NoError(t, hold("S1", ""))
	require.NoError(t, f.add("S1", "ART"))
	f.assertInStep()
}
