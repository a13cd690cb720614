package catalog_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
)

func (f *fixture) inTerm() {
	f.t.Helper()
	require.NoError(f.t, f.putTerm(enrollment.Term{ID: "T", TimeZone: "UTC"}))
	require.NoError(f.t, f.editCourses(enrollment.CourseEdit{ID: "ART", TermID: new("T")}))
}

func (f *fixture) hold(userID string) (catalog.Result, error) {
	return f.EditStandings(f.t.Context(), catalog.Options{}, "T", enrollment.StandingEdit{UserID: userID, Hold: new("fees")})
}

func TestARuleThatTheLedgerMissedIsNoSuccess(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*fixture){
		"it is down": func(f *fixture) { f.redis.Kill() },
		"it is an old primary": func(f *fixture) {
			epoch, err := f.store.TakeEpoch(f.t.Context(), 0)
			require.NoError(f.t, err)
			require.NoError(f.t, f.store.RaiseFence(f.t.Context(), epoch))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.inTerm()
			lose(f)
			for range 2 { // The second time, Postgres already has them.
				_, err := f.hold("S1")
				assertRefused(t, enrollment.Unavailable, err)
				closed := enrollment.Term{ID: "T", TimeZone: "UTC", ClosesAt: new(time.Unix(1e9, 0).UTC())}
				assertRefused(t, enrollment.Unavailable, f.putTerm(closed))
				assertRefused(t, enrollment.Unavailable, f.editCourses(enrollment.CourseEdit{ID: "ART", Credits: new(4.0)}))
			}
			assert.NoError(t, f.editCourses(enrollment.CourseEdit{ID: "ART", Name: new("Drawing")}))
		})
	}
}

func TestRepeatingAnEditThatOnlyPostgresHasPutsItInForce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.inTerm()
	f.exec("INSERT INTO standings (term_id, user_id, hold) VALUES ('T', 'S1', 'fees')")
	result, err := f.hold("S1")
	require.NoError(t, err)
	assert.Equal(t, catalog.Result{Unchanged: 1}, result)
	assertRefused(t, enrollment.OnHold, f.add("S1", "ART"))
}

func TestALongEditHoldsUpNeitherARebuildNorThePool(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	slow, err := f.sql.Begin(t.Context())
	require.NoError(t, err)
	_, err = slow.Exec(t.Context(), "SELECT FROM users WHERE user_id = 'S1' FOR UPDATE")
	require.NoError(t, err)
	var edits sync.WaitGroup
	edits.Go(func() { assert.NoError(t, f.editUsers(enrollment.UserEdit{ID: "S1", Active: new(false)})) })
	f.awaitBlocked()
	for n := range 40 {
		edits.Go(func() { assert.NoError(t, f.editUsers(enrollment.UserEdit{ID: "S2", Name: new(fmt.Sprint(n))})) })
	}

	f.rebuild(func() {})
	assert.Equal(t, 1, f.number("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"))
	require.NoError(t, slow.Rollback(t.Context()))
	edits.Wait()
	assertRefused(t, enrollment.UserNotFound, f.add("S1", "ART"))
	f.assertInStep()
}
