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

// TestRecoveryTimes reports times and asserts none, since they depend on the machine.
func TestRecoveryTimes(t *testing.T) {
	if !*long {
		t.Skip("part of `make chaos`")
	}
	const courses, enrolled, each, trials = 1250, 50_000, 5, 3
	s, ctx := stack.New(t, stack.Options{}), t.Context()
	_, err := s.DB.Exec(ctx, fmt.Sprintf(`
		INSERT INTO courses (course_id, course_name, total_capacity) SELECT 'C' || n, 'Generated course', 300 FROM generate_series(0, %d) n;
		INSERT INTO users (user_id, username, email) SELECT 'S' || n, 'Generated student', n || '@example.edu' FROM generate_series(0, %d) n`,
		courses-1, enrolled+1000))
	require.NoError(t, err)

	// They go through the log, so that the journal has a key for each, as it does on the day of a rush.
	records, now := make([]*kgo.Record, enrolled*each), time.Now().UTC().Format(time.RFC3339)
	for n := range records {
		course := fmt.Sprint("C", n%courses)
		records[n] = &kgo.Record{Topic: s.Topic(logTopic), Key: []byte(course), Value: fmt.Appendf(nil,
			`{"eventId":"00000000-0000-7000-8000-%012d","userId":"S%d","courseId":%q,"status":"CONFIRMED","stamp":{"epoch":1,"seq":%[1]d},`+
				`"timestamp":%[4]q,"cause":"STUDENT","actor":{"id":"S%[2]d","role":"STUDENT","name":"Generated student"},"key":%[5]q,"fingerprint":"AAAAAAAA"}`,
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
