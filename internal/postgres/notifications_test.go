package postgres

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/teststore"
)

func TestNotifyReachesACourseOfManyPagesOnce(t *testing.T) {
	const students = pageSize + 10
	store, err := New(teststore.Postgres(t))
	require.NoError(t, err)
	t.Cleanup(store.Close)
	require.NoError(t, store.Migrate(t.Context(), "ADMIN"))
	_, err = store.pool.Exec(t.Context(), fmt.Sprintf(`
		INSERT INTO users (user_id, username, email, is_active) SELECT 'S' || n, 'Student', n || '@example.edu', n <> 1 FROM generate_series(1, %d) n;
		INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('ART', 'Art', %[1]d);
		INSERT INTO enrollments (course_id, user_id) SELECT 'ART', user_id FROM users WHERE role = 'STUDENT'`, students))
	require.NoError(t, err)

	notice := Notice{Notification: Notification{Payload: []byte("{}"), CreatedAt: time.Now()}, EventID: "event", ActorID: "S2", To: Audience{CourseID: "ART"}}
	for range 2 {
		require.NoError(t, store.Notify(t.Context(), []Notice{notice}))
		rows, err := store.NotifiedAfter(t.Context(), 0, 2*students)
		require.NoError(t, err)
		told := convert(rows, func(n Addressed) string { return n.UserID })
		require.Len(t, told, students-2)
		require.NotContains(t, told, "S1", "a removed user")
		require.NotContains(t, told, "S2", "the actor")
	}
}
