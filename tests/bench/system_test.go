package bench

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"registrar/internal/identity"
	"registrar/internal/loadgen"
	"registrar/tests/stack"
)

const allRoles = "gateway,enrollment,course,worker,audit,notifications"

// system is a Registrar on stores of its own.
type system struct {
	target  loadgen.Target
	process *stack.Process
	redis   *redis.Client
}

func targetAt(url string) loadgen.Target {
	return loadgen.Target{URL: url, Admin: "ADMIN-001", Identify: func(id string) (string, string) { return identity.UserHeader, id }}
}

// newStack shares no Temporal, since the workflows of earlier runs would go on costing it something.
func newStack(b *testing.B) *stack.Stack {
	b.Helper()
	return stack.New(b, stack.Options{PrivateTemporal: true, PrivatePostgres: true})
}

// onKafka runs every role in one process, on Apache Kafka.
func onKafka(b *testing.B) system {
	b.Helper()
	return serve(newStack(b))
}

func serve(s *stack.Stack, env ...string) system {
	p := s.Serve(allRoles, env...)
	return system{targetAt(p.URL), p, s.Redis}
}

// embedded runs `registrar dev`, whose broker shares its process.
func embedded(b *testing.B) system {
	b.Helper()
	dir := b.TempDir()
	p := stack.Dev(b, dir, "--no-demo")
	env, err := os.ReadFile(filepath.Join(dir, "env"))
	require.NoError(b, err)
	_, rest, _ := strings.Cut(string(env), "REGISTRAR_REDIS_URL=")
	options, err := redis.ParseURL(strings.Fields(rest)[0])
	require.NoError(b, err)
	client := redis.NewClient(options)
	b.Cleanup(func() { _ = client.Close() })
	return system{targetAt(p.URL), p, client}
}

var brokers = []struct {
	name  string
	start func(*testing.B) system
}{{"kafka", onKafka}, {"embedded", embedded}}

func (s system) prepare(b *testing.B, plan *loadgen.Plan) {
	b.Helper()
	require.NoError(b, plan.Complete(s.target))
	require.NoError(b, plan.Prepare(b.Context(), s.target))
	s.awaitEvents(b)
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
	// eventLag is from the last answer until audit and notifications had caught up, if that was awaited.
	eventLag time.Duration
}

func (s system) rush(b *testing.B, plan loadgen.Plan, awaitEvents bool) measurement {
	b.Helper()
	s.prepare(b, &plan)
	rush, err := plan.Connect(b.Context(), s.target)
	require.NoError(b, err)
	before, usage := s.redisBytes(b), watchUsage(b, s.process.Pid())
	m := measurement{Report: rush.Send(b.Context(), io.Discard, true)}
	drained, err := rush.Drain(b.Context())
	require.NoError(b, err)
	usage.report(b, m.Requests)
	if awaitEvents {
		m.eventLag = drained + s.awaitEvents(b)
		b.ReportMetric(m.eventLag.Seconds(), "event-lag-s")
	}
	m.Check, err = rush.Check(b.Context(), drained)
	require.NoError(b, err)
	require.NoError(b, m.Check.Err())

	m.perSecond = float64(m.Check.Persisted) / (m.Seconds + m.Check.DrainSeconds)
	if plan.Scenario == loadgen.SoldOut {
		m.perSecond = float64(m.Answers["400 COURSE_FULL"]) / m.Seconds
	} else {
		m.redisBytes = (s.redisBytes(b) - before) / float64(m.Accepted)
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

// baseline starts the baseline's own process, and sends it a rush that has been prepared.
func baseline(b *testing.B, plan *loadgen.Plan, args ...string) measurement {
	b.Helper()
	binary := os.Getenv("REGISTRAR_BASELINE_BINARY")
	require.NotEmpty(b, binary, "run this through `make bench`")
	server := exec.CommandContext(b.Context(), binary, args...)
	server.Stderr = os.Stderr
	stdout, err := server.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, server.Start())
	b.Cleanup(func() { _ = server.Wait() })
	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(b, err)

	rush, err := plan.Connect(b.Context(), targetAt(strings.TrimSpace(url)))
	require.NoError(b, err)
	usage := watchUsage(b, server.Process.Pid)
	m := measurement{Report: rush.Send(b.Context(), io.Discard, false)}
	usage.report(b, m.Requests)
	require.Equal(b, m.Requests, m.Accepted, m.Answers)
	m.perSecond = m.AcceptedPerSecond
	m.show(b)
	return m
}

func floor(b *testing.B, plan loadgen.Plan) measurement {
	b.Helper()
	require.NoError(b, plan.Complete(targetAt("http://127.0.0.1")))
	return baseline(b, &plan)
}

// postgresAlone has Registrar load the tables, and then leave the machine to the baseline.
func postgresAlone(b *testing.B, plan loadgen.Plan, connections int) measurement {
	b.Helper()
	s := newStack(b)
	p := s.Launch("gateway,course")
	require.NoError(b, plan.Complete(targetAt(p.URL)))
	require.NoError(b, plan.Prepare(b.Context(), targetAt(p.URL)))
	p.Term()
	s.Servers.Temporal.Kill()
	m := baseline(b, &plan, "-postgres", s.Stores.PostgresURL, "-connections", strconv.Itoa(connections))
	var stored int
	require.NoError(b, s.DB.QueryRow(b.Context(), "SELECT count(*) FROM enrollments").Scan(&stored))
	require.Equal(b, m.Accepted, stored)
	return m
}
