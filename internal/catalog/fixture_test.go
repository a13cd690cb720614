package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/rules"
	"registrar/tests/teststore"
)

// fixture has an open ledger, the users ADMIN and S1 to S9, and the courses ART and BIO with three seats each.
type fixture struct {
	*catalog.Catalog
	t      *testing.T
	store  *postgres.Store
	sql    *pgxpool.Pool
	ledger *ledger.Ledger
	redis  *localstack.Redis
	epoch  int64
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f, url := &fixture{t: t, redis: teststore.RedisServer(t)}, teststore.Postgres(t)
	var err error
	f.store, err = postgres.New(url)
	require.NoError(t, err)
	t.Cleanup(f.store.Close)
	f.sql, err = pgxpool.New(context.Background(), url)
	require.NoError(t, err)
	t.Cleanup(f.sql.Close)
	f.ledger, err = ledger.New(f.redis.URL)
	require.NoError(t, err)
	t.Cleanup(f.ledger.Disconnect)
	f.Catalog = catalog.New(f.store, f.ledger)

	require.NoError(t, f.store.Migrate(t.Context(), "ADMIN"))
	f.exec("INSERT INTO users (user_id, username, email) SELECT 'S' || n, 'Student', n || '@example.edu' FROM generate_series(1, 9) n")
	f.exec("INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('ART', 'Art', 3), ('BIO', 'Biology', 3)")
	f.rebuild(func() {})
	return f
}

// rebuild loads the catalog alone. It calls meanwhile once its snapshot is taken, and before it is loaded.
func (f *fixture) rebuild(meanwhile func()) {
	f.t.Helper()
	ctx := f.t.Context()
	nonce, err := f.ledger.Close(ctx)
	require.NoError(f.t, err)
	f.epoch, err = f.store.TakeEpoch(ctx, 0)
	require.NoError(f.t, err)
	require.NoError(f.t, f.store.RaiseFence(ctx, f.epoch))
	loader := f.ledger.Loader(nonce)
	require.NoError(f.t, loader.Wipe(ctx))
	require.NoError(f.t, f.store.Snapshot(ctx, func(snapshot postgres.Reader) error {
		if _, err := snapshot.Epochs(ctx); err != nil { // The first query takes the snapshot.
			return err
		}
		meanwhile()
		if _, err := catalog.LoadCourses(ctx, snapshot, loader); err != nil {
			return err
		}
		_, err := catalog.LoadPeople(ctx, snapshot, loader)
		return err
	}))
	require.NoError(f.t, loader.Open(ctx, f.epoch))
}

// await asks in the test's own goroutine, so that done may use require.
func (f *fixture) await(what string, done func() bool) {
	f.t.Helper()
	for ticks, deadline := time.Tick(5*time.Millisecond), time.Now().Add(10*time.Second); !done(); <-ticks {
		require.True(f.t, time.Now().Before(deadline), "waiting for %s", what)
	}
}

func (f *fixture) awaitBlocked() {
	f.t.Helper()
	f.await("a statement to block", func() bool {
		return f.number("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'") > 0
	})
}

func (f *fixture) exec(sql string) {
	f.t.Helper()
	_, err := f.sql.Exec(f.t.Context(), sql)
	require.NoError(f.t, err)
}

func (f *fixture) number(sql string, args ...any) (n int) {
	f.t.Helper()
	require.NoError(f.t, f.sql.QueryRow(f.t.Context(), sql, args...).Scan(&n))
	return n
}

func (f *fixture) capacity(courseID string) int {
	f.t.Helper()
	return f.number("SELECT total_capacity FROM courses WHERE course_id = $1", courseID)
}

func (f *fixture) journalRows() int {
	f.t.Helper()
	return f.number("SELECT count(*) FROM journal")
}

func (f *fixture) editCourses(edits ...enrollment.CourseEdit) error {
	_, err := f.EditCourses(f.t.Context(), catalog.Options{}, edits...)
	return err
}

func (f *fixture) editUsers(edits ...enrollment.UserEdit) error {
	_, err := f.EditUsers(f.t.Context(), catalog.Options{}, edits...)
	return err
}

func (f *fixture) putTerm(term enrollment.Term) error {
	_, err := f.PutTerm(f.t.Context(), catalog.Options{}, term)
	return err
}

func resize(courseID string, capacity int) enrollment.CourseEdit {
	return enrollment.CourseEdit{ID: courseID, Capacity: &capacity}
}

// add asks for a seat, which only the ledger then knows of.
func (f *fixture) add(userID, courseID string) error {
	for {
		decisions, _, err := f.ledger.Admit(f.t.Context(), f.epoch, []*ledger.Request{{
			Request: rules.Request{Items: []rules.Item{{CourseID: courseID}}}, UserID: userID, Access: access.Anyone, Cause: enrollment.ByStudent,
		}})
		if err != nil {
			return err
		}
		if !errors.Is(decisions[0].Err, ledger.ErrStale) {
			return decisions[0].Err
		}
	}
}

func student(n int) string { return fmt.Sprint("S", n+1) }

func (f *fixture) seat(students int, courseID string) {
	f.t.Helper()
	for n := range students {
		require.NoError(f.t, f.add(student(n), courseID))
	}
}

func (f *fixture) compare(mend bool) []string {
	f.t.Helper()
	comparison := catalog.Comparison{Mend: mend, Pause: func() {}}
	require.NoError(f.t, f.Compare(f.t.Context(), &comparison))
	return comparison.Differences
}

func (f *fixture) assertInStep() {
	f.t.Helper()
	assert.Empty(f.t, f.compare(false))
}

func assertRefused(t *testing.T, code enrollment.Code, err error) {
	t.Helper()
	var refusal *enrollment.Refusal
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, code, refusal.Code)
}
