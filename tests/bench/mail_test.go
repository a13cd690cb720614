package bench

import (
	"flag"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/tests/mailpit"
	"registrar/tests/stack"
)

var backlog = flag.Int("messages", 10_000, "how many messages MailBacklog queues")

// BenchmarkMail compares a rush of checkouts, each of which queues a message, with mail off and with its server down.
func BenchmarkMail(b *testing.B) {
	var c comparison
	c.add("off", func(b *testing.B) measurement {
		b.Helper()
		return onKafka(b, saturating(loadgen.Carts)).rush(b, true)
	})
	c.add("server-down", func(b *testing.B) measurement {
		b.Helper()
		pit := mailpit.Start(b)
		pit.Kill()
		s := saturating(loadgen.Carts).completed(b)
		stores := stackWith(b, s)
		running := serve(stores, s, pit.Env()...)
		// So that the workflow is already trying, and failing, when the rush begins.
		running.as(admin).Post("/api/v1/admin/users", map[string]any{"userId": "HELD", "username": "Held", "email": "held@bench.invalid"}).Want(http.StatusCreated)
		running.as(admin).Post("/api/v1/admin/users/HELD/holds", map[string]any{"source": "bench", "reason": "Generated"}).Want(http.StatusCreated)
		stack.Eventually(b, func(c *assert.CollectT) {
			assert.Equal(c, 1, count(b, stores, "SELECT count(*) FROM mail_sender WHERE problem <> ''"))
		})
		m := running.rush(b, true)
		queued := count(b, stores, "SELECT count(*) FROM mail_outbox WHERE kind = 'checkouts' AND state IN ('QUEUED', 'SENDING')")
		require.Equal(b, m.Accepted, queued, "the rate must not be bought by dropping mail")
		b.ReportMetric(float64(queued), "queued")
		return m
	})
	c.run(b, *rounds)
	c.ratio("server-down", "off")
}

// BenchmarkMailBacklog tells a large course of a new time while the server is down, and kills the process that sends
// once a third of the messages have gone.
func BenchmarkMailBacklog(b *testing.B) {
	pit, stores := mailpit.Start(b), newStack(b)
	pit.Kill()
	execute(b, stores.DB, "INSERT INTO users (user_id, username, email) SELECT 'BENCH-' || n, 'Generated ' || n, n || '@bench.invalid' FROM generate_series(1, $1::int) n", *backlog)
	execute(b, stores.DB, "INSERT INTO courses (course_id, course_name, total_capacity) VALUES ('LARGE', 'Generated course', $1)", *backlog)
	execute(b, stores.DB, "INSERT INTO enrollments (course_id, user_id) SELECT 'LARGE', user_id FROM users WHERE role = 'STUDENT'")
	server, env := stores.Serve("gateway,enrollment,course,worker,audit"), append(pit.Env(), "REGISTRAR_MAIL_RATE=10000")
	doomed := stores.Launch("notifications", env...)
	meetings := `{"meetings": [{"days": ["MON"], "start": "09:00", "end": "10:00"}]}`
	server.As(admin).Do(http.MethodPatch, "/api/v1/courses/LARGE", meetings).Want(http.StatusOK)
	await := func(what string, reached func() bool) {
		require.Eventually(b, reached, 10*time.Minute, 100*time.Millisecond, what)
	}
	unsent := func() int {
		return count(b, stores, "SELECT count(*) FROM mail_outbox WHERE state IN ('QUEUED', 'SENDING')")
	}
	await("all are queued", func() bool { return unsent() == *backlog })

	require.NoError(b, pit.Restart(b.Context()))
	await("the first arrives", func() bool { return pit.Count() > 0 })
	began := time.Now()
	await("a third have arrived", func() bool { return pit.Count() >= *backlog/3 })
	doomed.Kill()
	left := unsent()
	require.Positive(b, left, "the kill came too late")
	stores.Launch("notifications", env...)
	await("all are sent", func() bool { return unsent() == 0 })
	took := time.Since(began)

	ids, addresses := map[string]bool{}, map[string]bool{}
	arrived := pit.Messages()
	for _, m := range arrived {
		ids[m.MessageID], addresses[m.To[0].Address] = true, true
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "s")
	b.ReportMetric(float64(left), "unsent-at-kill")
	b.ReportMetric(float64(*backlog-len(ids)), "lost")
	b.ReportMetric(float64(len(arrived)-len(ids)), "second-copies")
	require.Equal(b, []int{*backlog, *backlog}, []int{len(ids), len(addresses)}, "Message-IDs and recipients")
}
