package kafka

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"registrar/internal/event"
)

// place is a partition of a topic, by the name that it has in the cluster.
type place struct {
	topic     string
	partition int32
}

// unread is the offset of a partition for which a group has committed nothing.
const unread = -1

// committed returns a group's next offset for each partition of the topics. It leaves out a topic that
// is not there, or not open to this client, so that another system's topic holds up no other.
func (c *Cluster) committed(ctx context.Context, group string, topics []string) (map[place]int64, error) {
	request := kmsg.NewPtrMetadataRequest()
	for _, topic := range topics {
		request.Topics = append(request.Topics, kmsg.MetadataRequestTopic{Topic: new(c.Name(topic))})
	}
	// Not through kadm, which fails the whole request for one topic that is refused.
	metadata, err := request.RequestWith(ctx, c.client)
	if err != nil {
		return nil, fmt.Errorf("kafka: %w", err)
	}
	fetched, err := c.admin.FetchOffsets(ctx, c.Name(group))
	if err = cmp.Or(err, fetched.Error()); err != nil && !errors.Is(err, kerr.GroupIDNotFound) {
		return nil, fmt.Errorf("kafka: the offsets of %s: %w", c.Name(group), err)
	}
	offsets := map[place]int64{}
	for _, topic := range metadata.Topics {
		for _, p := range topic.Partitions {
			at := place{*topic.Topic, p.Partition}
			offsets[at] = unread
			if offset, ok := fetched.Lookup(at.topic, at.partition); ok {
				offsets[at] = offset.At
			}
		}
	}
	return offsets, nil
}

// GroupLag counts the records on some topics that a group has not committed.
func (c *Cluster) GroupLag(ctx context.Context, group string, topics []string) (int64, error) {
	offsets, err := c.committed(ctx, group, topics)
	if err != nil || len(offsets) == 0 {
		return 0, err
	}
	var names []string
	for at := range offsets {
		if at.partition == 0 {
			names = append(names, at.topic)
		}
	}
	starts, startErr := c.admin.ListStartOffsets(ctx, names...)
	ends, endErr := c.admin.ListEndOffsets(ctx, names...)
	if err := cmp.Or(startErr, endErr, starts.Error(), ends.Error()); err != nil {
		return 0, fmt.Errorf("kafka: %w", err)
	}
	var lag int64
	for at, next := range offsets {
		lag += max(0, ends[at.topic][at.partition].Offset-max(next, starts[at.topic][at.partition].Offset))
	}
	return lag, nil
}

// GroupReader reads every partition of some topics from a group's offsets. It commits without joining
// the group: Temporal sees to it that there is one reader, and a successor waits for no rebalance.
type GroupReader struct {
	cluster   *Cluster
	client    *kgo.Client
	group     string
	topics    []string
	committed map[place]int64
	polled    map[place]int64
	renewed   time.Time
}

// ReadGroup starts reading where a group left off, or at the start.
func (c *Cluster) ReadGroup(ctx context.Context, group string, topics []string) (*GroupReader, error) {
	committed, err := c.committed(ctx, group, topics)
	if err != nil {
		return nil, err
	}
	if len(committed) == 0 {
		return nil, ErrNoTopic
	}
	from := map[string]map[int32]kgo.Offset{}
	for at, next := range committed {
		if from[at.topic] == nil {
			from[at.topic] = map[int32]kgo.Offset{}
		}
		from[at.topic][at.partition] = kgo.NewOffset().AtStart()
		if next != unread {
			from[at.topic][at.partition] = kgo.NewOffset().At(next)
		}
	}
	client, err := c.newClient(
		kgo.ConsumePartitions(from),
		// Reading an event twice does no harm, and skipping one does.
		kgo.ConsumeResetOffset(kgo.NewOffset().AtStart()),
		// Other systems may produce in transactions, whose markers take up offsets too.
		kgo.FetchIsolationLevel(kgo.ReadCommitted()),
		kgo.KeepControlRecords(),
		// Events shrink about tenfold on the wire, and a fetch is held unpacked.
		kgo.FetchMaxPartitionBytes(256<<10),
		kgo.FetchMaxWait(2*time.Second),
	)
	return &GroupReader{cluster: c, client: client, group: group, topics: topics, committed: committed, polled: map[place]int64{}}, err
}

// Close stops reading.
func (r *GroupReader) Close() { r.client.Close() }

// Poll waits for records, and returns up to most. It returns none if ctx ends first.
func (r *GroupReader) Poll(ctx context.Context, most int) (deliveries []event.Delivery, behind bool, err error) {
	fetches := r.client.PollRecords(ctx, most)
	for _, failed := range fetches.Errors() {
		if !errors.Is(failed.Err, ctx.Err()) {
			return nil, false, fmt.Errorf("kafka: reading %s: %w", failed.Topic, failed.Err)
		}
	}
	deliveries = make([]event.Delivery, 0, fetches.NumRecords())
	fetches.EachPartition(func(p kgo.FetchTopicPartition) {
		if len(p.Records) == 0 {
			return
		}
		topic := strings.TrimPrefix(p.Topic, r.cluster.config.Prefix)
		for _, record := range p.Records {
			if !record.Attrs.IsControl() {
				deliveries = append(deliveries, event.Delivery{
					Topic: topic, Partition: p.Partition, Offset: record.Offset, Key: record.Key, Value: record.Value, Timestamp: record.Timestamp,
				})
			}
		}
		next := p.Records[len(p.Records)-1].Offset + 1
		r.polled[place{p.Topic, p.Partition}] = next
		behind = behind || next < p.HighWatermark
	})
	return deliveries, behind, nil
}

// ErrGroupMoved means that the group's offsets or partitions are no longer those that the reader knows.
var ErrGroupMoved = errors.New("the group was reset, or has new partitions")

// renewal is how often offsets that have not moved are committed again. In a group with no members, Kafka
// drops each offset some time after its own last commit: 7 days by default, and a minute at the least.
const renewal = 30 * time.Second

// Commit commits all that was polled. It returns ErrGroupMoved rather than undo an operator's reset.
func (r *GroupReader) Commit(ctx context.Context) error {
	current, err := r.cluster.committed(ctx, r.group, r.topics)
	if err != nil {
		return err
	}
	if !maps.Equal(current, r.committed) {
		return ErrGroupMoved
	}
	due, renewing := map[place]int64{}, time.Since(r.renewed) > renewal
	if renewing {
		maps.Copy(due, r.committed)
	}
	maps.Copy(due, r.polled)
	var offsets kadm.Offsets
	for at, next := range due {
		if next != unread {
			offsets.AddOffset(at.topic, at.partition, next, -1)
		}
	}
	if len(offsets) == 0 {
		return nil
	}
	if err := r.cluster.admin.CommitAllOffsets(ctx, r.cluster.Name(r.group), offsets); err != nil {
		return fmt.Errorf("kafka: committing the offsets of %s: %w", r.cluster.Name(r.group), err)
	}
	if renewing {
		r.renewed = time.Now()
	}
	maps.Copy(r.committed, r.polled)
	clear(r.polled)
	return nil
}
