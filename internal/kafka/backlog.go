package kafka

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"registrar/internal/event"
)

// EachUnread passes visit the records that some topics have now, and that a group has not committed. It commits none.
func (c *Cluster) EachUnread(ctx context.Context, group string, topics []string, visit func([]event.Delivery) error) error {
	reader, err := c.ReadGroup(ctx, group, topics)
	if err != nil {
		return err
	}
	defer reader.Close()
	var names []string
	for at := range reader.committed {
		if at.partition == 0 {
			names = append(names, at.topic)
		}
	}
	starts, startErr := c.admin.ListStartOffsets(ctx, names...)
	ends, endErr := c.admin.ListCommittedOffsets(ctx, names...)
	if err := cmp.Or(startErr, endErr, starts.Error(), ends.Error()); err != nil {
		return fmt.Errorf("kafka: %w", err)
	}
	for behind := maps.Clone(reader.committed); ; {
		maps.DeleteFunc(behind, func(at place, next int64) bool {
			return max(next, reader.polled[at], starts[at.topic][at.partition].Offset) >= ends[at.topic][at.partition].Offset
		})
		if len(behind) == 0 {
			return nil
		}
		deliveries, _, err := reader.Poll(ctx, 5000)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := visit(deliveries); err != nil {
			return err
		}
	}
}
