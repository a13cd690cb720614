// Package stack is the harness of the end-to-end tests: the real binary, as separate processes, on real stores.
//
//	s := stack.New(t, stack.Options{})
//	s.Serve("worker")
//	api := s.Serve("gateway,enrollment,course")
//	api.As("ADMIN-001").Post("/api/v1/courses", course).Want(http.StatusCreated)
//
// A test binary shares one Postgres, one Kafka and one Temporal. Each Stack has its own database, topic prefix,
// namespace and Redis. No TestMain is needed, and no child outlives the test binary.
//
// The variable KAFKA picks the broker: docker, jars or embedded. Left empty, it is docker where an engine
// answers, and otherwise jars.
package stack

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/durationpb"

	"registrar/cmd/registrar/localstack"
	"registrar/tests/teststore"
)

const (
	// Timeout bounds each wait. It is long, since it is there to end a hung test and not to measure speed.
	Timeout = 90 * time.Second

	// ServiceKey is that of every process of a Stack.
	ServiceKey = "service-key-for-tests"

	tick           = 50 * time.Millisecond
	requestTimeout = 30 * time.Second
)

// Options configure a Stack. The zero value shares all that can be shared.
type Options struct {
	Env       []string // NAME=value, for every process; overrides the stores' settings
	RedisArgs []string
	NoMigrate bool
	Binary    string // the first value of Stack.Binary

	// Each of these gives the test a server of its own, in Stack.Servers.
	PrivatePostgres bool
	PrivateTemporal bool
	PrivateKafka    *KafkaOptions
}

// Servers are those that the test may kill, pause and restart. A shared one is nil.
type Servers struct {
	Postgres *localstack.Postgres
	Redis    *localstack.Redis
	Kafka    *Cluster
	Temporal *localstack.Temporal
}

// Stack is one test's stores, with a client for each. All is cleaned up when the test ends.
type Stack struct {
	Stores      localstack.Stores
	TopicPrefix string
	Namespace   string
	Servers     Servers
	// Binary is what the next processes and subcommands run. Empty is the one under test.
	Binary string

	DB       *pgxpool.Pool
	Redis    *redis.Client
	Kafka    *kgo.Client
	Temporal client.Client

	tb  testing.TB
	env []string
}

var stacks atomic.Int64

// New sets up the stores and runs `registrar migrate`.
func New(tb testing.TB, o Options) *Stack {
	tb.Helper()
	name := fmt.Sprint("test", stacks.Add(1))
	s := &Stack{tb: tb, env: o.Env, TopicPrefix: name + "-", Namespace: name, Binary: o.Binary}
	// The slowest things get under way while the others start. Their errors surface where they are used.
	if o.PrivateKafka == nil {
		go func() { _, _ = sharedKafka() }()
	}
	if !o.NoMigrate {
		go func() { _, _ = sharedBinary() }()
	}
	s.setUpPostgres(o.PrivatePostgres)
	s.setUpRedis(o.RedisArgs)
	s.setUpTemporal(o.PrivateTemporal)
	s.setUpKafka(o.PrivateKafka)
	if !o.NoMigrate {
		s.Run("migrate").Want(0)
	}
	return s
}

// Env returns the settings that each process gets. They follow changes to Stores.
func (s *Stack) Env() []string {
	isolation := []string{"REGISTRAR_KAFKA_TOPIC_PREFIX=" + s.TopicPrefix, "REGISTRAR_TEMPORAL_NAMESPACE=" + s.Namespace}
	return slices.Concat(s.Stores.Env(), isolation, []string{"REGISTRAR_SERVICE_KEY=" + ServiceKey}, s.env)
}

// Topic is the name that a topic or a group has in this stack.
func (s *Stack) Topic(name string) string { return s.TopicPrefix + name }

