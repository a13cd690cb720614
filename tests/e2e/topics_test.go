package e2e_test

import (
	"context"
	"slices"

	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

const logTopic = "enrollment_reserved"

// records returns all that a topic holds now.
func (c campus) records(topic string) (records []*kgo.Record) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), stack.Timeout)
	defer cancel()
	ends, err := kadm.NewClient(c.stack.Kafka).ListEndOffsets(ctx, c.stack.Topic(topic))
	require.NoError(c.t, err)
	total := 0
	ends.Each(func(end kadm.ListedOffset) { total += int(end.Offset) })
	consumer := c.stack.KafkaClient(kgo.ConsumeTopics(c.stack.Topic(topic)))
	defer consumer.Close()
	for len(records) < total {
		fetches := consumer.PollFetches(ctx)
		require.NoError(c.t, fetches.Err())
		records = append(records, slices.DeleteFunc(fetches.Records(), func(r *kgo.Record) bool {
			end, _ := ends.Lookup(r.Topic, r.Partition)
			return r.Offset >= end.Offset
		})...)
	}
	return records
}

// logOf returns the values of a course's records in the log.
func (c campus) logOf(course string) (values []string) {
	c.t.Helper()
	for _, record := range c.records(logTopic) {
		if string(record.Key) == course {
			values = append(values, string(record.Value))
		}
	}
	return values
}

// deliver writes records to the log under one key, and waits until Postgres has passed them.
func (c campus) deliver(key string, values ...string) {
	c.t.Helper()
	records := make([]*kgo.Record, len(values))
	for i, value := range values {
		records[i] = &kgo.Record{Topic: c.stack.Topic(logTopic), Key: []byte(key), Value: []byte(value)}
	}
	require.NoError(c.t, c.stack.Kafka.ProduceSync(c.t.Context(), records...).FirstErr())
	last := records[len(records)-1]
	awaitValue(c, []string{"passed"}, func() []string {
		return c.column("SELECT 'passed' FROM log_offsets WHERE partition = $1 AND next_offset > $2", last.Partition, last.Offset)
	})
}
