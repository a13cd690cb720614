package kafka

import (
	"cmp"
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kadm"

	"registrar/internal/event"
)

// EpochTopicEnd moves with each beat, and so stands still only while no process keeps a lease.
func (c *Cluster) EpochTopicEnd(ctx context.Context) (int64, error) {
	ends, err := c.admin.ListEndOffsets(ctx, c.Name(EpochTopic))
	if err := cmp.Or(err, ends.Error()); err != nil {
		return 0, fmt.Errorf("kafka: %w", err)
	}
	return ends[c.Name(EpochTopic)][0].Offset, nil
}

// NewestLoggedEpoch reads a partition of the log between two offsets, and returns the newest epoch of its changes.
func (c *Cluster) NewestLoggedEpoch(ctx context.Context, partition int32, from, to int64) (newest int64, _ error) {
	start, err := c.LogStart(ctx, partition)
	if from = max(from, start); err != nil || from >= to {
		return 0, err
	}
	reader, err := c.Read(LogTopic, partition, from)
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	for from < to {
		records, err := reader.Poll(ctx, 0)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return 0, err
		}
		for _, record := range records {
			if change, err := event.DecodeChange(record.Value); err == nil {
				newest = max(newest, change.Stamp.Epoch)
			}
			from = record.Offset + 1
		}
	}
	return newest, nil
}

// Rewind sends a group back to the start of each partition that it has read.
func (c *Cluster) Rewind(ctx context.Context, group string, topics []string) error {
	committed, err := c.committed(ctx, group, topics)
	if err != nil {
		return err
	}
	var offsets kadm.Offsets
	for at, next := range committed {
		if next != unread {
			offsets.AddOffset(at.topic, at.partition, 0, -1) // A reader takes an offset that is gone for the start.
		}
	}
	if len(offsets) == 0 {
		return nil
	}
	if err := c.admin.CommitAllOffsets(ctx, c.Name(group), offsets); err != nil {
		return fmt.Errorf("kafka: rewinding %s: %w", c.Name(group), err)
	}
	return nil
}

// EachEvent passes visit all that some topics have now, whatever any group has read.
func (c *Cluster) EachEvent(ctx context.Context, topics []string, visit func([]event.Delivery) error) error {
	const neverCommits = "registrar-recovery"
	return c.EachUnread(ctx, neverCommits, topics, visit)
}