// KafkaClient makes one more client, to consume with, say.
func (s *Stack) KafkaClient(options ...kgo.Opt) *kgo.Client {
	s.tb.Helper()
	c, err := kgo.NewClient(append([]kgo.Opt{
		kgo.SeedBrokers(strings.Split(s.Stores.KafkaBrokers, ",")...),
		kgo.MetadataMinAge(100 * time.Millisecond),
		kgo.RetryBackoffFn(func(int) time.Duration { return 100 * time.Millisecond }),
	}, options...)...)
	require.NoError(s.tb, err)
	s.tb.Cleanup(c.Close)
	return c
}

// Eventually repeats check until its assertions hold, and fails with the last ones that did not.
func Eventually(tb testing.TB, check func(*assert.CollectT)) {
	tb.Helper()
	require.EventuallyWithT(tb, check, Timeout, tick)
}

func (s *Stack) setUpPostgres(private bool) {
	s.tb.Helper()
	var err error
	if private {
		server, err := localstack.StartPostgres(s.tb.Context(), localstack.Options{Dir: s.tb.TempDir(), Progress: os.Stderr})
		require.NoError(s.tb, err)
		s.discardAtEnd(&server.Server)
		s.Servers.Postgres, s.Stores.PostgresURL = server, server.URL
	} else {
		s.Stores.PostgresURL = teststore.Postgres(s.tb)
	}
	s.DB, err = pgxpool.New(s.tb.Context(), s.Stores.PostgresURL)
	require.NoError(s.tb, err)
	s.tb.Cleanup(s.DB.Close)
}

func (s *Stack) setUpRedis(args []string) {
	s.tb.Helper()
	s.Servers.Redis = teststore.RedisServer(s.tb, args...)
	s.Stores.RedisURL = s.Servers.Redis.URL
	s.Redis = redis.NewClient(&redis.Options{Addr: s.Servers.Redis.Addr()})
	s.tb.Cleanup(func() { _ = s.Redis.Close() })
}

func (s *Stack) setUpKafka(private *KafkaOptions) {
	s.tb.Helper()
	if private != nil {
		s.Servers.Kafka = StartKafka(s.tb, *private)
		s.Stores.KafkaBrokers = s.Servers.Kafka.Addrs
	} else {
		cluster, err := sharedKafka()
		require.NoError(s.tb, err)
		s.Stores.KafkaBrokers = cluster.Addrs
	}
	s.Kafka = s.KafkaClient()
}

func (s *Stack) setUpTemporal(private bool) {
	s.tb.Helper()
	ctx := s.tb.Context()
	var server *localstack.Temporal
	var err error
	if private {
		server, err = startTemporal(ctx, s.tb.TempDir())
		require.NoError(s.tb, err)
		s.discardAtEnd(&server.Server)
		s.Servers.Temporal = server
	} else {
		server, err = sharedTemporal()
		require.NoError(s.tb, err)
	}
	s.Stores.TemporalAddress, s.Stores.TemporalUIURL = server.Addr(), server.UIURL
	s.Temporal, err = client.DialContext(ctx, client.Options{HostPort: server.Addr(), Namespace: s.Namespace, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(s.tb, err)
	s.tb.Cleanup(s.Temporal.Close)

	_, err = s.Temporal.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
		Namespace: s.Namespace, WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
	})
	require.NoError(s.tb, err)
	if !private {
		s.tb.Cleanup(s.deleteSchedules)
	}
}

// deleteSchedules keeps a finished test from costing the shared server anything.
func (s *Stack) deleteSchedules() {
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	schedules, err := s.Temporal.ScheduleClient().List(ctx, client.ScheduleListOptions{})
	for err == nil && schedules.HasNext() {
		var entry *client.ScheduleListEntry
		if entry, err = schedules.Next(); err == nil {
			err = s.Temporal.ScheduleClient().GetHandle(ctx, entry.ID).Delete(ctx)
		}
	}
	if err != nil {
		s.tb.Logf("schedules were left in namespace %s: %v", s.Namespace, err)
	}
}

func (s *Stack) discardAtEnd(server *localstack.Server) {
	s.tb.Cleanup(func() {
		server.Kill()
		require.NoError(s.tb, server.Close())
	})
}
