package kafka

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
)

// Together these bound a produce to about 2 s. Without them one on the wire outlives a whole outage.
var producerOptions = []kgo.Opt{
	kgo.RequiredAcks(kgo.AllISRAcks()),
	kgo.AllowIdempotentProduceCancellation(),
	kgo.RecordDeliveryTimeout(2 * time.Second),
	kgo.ProduceRequestTimeout(time.Second),
	kgo.RequestTimeoutOverhead(time.Second),
	// Dispatch ends it. Without one, the first record of a batch would leave in a request of its own.
	kgo.ProducerLinger(10 * time.Millisecond),
}

// Message is a record to produce.
type Message struct {
	// Topic is the name without the prefix.
	Topic   string
	Key     []byte
	Value   []byte
	Headers []kgo.RecordHeader
}

// Produce queues a message for the next Dispatch, and calls acked, which must not block. An error means that the outcome is
// unknown: a record that failed often lands anyway.
func (c *Cluster) Produce(m Message, acked func(error)) {
	record := &kgo.Record{Topic: c.Name(m.Topic), Key: m.Key, Value: m.Value, Headers: m.Headers}
	// Never a caller's context: one that is cancelled fails every record in its batch.
	c.client.TryProduce(context.Background(), record, func(r *kgo.Record, err error) {
		if errors.Is(err, kerr.UnknownTopicID) {
			// The topic was made anew, and a client never adopts a new id by itself.
			go c.client.PurgeTopicsFromClient(r.Topic)
		}
		acked(err)
	})
}

// Dispatch sends what is queued, in one request to each broker, and does not wait for it.
func (c *Cluster) Dispatch() {
	over, end := context.WithCancel(context.Background())
	end()
	_ = c.client.Flush(over)
}

// Send produces messages, in order for each key, and waits for all their acks.
func (c *Cluster) Send(ctx context.Context, messages ...Message) error {
	acks := make(chan error, len(messages))
	for _, m := range messages {
		c.Produce(m, func(err error) { acks <- err })
	}
	if len(messages) > 0 {
		c.Dispatch()
	}
	for range messages {
		select {
		case err := <-acks:
			if err != nil {
				return fmt.Errorf("kafka: %w", err)
			}
		case <-ctx.Done():
			return fmt.Errorf("kafka: %w", ctx.Err())
		}
	}
	return nil
}
