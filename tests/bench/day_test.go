package bench

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/internal/enrollment"
	"registrar/tests/mailpit"
	"registrar/tests/stack"
)

var (
	dayStudents    = flag.Int("students", 50_000, "how many students Day has; its sections and streams shrink to match")
	dayConnections = flag.Int("connections", 256, "how many requests Day has under way at once")
)

// archivedDays gives each student five courses in each of three archived terms, which had the same catalog as this one.
// It skips the triggers and does their counting itself.
const archivedDays = `
SET LOCAL session_replication_role = replica;
SET LOCAL work_mem = '256MB';
CREATE TEMP TABLE took ON COMMIT DROP AS
SELECT user_id, (10000 + (5 * n + k) % (SELECT count(*) FROM courses))::text AS class_number
FROM (SELECT user_id, row_number() OVER (ORDER BY user_id) AS n FROM users WHERE role = 'STUDENT') students, generate_series(0, 4) k;
INSERT INTO terms (term_id, archive_state) SELECT 'BENCH-PAST' || t, 'ARCHIVED' FROM generate_series(1, 3) t;
INSERT INTO courses (course_id, course_name, department, description, total_capacity, enrolled, term_id, credits, meetings,
	code, component, class_number, section, instructors, archived)
SELECT 'PAST' || t || ':' || class_number, course_name, department, description, taken, taken, 'BENCH-PAST' || t, credits, meetings,
	code, component, class_number, section, instructors, true
FROM courses JOIN (SELECT class_number, count(*) AS taken FROM took GROUP BY 1) counts USING (class_number), generate_series(1, 3) t;
INSERT INTO enrollments (course_id, user_id, archived)
SELECT 'PAST' || t || ':' || class_number, user_id, true
FROM (SELECT * FROM took ORDER BY class_number COLLATE "C", user_id) sorted, generate_series(1, 3) t`

// storeDay adds what only a day's campus has: pools, transcripts and archived terms.
func storeDay(tb testing.TB, db *pgxpool.Pool, campus loadgen.Campus) {
	tb.Helper()
	copyRows(tb, db, "pools", []string{"pool_id", "capacity"}, campus.Pools, func(p enrollment.Pool) []any { return []any{p.ID, p.Capacity} })
	archived := make(chan error, 1)
	go func() {
		_, err := db.Exec(tb.Context(), archivedDays)
		archived <- err
	}()
	next := -1
	copyRows(tb, db, "completions", []string{"user_id", "items"}, campus.Students, func(u enrollment.User) []any {
		next++
		return []any{u.ID, campus.Transcript(next)}
	})
	require.NoError(tb, <-archived)
}

// BenchmarkDay is registration day at a large university, with sign-in and mail on. Afterwards it empties Redis.
func BenchmarkDay(b *testing.B) {
	began := time.Now()
	// The name is fixed, so that the tokens of an earlier run fit.
	day := scene{Plan: loadgen.Plan{
		Scenario: loadgen.Day, Name: "BENCH-DAY", Duration: time.Minute, Connections: *dayConnections,
		Students: *dayStudents, Courses: max(100, *dayStudents*8000/50_000),
	}}.completed(b)
	pit, stores, tokens, profiler := mailpit.Start(b), stackWith(b, day), keptTokens(b), newProfiler(b)
	execute(b, stores.DB, "CHECKPOINT")
	s := serve(stores, day, slices.Concat(tokens.provider.Env(), pit.Env(), profiler.env())...)
	s.target.Identify = tokens.identify
	s.warmUp(b)
	s.as(admin).Get("/api/v1/catalog/offerings?termId=BENCH-DAY").Want(http.StatusOK) // The first search reads the whole table.
	rush, err := day.Connect(b.Context(), s.target)
	require.NoError(b, err)
	fmt.Printf("%-18s%.0f s\n", "Set-up", time.Since(began).Seconds())

	stopProfiling, awaitProfiles := profiler.start(b)
	usage := watchUsage(b, s.process.Pid())
	report := rush.Send(b.Context(), os.Stdout, true)
	drained, err := rush.Drain(b.Context())
	require.NoError(b, err)
	spent := usage.report(b, day.Students)
	stopProfiling()
	s.awaitEvents(b)
	caughtUp := rush.Since()
	awaitProfiles()
	check, err := rush.Check(b.Context(), drained, seatsIn(s.db))
	require.NoError(b, err)
	report.SetCheck(check)
	fmt.Print(report)
	fmt.Printf("%-18s%.1f s after the start, for audit and notifications\n", "Events caught up", caughtUp.Seconds())
	fmt.Printf("%-18sRegistrar %.0f MB at its peak, Redis %.0f MB at the end\n", "Memory", spent.megabytes, s.redisBytes(b)/1e6)
	fmt.Printf("%-18s%s\n", "CPU seconds", cpuSeconds(spent, day.Students))

	require.NoError(b, report.Err())
	checkDay(b, stores, pit, report)
	stores.Run("verify").Want(0)
	reopened := s.firstSeatAfterLosingRedis(b)
	fmt.Printf("%-18sthe first 202 after %.1f s\n", "Redis lost", reopened.Seconds())

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(report.Day.LastAnswerSeconds, "last-answer-s")
	b.ReportMetric(report.Day.LastSeatSeconds, "last-seat-s")
	b.ReportMetric(report.Day.Kinds["search"].Latency.P95, "search-p95-ms")
	b.ReportMetric(reopened.Seconds(), "first-202-s")
}

