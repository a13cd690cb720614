package postgres

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/teststore"
)

func TestOldNoticesReachNobodyNew(t *testing.T) {
	store, err := New(teststore.Postgres(t))
	require.NoError(t, err)
	t.Cleanup(store.Close)
	require.NoError(t, store.Migrate(t.Context(), "ADMIN"))
	exec := func(sql string) {
		_, err := store.pool.Exec(t.Context(), sql)
		require.NoError(t, err)
	}
	notify := func(at time.Time, id string, to Audience) {
		require.NoError(t, store.Notify(t.Context(), []Notice{{Notification: Notification{Type: id, Payload: []byte("{}"), CreatedAt: at}, EventID: id, To: to}}))
	}
	exec(`INSERT INTO users (user_id, username, email, is_active) SELECT id, id, id || '@example.edu', id <> 'BACK' FROM unnest('{OLD,NEW,BACK,RAISED}'::text[]) id;
		INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('ART', 'Art', 9), ('EMPTY', 'Empty', 9);
		INSERT INTO enrollments (course_id, user_id) VALUES ('ART', 'OLD')`)
	audiences := map[string]Audience{
		"course": {CourseID: "ART"}, "empty": {CourseID: "EMPTY"}, "removed": {UserID: "BACK"}, "admins": {AdminsOncePer: time.Minute},
	}
	now := time.Now()
	for id, to := range audiences {
		notify(now, id, to)
	}
	exec(`INSERT INTO enrollments (course_id, user_id) VALUES ('ART', 'NEW'), ('EMPTY', 'NEW');
		UPDATE users SET is_active = true; UPDATE users SET role = 'ADMIN' WHERE user_id = 'RAISED'`)
	for id, to := range audiences {
		notify(now, id, to)
	}
	// An earlier release kept no list of the events that it had finished.
	lastYear := now.AddDate(-1, 0, 0)
	notify(lastYear, "old course", audiences["course"])
	notify(lastYear, "old admins", audiences["admins"])

	rows, err := store.NotifiedAfter(t.Context(), 0, 100)
	require.NoError(t, err)
	told := convert(rows, func(n Addressed) string { return n.UserID })
	assert.ElementsMatch(t, []string{"OLD", "ADMIN"}, told)
}
