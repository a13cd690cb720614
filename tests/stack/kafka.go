package stack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/testcontainers/testcontainers-go"
	tckafka "github.com/testcontainers/testcontainers-go/modules/kafka"

	"registrar/cmd/registrar/localstack"
)

// kafkaKind is a value of the variable KAFKA.
type kafkaKind string

const (
	inDocker kafkaKind = "docker"
	fromJars kafkaKind = "jars"
	embedded kafkaKind = "embedded"

	kafkaImage   = "confluentinc/confluent-local:7.5.0"
	embeddedHint = "`make test KAFKA=embedded` runs without Apache Kafka"
)

// KafkaOptions configure a private cluster.
type KafkaOptions struct {
	// Brokers is 1 by default. With 3 or more, topics default to replication 3 and min.insync.replicas=2.
	Brokers int
	// Properties override the brokers' own. Clients use the listener CLIENT; INTERNAL and CONTROLLER must stay plaintext.
	Properties map[string]string
}

// Broker is one broker of a private cluster. Restart keeps its port and data, and waits until it serves,
// for which a majority must be up.
type Broker interface {
	Kill()
	Restart(context.Context) error
}

// Cluster is a running Kafka.
type Cluster struct {
	Addrs   string   // comma-separated
	Brokers []Broker // indexed by node id
	close   func() error
}

// StartKafka starts a cluster that the test may break. It runs from the jars even where there is Docker,
// because a container comes back on another port. Under KAFKA=embedded, a test that needs more than
// one plain broker is skipped.
func StartKafka(tb testing.TB, o KafkaOptions) *Cluster {
	tb.Helper()
	kind, err := chosenKafka()
	require.NoError(tb, err)
	if kind == inDocker {
		kind = fromJars
	}
	if kind == embedded && (o.Brokers > 1 || len(o.Properties) > 0) {
		tb.Skip("needs Apache Kafka, and KAFKA=embedded is set")
	}
	cluster, err := startKafka(tb.Context(), kind, tb.TempDir(), o)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, cluster.close()) })
	return cluster
}

// Prepare installs and fetches all that the tests need, so that none of them spends its time limit on it,
// and says which Kafka they will use.
func Prepare(ctx context.Context, progress io.Writer) error {
	if err := localstack.Install(ctx, progress); err != nil {
		return err
	}
	kind, err := chosenKafka()
	if err != nil || kind == embedded {
		return err
	}
	if _, err := kafkaCommand(ctx, progress); err != nil {
		return fmt.Errorf("%w\n%s", err, embeddedHint)
	}
	return nil
}

// chosenKafka announces its choice. A Kafka that then fails to start fails the tests: nothing takes its place.
var chosenKafka = sync.OnceValues(func() (kafkaKind, error) {
	kind := kafkaKind(os.Getenv("KAFKA"))
	why := "KAFKA=" + string(kind)
	if kind == "" {
		kind, why = fromJars, "no Docker engine answers"
		if dockerAnswers() {
			kind, why = inDocker, "a Docker engine answers"
		}
	}
	what, known := map[kafkaKind]string{
		inDocker: "Apache Kafka through testcontainers, " + kafkaImage + "; those that kill brokers run it from Apache's jars",
		fromJars: "Apache Kafka in KRaft mode, from Apache's jars",
		embedded: "the embedded broker, NOT Apache Kafka",
	}[kind]
	if !known {
		return "", fmt.Errorf("KAFKA is %q; it must be docker, jars, embedded or empty", kind)
	}
	fmt.Fprintf(os.Stderr, "End-to-end tests use %s (%s).\n", what, why)
	return kind, nil
})

func dockerAnswers() bool {
	defer func() { _ = recover() }() // testcontainers panics when it finds no engine
	provider, err := testcontainers.ProviderDocker.GetProvider()
	if err != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
	defer cancel()
	return provider.Health(ctx) == nil
}

func startKafka(ctx context.Context, kind kafkaKind, dir string, o KafkaOptions) (cluster *Cluster, err error) {
	switch kind {
	case embedded:
		broker, err := localstack.StartKafka(ctx, localstack.Options{Dir: dir})
		if err != nil {
			return nil, err
		}
		return &Cluster{Addrs: broker.Addr(), Brokers: []Broker{broker}, close: broker.Close}, nil
	case inDocker:
		cluster, err = startKafkaContainer(ctx)
	case fromJars:
		cluster, err = startKafkaJars(ctx, dir, o)
	}
	if err != nil {
		return nil, fmt.Errorf("start Kafka (%s): %w\n%s", kind, err, embeddedHint)
	}
	return cluster, nil
}

// startKafkaContainer relies on testcontainers' reaper to remove the container when the test binary ends.
func startKafkaContainer(ctx context.Context) (*Cluster, error) {
	container, err := tckafka.Run(ctx, kafkaImage, tckafka.WithClusterID(newClusterID()),
		testcontainers.WithEnv(map[string]string{"KAFKA_AUTO_CREATE_TOPICS_ENABLE": "false"}))
	terminate := func() error { return testcontainers.TerminateContainer(container) }
	if err != nil {
		return nil, errors.Join(err, terminate())
	}
	addrs, err := container.Brokers(ctx)
	if err != nil {
		return nil, errors.Join(err, terminate())
	}
	return &Cluster{Addrs: strings.Join(addrs, ","), close: terminate}, nil
}
