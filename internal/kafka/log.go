package kafka

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/internal/event"
)

// LogMessage addresses a record to the partition of its first course.
func LogMessage(r event.Record) Message {
	return Message{Topic: LogTopic, Key: []byte(r.Moves[0].CourseID), Value: r.Bytes}
}

// Log produces records, and waits for all their acks.
func (c *Cluster) Log(ctx context.Context, records ...event.Record) error {
	messages := make([]Message, len(records))
	for i, record := range records {
		messages[i] = LogMessage(record)
	}
	return c.Send(ctx, messages...)
}

// Position is how far each partition of the log has come.
type Position struct {
	TopicID string          `json:"topicId"`
	Offsets map[int32]int64 `json:"offsets"`
}

// Lag counts, for each partition, the records before p that are not before the given offsets.
func (p Position) Lag(persisted map[int32]int64) (byPartition map[int32]int64, total int64) {
	byPartition = make(map[int32]int64, len(p.Offsets))
	for partition, end := range p.Offsets {
		byPartition[partition] = max(0, end-persisted[partition])
		total += byPartition[partition]
	}
	return byPartition, total
}

// LogEnd returns the position after every record that has been acked.
func (c *Cluster) LogEnd(ctx context.Context) (Position, error) {
	name := c.Name(LogTopic)
	details, err := c.describe(ctx, LogTopic)
	if err != nil {
		return Position{}, err
	}
	ends, err := c.admin.ListEndOffsets(ctx, name)
	if err == nil {
		err = ends.Error()
	}
	if err != nil {
		return Position{}, fmt.Errorf("kafka: %w", err)
	}
	end := Position{TopicID: details[name].ID.String(), Offsets: map[int32]int64{}}
	for partition := range details[name].Partitions {
		listed, ok := ends.Lookup(name, partition)
		if !ok {
			return Position{}, fmt.Errorf("kafka: partition %d of %s has no leader", partition, name)
		}
		end.Offsets[partition] = listed.Offset
	}
	return end, nil
}

// persistGroup mirrors Postgres's offsets for lag tools. Nothing reads from it.
const persistGroup = "registrar-persist"

// MirrorOffset shows how far a partition is persisted.
func (c *Cluster) MirrorOffset(ctx context.Context, partition int32, next int64) error {
	var offsets kadm.Offsets
	offsets.AddOffset(c.Name(LogTopic), partition, next, -1)
	return c.admin.CommitAllOffsets(ctx, c.Name(persistGroup), offsets)
}

// Reader reads one partition, outside any group.
type Reader struct {
	client *kgo.Client
}

// Read starts reading a partition at an offset, or at the partition's start if that is 0.
func (c *Cluster) Read(topic string, partition int32, offset int64) (*Reader, error) {
	at := kgo.NewOffset().At(offset)
	if offset == 0 {
		at = kgo.NewOffset().AtStart()
	}
	client, err := c.newClient(
		kgo.ConsumePartitions(map[string]map[int32]kgo.Offset{c.Name(topic): {partition: at}}),
		// The default would silently skip or rewind.
		kgo.ConsumeResetOffset(kgo.NoResetOffset()),
		// A transaction's marker takes up an offset, which the reader has to pass too.
		kgo.KeepControlRecords(),
		kgo.FetchMaxWait(2*time.Second),
		kgo.RequestTimeoutOverhead(2*time.Second),
	)
	return &Reader{client}, err
}

// Close stops reading.
func (r *Reader) Close() { r.client.Close() }

// ErrOutOfRange means that the partition does not hold the offset to be read.
var ErrOutOfRange = kerr.OffsetOutOfRange

// Poll waits for records and returns all that the partition has by then, up to most if that is not 0.
// It returns none if ctx ends first.
func (r *Reader) Poll(ctx context.Context, most int) ([]*kgo.Record, error) {
	began := time.Now()
	records, behind, err := r.poll(ctx, most)
	// The client fetches ahead, so what was ready at once may be from long before the call.
	stale := time.Since(began) < time.Millisecond
	for err == nil && len(records) > 0 && len(records) < most && (behind || stale) {
		var more []*kgo.Record
		briefly, cancel := context.WithTimeout(ctx, 25*time.Millisecond)
		more, behind, err = r.poll(briefly, most-len(records))
		cancel()
		records, stale = append(records, more...), false
	}
	return records, err
}

func (r *Reader) poll(ctx context.Context, most int) (records []*kgo.Record, behind bool, err error) {
	fetches := r.client.PollRecords(ctx, most)
	for _, failed := range fetches.Errors() {
		if !errors.Is(failed.Err, ctx.Err()) {
			return nil, false, fmt.Errorf("kafka: %w", failed.Err)
		}
	}
	fetches.EachPartition(func(p kgo.FetchTopicPartition) {
		if n := len(p.Records); n > 0 {
			behind = p.Records[n-1].Offset+1 < p.HighWatermark
		}
	})
	return fetches.Records(), behind, nil
}
