package stack

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
	"go.temporal.io/sdk/client"

	"registrar/cmd/registrar/localstack"
)

func TestStacksAreUsableAtOnceAndShareNothing(t *testing.T) {
	for range 2 {
		s, ctx := New(t, Options{NoMigrate: true}), t.Context()
		_, err := s.DB.Exec(ctx, "CREATE TABLE taken ()")
		require.NoError(t, err)
		require.Equal(t, int64(1), s.Redis.Incr(ctx, "taken").Val())
		_, err = kadm.NewClient(s.Kafka).CreateTopic(ctx, 1, -1, nil, s.Topic("taken"))
		require.NoError(t, err)
		_, err = s.Temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
			ID: "taken", TaskQueue: "nobody", WorkflowExecutionErrorWhenAlreadyStarted: true,
		}, "Taken")
		require.NoError(t, err)
	}
}

func TestThreeBrokersOutliveTheLeader(t *testing.T) {
	cluster := StartKafka(t, KafkaOptions{Brokers: 3, Properties: map[string]string{"num.partitions": "2"}})
	kafka := (&Stack{tb: t, Stores: localstack.Stores{KafkaBrokers: cluster.Addrs}}).KafkaClient(kgo.RecordPartitioner(kgo.ManualPartitioner()))
	admin := kadm.NewClient(kafka)
	ctx, cancel := context.WithTimeout(t.Context(), 2*Timeout)
	defer cancel()
	created, err := admin.CreateTopic(ctx, -1, -1, nil, "kept")
	require.NoError(t, err)
	require.Equal(t, int32(2), created.NumPartitions)

	var leader int32
	allInSync := func(c *assert.CollectT) {
		topics, err := admin.ListTopics(ctx, "kept")
		require.NoError(c, err)
		require.Len(c, topics["kept"].Partitions[0].ISR, 3)
		leader = topics["kept"].Partitions[0].Leader
	}
	produce := func() int64 {
		record, err := kafka.ProduceSync(ctx, &kgo.Record{Topic: "kept"}).First()
		require.NoError(t, err)
		return record.Offset
	}
	Eventually(t, allInSync)
	require.Equal(t, int64(0), produce())
	cluster.Brokers[leader].Kill()
	require.Equal(t, int64(1), produce())
	require.NoError(t, cluster.Brokers[leader].Restart(ctx))
	Eventually(t, allInSync)
}
