package postgres

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

func TestALiveTermIsReadWithoutItsHistory(t *testing.T) {
	const courses, seats = 200, 10
	p, ctx := newPartition(t, 1), t.Context()
	p.exec(fmt.Sprintf(`INSERT INTO users (user_id, username, email) SELECT 'U' || n, 'Student', n || '@u.example.edu' FROM generate_series(0, %[1]d * %[2]d / 5) n;
		INSERT INTO terms (term_id) SELECT 'T' || term FROM generate_series(0, 10) term;
		INSERT INTO courses (course_id, course_name, total_capacity, term_id, archived, meetings)
		SELECT n || ':T' || term, 'Course', %[2]d, 'T' || term, term > 0, '[{"days": ["MON"], "start": "09:00", "end": "10:00"}]'
		FROM generate_series(0, 10) term, generate_series(1, %[1]d) n;
		INSERT INTO enrollments (course_id, user_id, archived)
		SELECT n || ':T' || term, 'U' || (n * %[2]d + seat) %% (%[1]d * %[2]d / 5), term > 0
		FROM generate_series(0, 10) term, generate_series(1, %[2]d) seat, generate_series(1, %[1]d) n;
		ANALYZE`, courses, seats))
	ignore := func([]Attendee) error { return nil }

	for name, c := range map[string]struct {
		most int
		read func(Reader) (any, error)
	}{
		"departments": {0, func(r Reader) (any, error) { return r.Departments(ctx, "T0") }},
		"fullest":     {0, func(r Reader) (any, error) { return r.FullestCourses(ctx, "T0", 10) }},
		"series":      {0, func(r Reader) (any, error) { return r.Series(ctx, "T0", "", []time.Time{{}}) }},
		"export":      {courses * seats, func(r Reader) (any, error) { return nil, r.EachAttendee(ctx, AttendeeFilter{TermID: "T0"}, ignore) }},
		"clashes":     {courses * seats, func(r Reader) (any, error) { return r.ClashesInTerm(ctx, "T0") }},
		"one course":  {6 * seats, func(r Reader) (any, error) { return r.ClashesWith(ctx, enrollment.Course{ID: "1:T0"}) }},
	} {
		require.NoError(t, p.Transact(ctx, func(tx Tx) error {
			rowsRead := func() (n int) {
				const counted = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'enrollments'"
				require.NoError(t, tx.tx.QueryRow(ctx, counted).Scan(&n))
				return n
			}
			// Postgres may change to a generic plan at the sixth run. The margin is for the planner's own looks at an index.
			for range 7 {
				before := rowsRead()
				_, err := c.read(tx.Reader)
				require.NoError(t, err, name)
				require.LessOrEqual(t, rowsRead()-before, c.most+c.most/10, name)
			}
			return nil
		}))
	}
}
