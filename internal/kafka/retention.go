package kafka

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
)

// Trimmed counts the records of an age.
type Trimmed struct {
	Deleted int64
	// Unread are still there, since a reader has yet to pass them.
	Unread int64
}

// GroupOffsets returns how far a group has read each partition of a topic. It lacks those that the group never read.
func (c *Cluster) GroupOffsets(ctx context.Context, group, topic string) (map[int32]int64, error) {
	committed, err := c.committed(ctx, group, []string{topic})
	offsets := map[int32]int64{}
	for at, next := range committed {
		if next != unread {
			offsets[at.partition] = next
		}
	}
	return offsets, err
}

// Trim deletes a topic's records from before a moment, as far as every reader has come. A broker's own retention
// would not wait for them.
func (c *Cluster) Trim(ctx context.Context, topic string, before time.Time, readers ...map[int32]int64) (trimmed Trimmed, _ error) {
	name := c.Name(topic)
	cluster, err := c.admin.BrokerMetadata(ctx)
	starts, startErr := c.admin.ListStartOffsets(ctx, name)
	young, youngErr := c.admin.ListOffsetsAfterMilli(ctx, before.UnixMilli(), name)
	ends, endErr := c.admin.ListEndOffsets(ctx, name)
	if err := cmp.Or(err, startErr, youngErr, endErr, starts.Error(), young.Error(), ends.Error()); err != nil {
		return trimmed, fmt.Errorf("kafka: the offsets of %s: %w", name, err)
	}
	var cuts kadm.Offsets
	for partition, start := range starts[name] {
		old := young[name][partition].Offset
		// The embedded broker would start an emptied partition at offset 0 again, behind its readers.
		if cluster.Cluster == "kfake" {
			old = min(old, ends[name][partition].Offset-1)
		}
		cut := old
		for _, read := range readers {
			cut = min(cut, read[partition])
		}
		if trimmed.Unread += max(0, old-max(cut, start.Offset)); cut > start.Offset {
			trimmed.Deleted += cut - start.Offset
			cuts.AddOffset(name, partition, cut, -1)
		}
	}
	if len(cuts) == 0 {
		return trimmed, nil
	}
	deleted, err := c.admin.DeleteRecords(ctx, cuts)
	if err := cmp.Or(err, deleted.Error()); err != nil {
		return Trimmed{}, fmt.Errorf("kafka: deleting old records of %s: %w", name, err)
	}
	return trimmed, nil
}

// TopicsOfRecords lists the program's topics, but for that of the epochs.
func TopicsOfRecords() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(topics)), func(name string) bool { return name == EpochTopic })
}

// LogStart returns the first offset that a partition of the log still has.
func (c *Cluster) LogStart(ctx context.Context, partition int32) (int64, error) {
	starts, err := c.admin.ListStartOffsets(ctx, c.Name(LogTopic))
	start, _ := starts.Lookup(c.Name(LogTopic), partition)
	// Another partition's trouble is none of this one's.
	if err = cmp.Or(start.Err, err); err != nil && (start.Topic == "" || start.Err != nil) {
		return 0, fmt.Errorf("kafka: %w", err)
	}
	return start.Offset, nil
}
