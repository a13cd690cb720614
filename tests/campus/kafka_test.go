package campus_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

func TestTooFewReplicas(t *testing.T) {
	t.Parallel()
	s := stack.New(t, stack.Options{NoMigrate: true})
	assert.Contains(t, s.Run("migrate", "--kafka-replicas=3").Want(1).Output, "with 3 replicas")
	assert.Contains(t, s.Run("migrate").Want(0).Output, "REGISTRAR_KAFKA_REPLICAS")
	assert.NotContains(t, s.Run("migrate").Want(0).Output, "replicas")
	assert.Contains(t, s.Run("migrate", "--kafka-replicas=3").Want(0).Output, "enrollment_reserved has 1")
	assert.NotContains(t, s.Run("migrate", "--kafka-replicas=1", "--kafka-topic-prefix="+s.Topic("meant-")).Want(0).Output, "replicas")
}

// Kafka keeps offsets for a minute here, the least that it allows.
func TestOffsetsOutlastAQuietTime(t *testing.T) {
	t.Parallel()
	s := stack.New(t, stack.Options{PrivateKafka: &stack.KafkaOptions{Properties: map[string]string{
		"offsets.retention.minutes": "1", "offsets.retention.check.interval.ms": "1000",
	}}})
	groups, topic := kadm.NewClient(s.Kafka), s.Topic("audit.events")
	require.NoError(t, s.Kafka.ProduceSync(t.Context(), &kgo.Record{Topic: topic, Value: []byte(`{"action":"PING"}`)}).FirstErr())
	s.Serve("audit")
	committed := func(group string) (bool, error) {
		ctx, cancel := context.WithTimeout(t.Context(), stack.Timeout)
		defer cancel()
		offsets, err := groups.FetchOffsets(ctx, s.Topic(group))
		return slices.ContainsFunc(offsets.Sorted(), func(o kadm.OffsetResponse) bool { return o.At == 1 }), err
	}
	stack.Eventually(t, func(c *assert.CollectT) {
		has, err := committed("registrar-audit")
		assert.True(c, has, err)
	})

	// A group that commits later, and only once, shows when the consumer's first commit has expired.
	var once kadm.Offsets
	once.AddOffset(topic, 0, 1, -1)
	require.NoError(t, groups.CommitAllOffsets(t.Context(), s.Topic("once"), once))
	lost := false
	require.Eventually(t, func() bool {
		witness, witnessErr := committed("once")
		has, err := committed("registrar-audit")
		lost = lost || (err == nil && !has)
		return !witness && witnessErr == nil && err == nil
	}, time.Minute+stack.Timeout, 250*time.Millisecond)
	assert.False(t, lost)
}
