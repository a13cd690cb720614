package bench

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/tests/stack"
)

// BenchmarkLinked compares a lecture and its lab with a single course. Both count requests, not seats.
func BenchmarkLinked(b *testing.B) {
	var c comparison
	for _, scenario := range []loadgen.Scenario{loadgen.Rules, loadgen.Linked} {
		c.add(string(scenario), func(b *testing.B) measurement { b.Helper(); return onKafka(b, saturating(scenario)).rush(b, false) })
	}
	c.run(b, *rounds)
	c.ratio("linked", "rules")
}

// archivedTerms gives each student five courses in each of ten archived terms of 8,000 courses. It skips the triggers.
const archivedTerms = `
SET LOCAL session_replication_role = replica;
SET LOCAL work_mem = '256MB';
INSERT INTO terms (term_id, archive_state) SELECT 'OLD' || t, 'ARCHIVED' FROM generate_series(0, 9) t;
INSERT INTO courses (course_id, course_name, total_capacity, enrolled, available_seats, term_id, credits, meetings, archived)
SELECT 'OLD' || t || ':' || 10000 + n, 'Generated course ' || n, 40, 0, 40, 'OLD' || t, 3,
	'[{"days": ["MON", "WED"], "start": "09:00", "end": "09:50"}]', true
FROM generate_series(0, 9) t, generate_series(0, 7999) n;
INSERT INTO enrollments (course_id, user_id, archived)
SELECT 'OLD' || t || ':' || 10000 + (5 * n + k) % 8000, user_id, true
FROM (SELECT user_id, row_number() OVER (ORDER BY user_id) AS n FROM users WHERE role = 'STUDENT') students,
	generate_series(0, 9) t, generate_series(0, 4) k
ORDER BY 1, 2;
UPDATE courses c SET enrolled = taken, available_seats = 40 - taken
FROM (SELECT course_id, count(*) AS taken FROM enrollments GROUP BY 1) e WHERE e.course_id = c.course_id`

// BenchmarkHistory has 50,000 students rush with and without 2.5 million archived rows, and then empties Redis.
func BenchmarkHistory(b *testing.B) {
	var c comparison
	for _, name := range []string{"none", "archived"} {
		s := saturating(loadgen.Rules)
		s.Students, s.archived = 50_000, name == "archived"
		c.add(name, func(b *testing.B) measurement {
			b.Helper()
			s := s.completed(b)
			stores := stackWith(b, s)
			execute(b, stores.DB, "CHECKPOINT")
			running := serve(stores, s)
			if s.archived {
				require.Equal(b, "TERM_ARCHIVED", running.as(admin).Post("/api/v1/admin/enrollments",
					map[string]any{"userId": s.Campus().Students[0].ID, "courseId": "OLD9:17999", "reason": "Benchmark"}).Code())
			}
			m := running.rush(b, true)
			m.rebuild = running.rebuild(b)
			return m
		})
	}
	c.run(b, *rounds)
	c.ratio("archived", "none")
	median := func(name string) float64 { return c.results[name].median(rebuildSeconds) }
	if len(c.results) == 2 {
		b.Run("rebuild", func(b *testing.B) {
			b.ReportMetric(median("none"), "none-s")
			b.ReportMetric(median("archived"), "archived-s")
			b.ReportMetric(median("archived")/median("none"), "ratio")
		})
	}
}

// rebuild is the time from emptying Redis until a request is decided again.
func (s system) rebuild(b *testing.B) time.Duration {
	b.Helper()
	require.NoError(b, s.redis.FlushAll(b.Context()).Err())
	began := time.Now()
	for ticks := time.Tick(20 * time.Millisecond); time.Since(began) < stack.Timeout; <-ticks {
		answer, err := s.as("WARM-UP").Key("again").Try(b.Context(), http.MethodPost, "/api/v1/enrollments", map[string]any{"courseId": "WARM-UP"})
		if require.NoError(b, err); answer.Code() == "ALREADY_ENROLLED" {
			b.ReportMetric(time.Since(began).Seconds(), "rebuild-s")
			return time.Since(began)
		}
	}
	b.Fatal("the ledger did not open")
	return 0
}