func cpuSeconds(c cost, students int) string {
	names := slices.SortedFunc(maps.Keys(c.micros), func(a, b string) int { return cmp.Compare(c.micros[b], c.micros[a]) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %.1f", name, c.micros[name]*float64(students)/1e6)
	}
	return strings.Join(names, ", ")
}

// checkDay shows that the figures were not bought by overbooking, or by leaving a part of the campus out.
func checkDay(b *testing.B, stores *stack.Stack, pit *mailpit.Server, report loadgen.Report) {
	b.Helper()
	const seats = " FROM enrollments e JOIN courses c USING (course_id) WHERE NOT e.archived AND e.status = 'CONFIRMED' "
	assert.Zero(b, count(b, stores, "SELECT count(*) FROM (SELECT"+seats+"GROUP BY c.course_id HAVING count(*) > c.total_capacity) x"), "overbooked courses")
	assert.Zero(b, count(b, stores, "SELECT count(*) FROM (SELECT pool_id, count(DISTINCT user_id) AS students"+seats+
		"GROUP BY 1) x JOIN pools USING (pool_id) WHERE students > capacity"), "overbooked pools")
	for what, condition := range map[string]string{
		"in a lab": "c.component = 'LAB'", "in a pool": "c.pool_id <> ''", "from a reserve": "e.reserve <> ''", "with prerequisites": "c.prerequisites <> '{}'",
	} {
		assert.Positive(b, count(b, stores, "SELECT count(*)"+seats+"AND "+condition), "seats %s", what)
	}
	assert.Positive(b, count(b, stores, "SELECT count(*) FROM pools WHERE enrolled > 0"), "pools with students")
	for _, name := range []string{"alternate", "COURSE_FULL", "SEATS_RESERVED", "PREREQUISITE_MISSING"} {
		assert.Positive(b, report.Day.Items[name], "items counted as %s", name)
	}
	for kind, answer := range map[string]string{"search": "200", "check": "200", "retry": "409 DUPLICATE_REQUEST", "swap": "202", "drop": "202"} {
		assert.Positive(b, report.Day.Kinds[kind].Answers[answer], "%s answered %s", kind, answer)
	}
	for answer := range report.Answers {
		assert.NotRegexp(b, "^(500|404)|INVALID_REQUEST|KEY_REUSED", answer)
	}
	assert.Zero(b, report.Day.StreamsEnded, "streams that the server ended")
	assert.Equal(b, report.Day.Seated, count(b, stores, "SELECT count(*) FROM mail_outbox WHERE kind = 'checkouts'"), "messages queued")
	stack.Eventually(b, func(c *assert.CollectT) { assert.Positive(c, pit.Count(), "messages delivered") })
}

// firstSeatAfterLosingRedis empties Redis, and asks for a seat until it is given.
func (s system) firstSeatAfterLosingRedis(b *testing.B) time.Duration {
	b.Helper()
	s.as(admin).Post("/api/v1/courses", map[string]any{"courseId": "AFTER", "courseName": "After", "totalCapacity": 1}).Want(http.StatusCreated)
	student := s.as("WARM-UP").Key("after")
	require.NoError(b, s.redis.FlushAll(b.Context()).Err())
	began := time.Now()
	for ticks := time.Tick(50 * time.Millisecond); time.Since(began) < stack.Timeout; <-ticks {
		answer := student.Post("/api/v1/enrollments", map[string]any{"courseId": "AFTER"})
		// A 409 tells of a try that was accepted, though its own answer was a 503.
		if answer.Status == http.StatusAccepted || strings.Contains(string(answer.Body), `"ACCEPTED"`) {
			return time.Since(began)
		}
		require.Contains(b, []int{http.StatusServiceUnavailable, http.StatusTooManyRequests}, answer.Status, string(answer.Body))
	}
	b.Fatal("the ledger did not open")
	return 0
}
