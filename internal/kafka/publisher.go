package kafka

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/internal/event"
)

// PublishTimeout bounds one call of Publish.
const PublishTimeout = 8 * time.Second

// Publisher produces events in bulk. It has connections of its own, so that no admission's ack waits
// behind them. It is for one goroutine.
type Publisher struct {
	cluster *Cluster
	client  *kgo.Client
}

// Publisher prepares one without dialling.
func (c *Cluster) Publisher() (*Publisher, error) {
	client, err := c.newClient(
		kgo.RequiredAcks(kgo.AllISRAcks()),
		kgo.AllowIdempotentProduceCancellation(),
		// With all records buffered before any is sent, one that fails takes its partition's later ones with it.
		kgo.ManualFlushing(),
		kgo.MaxBufferedRecords(math.MaxInt32),
	)
	return &Publisher{c, client}, err
}

// Close drops what is not yet produced.
func (p *Publisher) Close() { p.client.Close() }

// Publish produces events, in order for each key, and waits for their acks. After an error some may
// have landed, and the publisher is fit only to be closed.
func (p *Publisher) Publish(ctx context.Context, events []event.Outgoing) error {
	ctx, cancel := context.WithTimeout(ctx, PublishTimeout)
	defer cancel()
	names := make(map[string]string, len(event.Topics))
	for _, topic := range event.Topics {
		names[topic] = p.cluster.Name(topic)
	}
	acks := make(chan error, len(events))
	acked := func(_ *kgo.Record, err error) { acks <- err }
	records, detached := make([]kgo.Record, len(events)), context.WithoutCancel(ctx)
	for i, e := range events {
		records[i].Topic, records[i].Key, records[i].Value = names[e.Topic], e.Key, e.Value
		p.client.Produce(detached, &records[i], acked)
	}
	// Flush does not wait for a record that was refused before it was buffered, so the acks are counted.
	err := p.client.Flush(ctx)
	for i := 0; i < len(events) && err == nil; i++ {
		err = <-acks
	}
	if err != nil {
		return fmt.Errorf("kafka: publishing events: %w", err)
	}
	return nil
}
