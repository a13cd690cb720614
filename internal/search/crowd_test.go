package search

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/time/rate"

	"registrar/internal/postgres"
	"registrar/tests/teststore"
)

func TestACrowdIsShownAReadingUntilItIsTooOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reads, failure := 0, error(nil)
		c := crowd{exact: rate.NewLimiter(0, 1), read: func(context.Context, map[string]*postgres.Course) (map[string]*postgres.Course, error) {
			reads++
			return map[string]*postgres.Course{"ART": {Enrolled: reads}}, failure
		}}
		shown := func() int {
			defer synctest.Wait()
			if from := c.join(t.Context()); from != nil {
				return from.courses["ART"].Enrolled
			}
			return 0
		}
		assert.Equal(t, []int{0, 0, 1, 1}, []int{shown(), shown(), shown(), shown()}, "the second search is the crowd's first")
		assert.Equal(t, 1, reads)

		time.Sleep(2 * refreshAfter)
		assert.Equal(t, []int{1, 2}, []int{shown(), shown()}, "nobody waits for the next reading")

		failure = errors.New("down")
		time.Sleep(2 * refreshAfter)
		assert.Equal(t, []int{2, 2}, []int{shown(), shown()})
		time.Sleep(tooOld)
		assert.Zero(t, shown())

		time.Sleep(time.Minute)
		synctest.Wait()
		assert.Nil(t, c.last.Load(), "its memory is given back")
	})
}

func TestACrowdComesToSeeWhatOthersSee(t *testing.T) {
	url := teststore.Postgres(t)
	store, err := postgres.New(url)
	require.NoError(t, err)
	t.Cleanup(store.Close)
	require.NoError(t, store.Migrate(t.Context(), "ADMIN"))
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	alone, crowded := New(store), New(store)
	alone.crowd.exact, crowded.crowd.exact = rate.NewLimiter(rate.Inf, 0), rate.NewLimiter(0, 0)

	for _, sql := range []string{
		`INSERT INTO pools (pool_id, capacity) VALUES ('P', 2);
		INSERT INTO courses (course_id, course_name, total_capacity, pool_id, reserves)
		VALUES ('A', 'Art', 5, 'P', '[{"tag": "X", "seats": 5}]'), ('B', 'Biology', 5, 'P', '[]'), ('C', 'Cooking', 1, '', '[]')`,
		"INSERT INTO enrollments (course_id, user_id, reserve) VALUES ('A', 'ADMIN', 'X'), ('C', 'ADMIN', '')",
		"UPDATE courses SET course_name = 'Botany', credits = 2, revision = nextval('revisions') WHERE course_id = 'B'",
	} {
		_, err := conn.Exec(t.Context(), sql)
		require.NoError(t, err)
		want, _, err := alone.Courses(t.Context(), CourseFilter{OpenOnly: true}, firstPage)
		require.NoError(t, err)
		require.NotEmpty(t, want)
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			fromMemory := crowded.crowd.last.Load() != nil
			got, _, err := crowded.Courses(t.Context(), CourseFilter{OpenOnly: true}, firstPage)
			assert.NoError(c, err)
			assert.True(c, fromMemory)
			assert.Equal(c, want, got)
		}, time.Minute, 20*time.Millisecond, sql)
	}
}
