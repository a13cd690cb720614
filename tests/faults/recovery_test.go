package faults

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

// campusSize is what Postgres holds when Redis is lost, beside 50,000 students with five seats each.
type campusSize struct{ courses, completionsEach int }

// TestRecoveryTimes reports times and asserts none, since they depend on the machine.
func TestRecoveryTimes(t *testing.T) {
	if !*long {
		t.Skip("part of `make chaos`")
	}
	t.Run("1250 courses", func(t *testing.T) { measureRecovery(t, campusSize{courses: 1250}) })
	t.Run("8000 sections with transcripts", func(t *testing.T) { measureRecovery(t, campusSize{8000, 30}) })
}

// A campus with transcripts also has a term, and gives every section a code, a meeting and a prerequisite.
const transcriptsSQL = `
	INSERT INTO terms (term_id) VALUES ('T');
	UPDATE courses SET term_id = 'T', code = 'GEN ' || substr(course_id, 2), credits = 3, prerequisites = '{"code": "PAST 1"}',
		meetings = jsonb_build_array(jsonb_build_object('days', '["MON", "WED"]'::jsonb, 'start', '09:00', 'end', '09:50', 'room', 'Hall 1'));
	INSERT INTO completions (user_id, items)
	SELECT user_id, (SELECT json_agg(json_build_object('code', 'PAST ' || n, 'grade', 'B+', 'termId', '202' || n / 5 || '-FALL')) FROM generate_series(1, %d) n)
	FROM users WHERE role = 'STUDENT'`

func measureRecovery(t *testing.T, size campusSize) {
	t.Helper()
	const enrolled, each, trials = 50_000, 5, 3
	s, ctx, courses := stack.New(t, stack.Options{}), t.Context(), size.courses
	_, err := s.DB.Exec(ctx, fmt.Sprintf(`
		INSERT INTO courses (course_id, course_name, total_capacity) SELECT 'C' || n, 'Generated course', 300 FROM generate_series(0, %d) n;
		INSERT INTO users (user_id, username, email) SELECT 'S' || n, 'Generated student', n || '@example.edu' FROM generate_series(0, %d) n`,
		courses-1, enrolled+1000))
	require.NoError(t, err)
	if size.completionsEach > 0 {
		_, err = s.DB.Exec(ctx, fmt.Sprintf(transcriptsSQL, size.completionsEach))
		require.NoError(t, err)
	}

	// They go through the log, so that the journal has a key for each, as it does on the day of a rush.
	records, now := make([]*kgo.Record, enrolled*each), time.Now().UTC().Format(time.RFC3339)
	for n := range records {
		course := fmt.Sprint("C", n%courses)
		records[n] = &kgo.Record{Topic: s.Topic(logTopic), Key: []byte(course), Value: fmt.Appendf(nil,
			`{"eventId":"00000000-0000-7000-8000-%012d","version":2,"userId":"S%d","courseId":%q,"status":"CONFIRMED","stamp":{"epoch":1,"seq":%[1]d},`+
				`"timestamp":%[4]q,"cause":"STUDENT","actor":{"id":"S%[2]d","role":"STUDENT","name":"Generated student"},"key":%[5]q,"fingerprint":"AAAAAAAA",`+
				`"moves":[{"courseId":%[3]q,"status":"CONFIRMED"}]}`,
			n+1, n/each, course, now, rand.Text()[:20])}
	}
	require.NoError(t, s.Kafka.ProduceSync(ctx, records...).FirstErr())
	worker, api := s.Serve("worker"), s.Serve("gateway,enrollment,course")
	var stored int
	require.NoError(t, s.DB.QueryRow(ctx, "SELECT count(*) FROM enrollments").Scan(&stored))
	require.Len(t, records, stored)

	latecomer := enrolled
	enroll := func(course int) {
		latecomer++
		client := api.As(fmt.Sprint("S", latecomer)).Key("key")
		require.NoError(t, poll(stack.Timeout, func() error {
			response, err := try(ctx, client, http.MethodPost, "/enrollments", map[string]any{"courseId": fmt.Sprint("C", course)})
			return unless(err, response.Status == http.StatusAccepted || response.Status == http.StatusConflict, "%s", response.Body)
		}))
	}
	for range trials {
		require.NoError(t, s.Servers.Redis.Restart(ctx))
		began := time.Now()
		enroll(0)
		t.Logf("admission was back %.1f s after Redis answered again, with %d enrollments stored", time.Since(began).Seconds(), stored)
	}
	for range trials {
		// The worker has been alone, so every partition is its own.
		successor := s.Serve("worker")
		worker.Kill()
		began := time.Now()
		for course := range 40 {
			enroll(course)
		}
		passed, err := logEnd(ctx, s)
		require.NoError(t, err)
		require.NoError(t, poll(stack.Timeout, passed))
		t.Logf("persistence was back %.1f s after the worker's death", time.Since(began).Seconds())
		worker = successor
	}
	s.Run("verify").Want(0)
}
