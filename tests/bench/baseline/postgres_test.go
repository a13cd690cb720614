package main

import (
	"fmt"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/postgres"
	"registrar/tests/teststore"
)

const campus = `
INSERT INTO users (user_id, username, email) SELECT id, id, id || '@bench.invalid'
FROM unnest('{ann,bob,held,early,late,capped,senior}'::text[] || ARRAY(SELECT 'racer' || i FROM generate_series(0, 19) i)) id;
INSERT INTO terms (term_id, opens_at, closes_at, max_credits) VALUES
    ('OPEN', '2000-01-01', '2200-01-01', 9), ('PAST', '2000-01-01', '2001-01-01', 9), ('NEXT', '2200-01-01', NULL, 9);
INSERT INTO standings (term_id, user_id, opens_at, max_credits, hold) VALUES
    ('OPEN', 'held', NULL, NULL, 'A fine'), ('NEXT', 'early', '2000-01-01', NULL, ''), ('OPEN', 'late', '2200-01-01', NULL, ''), ('OPEN', 'capped', NULL, 2, '');
INSERT INTO courses (course_id, course_name, total_capacity, term_id, credits, meetings)
SELECT id, id, seats, term, credits, meetings::jsonb FROM (VALUES
    ('past', 99, 'PAST', 9, '[{"days":["MON"],"start":"09:00","end":"10:00"}]'),
    ('next', 99, 'NEXT', 3, '[]'),
    ('one-seat', 1, 'OPEN', 0, '[]'),
    ('nine', 99, 'OPEN', 3, '[{"days":["MON","WED"],"start":"09:00","end":"10:00"}]'),
    ('half-past', 99, 'OPEN', 0, '[{"days":["WED"],"start":"09:30","end":"10:30"}]'),
    ('ten', 99, 'OPEN', 3, '[{"days":["MON"],"start":"10:00","end":"11:00"}]'),
    ('winter', 99, 'OPEN', 0, '[{"days":["MON"],"start":"14:00","end":"15:00","until":"2027-03-05"}]'),
    ('spring', 99, 'OPEN', 0, '[{"days":["MON"],"start":"14:00","end":"15:00","from":"2027-03-02"}]'),
    ('march', 99, 'OPEN', 0, '[{"days":["MON"],"start":"14:00","end":"15:00","from":"2027-03-01","until":"2027-03-01"}]')
    UNION ALL SELECT 'heavy' || i, 99, 'OPEN', 3, '[]' FROM generate_series(0, 7) i
    UNION ALL SELECT 'noon' || i, 99, 'OPEN', 0, '[{"days":["FRI"],"start":"12:00","end":"13:00"}]' FROM generate_series(0, 7) i
) c (id, seats, term, credits, meetings);
INSERT INTO enrollments (course_id, user_id) VALUES ('past', 'ann'), ('nine', 'senior'), ('heavy0', 'senior'), ('heavy1', 'senior');
ALTER TABLE enrollments DROP CONSTRAINT IF EXISTS enrollments_user_id_fkey`

func open(t *testing.T, rules bool) database {
	t.Helper()
	url := teststore.Postgres(t)
	store, err := postgres.New(url)
	require.NoError(t, err)
	defer store.Close()
	require.NoError(t, store.Migrate(t.Context(), "ADMIN-001"))
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), campus)
	require.NoError(t, err)

	d, err := connect(t.Context(), url, 8, rules)
	require.NoError(t, err)
	t.Cleanup(d.pool.Close)
	return d
}

// answer is a refusal's code, or empty for a seat.
func (d database) answer(t *testing.T, student, course string) string {
	t.Helper()
	if err := d.enroll(t.Context(), course, student); err != nil {
		return err.Error()
	}
	return ""
}

func TestBothKeepSeatsAndForeignKeys(t *testing.T) {
	for _, rules := range []bool{false, true} {
		d := open(t, rules)
		assert.Equal(t, "USER_NOT_FOUND", d.answer(t, "nobody", "one-seat"))
		assert.Empty(t, d.answer(t, "ann", "one-seat"))
		assert.Equal(t, "COURSE_FULL", d.answer(t, "bob", "one-seat"))
		assert.Equal(t, "ALREADY_ENROLLED", d.answer(t, "senior", "nine"))
	}
}

func TestEachRuleRefuses(t *testing.T) {
	d := open(t, true)
	for _, step := range []struct{ student, course, want string }{
		{"ann", "unknown", "COURSE_NOT_FOUND"},
		{"bob", "past", "REGISTRATION_CLOSED"},
		{"bob", "next", "NOT_OPEN_YET"},
		{"early", "next", ""},
		{"late", "nine", "NOT_OPEN_YET"},
		{"held", "nine", "ON_HOLD"},
		{"capped", "nine", "CREDIT_LIMIT"},
		{"ann", "nine", ""}, // Her past course has the same hour, and all her credits.
		{"ann", "half-past", "TIME_CONFLICT"},
		{"ann", "ten", ""},
		{"ann", "heavy0", ""},
		{"ann", "heavy1", "CREDIT_LIMIT"},
		{"senior", "heavy2", "CREDIT_LIMIT"},
		{"senior", "half-past", "TIME_CONFLICT"},
		{"bob", "winter", ""},
		{"bob", "spring", ""}, // Their dates share no Monday.
		{"bob", "march", "TIME_CONFLICT"},
	} {
		assert.Equal(t, step.want, d.answer(t, step.student, step.course), "%s asks for %s", step.student, step.course)
	}
	var rows, counted int
	require.NoError(t, d.pool.QueryRow(t.Context(), "SELECT (SELECT count(*) FROM enrollments), sum(enrolled) FROM courses").Scan(&rows, &counted))
	assert.Equal(t, []int{10, 10}, []int{rows, counted}, "a refusal leaves nothing behind")
}

func TestSimultaneousRequestsDoNotSlipPast(t *testing.T) {
	d := open(t, true)
	for racer := range 20 {
		kind, want := "heavy", map[string]int{"": 3, "CREDIT_LIMIT": 5}
		if racer%2 == 1 {
			kind, want = "noon", map[string]int{"": 1, "TIME_CONFLICT": 7}
		}
		var asking sync.WaitGroup
		answers := make([]string, 8)
		for i := range answers {
			asking.Go(func() { answers[i] = d.answer(t, fmt.Sprint("racer", racer), fmt.Sprint(kind, i)) })
		}
		asking.Wait()
		got := map[string]int{}
		for _, answer := range answers {
			got[answer]++
		}
		require.Equal(t, want, got)
	}
}
