package bench

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/internal/identity"
	"registrar/tests/stack"
)

const (
	allRoles = "gateway,enrollment,course,worker,audit,notifications"
	admin    = "ADMIN-001"
)

// system is a Registrar on stores of its own, which hold a scene.
type system struct {
	scene   scene
	target  loadgen.Target
	process *stack.Process
	db      *pgxpool.Pool
	redis   *redis.Client
}

func targetAt(url string) loadgen.Target {
	return loadgen.Target{URL: url, Admin: admin, Identify: func(id string) (string, string) { return identity.UserHeader, id }}
}

// newStack shares no Temporal, since the workflows of earlier runs would go on costing it something.
func newStack(b *testing.B) *stack.Stack {
	b.Helper()
	return stack.New(b, stack.Options{PrivateTemporal: true, PrivatePostgres: true})
}

// stackWith is a new stack whose Postgres holds a completed scene.
func stackWith(b *testing.B, s scene) *stack.Stack {
	b.Helper()
	stores := newStack(b)
	s.store(b, stores.DB)
	return stores
}

// onKafka runs every role in one process, on Apache Kafka.
func onKafka(b *testing.B, s scene) system {
	b.Helper()
	s = s.completed(b)
	return serve(stackWith(b, s), s)
}

func serve(stores *stack.Stack, s scene, env ...string) system {
	p := stores.Serve(allRoles, env...)
	return system{s, targetAt(p.URL), p, stores.DB, stores.Redis}
}

// embedded runs `registrar dev`, whose broker shares its process. Its Postgres is filled first, so that the
// ledger is built only once.
func embedded(b *testing.B, s scene) system {
	b.Helper()
	s = s.completed(b)
	postgresURL, db := newDatabase(b, s)
	dir := b.TempDir()
	p := stack.Dev(b, dir, "--no-demo", "--postgres-url", postgresURL)
	env, err := os.ReadFile(filepath.Join(dir, "env"))
	require.NoError(b, err)
	_, rest, _ := strings.Cut(string(env), "REGISTRAR_REDIS_URL=")
	options, err := redis.ParseURL(strings.Fields(rest)[0])
	require.NoError(b, err)
	client := redis.NewClient(options)
	b.Cleanup(func() { _ = client.Close() })
	return system{s, targetAt(p.URL), p, db, client}
}

var brokers = []struct {
	name  string
	start func(*testing.B, scene) system
}{{"kafka", onKafka}, {"embedded", embedded}}

func (s system) as(userID string) stack.Client { return s.process.With(s.target.Identify(userID)) }

// warmUp follows one enrollment to Postgres and the audit trail, so that no role is still starting during the rush.
func (s system) warmUp(b *testing.B) {
	b.Helper()
	const id = "WARM-UP"
	s.as(admin).Post("/api/v1/courses", map[string]any{"courseId": id, "courseName": id, "totalCapacity": 1}).Want(http.StatusCreated)
	s.as(admin).Post("/api/v1/admin/users", map[string]any{"userId": id, "username": id, "email": id + "@bench.invalid"}).Want(http.StatusCreated)
	student := s.as(id)
	student.Key(id).Post("/api/v1/enrollments", map[string]any{"courseId": id}).Want(http.StatusAccepted)
	stack.Eventually(b, func(c *assert.CollectT) {
		enrollment, err := student.Try(b.Context(), http.MethodGet, "/api/v1/users/"+id+"/enrollments/"+id, nil)
		require.NoError(c, err)
		assert.Contains(c, string(enrollment.Body), "CONFIRMED")
	})
	s.awaitEvents(b)
}

// checkPast shows that the ledger has loaded the past: admission never asks Postgres.
func (s system) checkPast(b *testing.B) {
	b.Helper()
	var courseID, userID string
	var courses int
	require.NoError(b, s.db.QueryRow(b.Context(), `SELECT max(course_id), user_id, count(*) FROM enrollments
		WHERE user_id = (SELECT max(user_id) FROM users WHERE user_id LIKE 'BENCH-%') GROUP BY user_id`).Scan(&courseID, &userID, &courses))
	require.Equal(b, 30, courses)
	again := s.as(userID).Key("past").Post("/api/v1/enrollments", map[string]any{"courseId": courseID})
	require.Equal(b, "ALREADY_ENROLLED", again.Code())
}

func (s system) awaitEvents(b *testing.B) time.Duration {
	b.Helper()
	took, err := s.target.AwaitEvents(b.Context(), 10*time.Minute)
	require.NoError(b, err)
	return took
}

func (s system) redisBytes(b *testing.B) float64 {
	b.Helper()
	used, err := strconv.ParseFloat(s.redis.InfoMap(b.Context(), "memory").Item("Memory", "used_memory"), 64)
	require.NoError(b, err)
	return used
}

// measurement is one rush.
type measurement struct {
	loadgen.Report
	// perSecond counts an enrollment only once it is in Postgres, and the time until it was.
	perSecond  float64
	redisBytes float64
	cost       cost
	// eventLag is from the last answer until audit and notifications had caught up, if that was awaited.
	eventLag time.Duration
	// Some benchmarks add Redis's memory before the rush, and the time of a rebuild after it.
	ledgerBytes float64
	rebuild     time.Duration
}

func (s system) rush(b *testing.B, awaitEvents bool) measurement {
	b.Helper()
	s.warmUp(b)
	if s.scene.past {
		s.checkPast(b)
	}
	rush, err := s.scene.Connect(b.Context(), s.target)
	require.NoError(b, err)
	before, usage := s.redisBytes(b), watchUsage(b, s.process.Pid())
	m := measurement{Report: rush.Send(b.Context(), io.Discard, true)}
	drained, err := rush.Drain(b.Context())
	require.NoError(b, err)
	m.cost = usage.report(b, m.Requests)
	if awaitEvents {
		m.eventLag = drained + s.awaitEvents(b)
		b.ReportMetric(m.eventLag.Seconds(), "event-lag-s")
	}
	m.Check, err = rush.Check(b.Context(), drained, seatsIn(s.db))
	require.NoError(b, err)
	require.NoError(b, m.Check.Err())
	if s.scene.Scenario.HasRules() {
		for answer := range m.Answers {
			require.NotContains(b, answer, "400", "the rules are there to be passed")
		}
	}

	m.perSecond = float64(m.Check.Persisted) / (m.Seconds + m.Check.DrainSeconds)
	if s.scene.Scenario == loadgen.SoldOut {
		m.perSecond = float64(m.Answers["400 COURSE_FULL"]) / m.Seconds
	} else {
		m.redisBytes = (s.redisBytes(b) - before) / float64(max(m.Accepted, m.Seats))
		b.ReportMetric(m.redisBytes, "redis-B/enrollment")
	}
	m.show(b)
	return m
}

func (m measurement) show(b *testing.B) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(m.perSecond, "per-s")
	b.ReportMetric(m.Latency.P50, "p50-ms")
	b.ReportMetric(m.Latency.P99, "p99-ms")
	b.ReportMetric(m.PersistenceLag.Max, "max-lag-ms")
	if len(m.Answers) > 1 || m.Unsent > 0 || m.Exhausted {
		b.Logf("answers %v, unsent %d, ran out of students: %t; 503s: %s", m.Answers, m.Unsent, m.Exhausted, m.UnavailableLatency)
	}
}
