package kafka

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
)

// AnnounceEpoch tells every lease that older epochs are over. The epoch is its own key, so that
// compaction keeps it whatever order announcements come in.
func (c *Cluster) AnnounceEpoch(ctx context.Context, epoch int64) error {
	return c.Send(ctx, Message{Topic: EpochTopic, Key: strconv.AppendInt(nil, epoch, 10), Value: fmt.Appendf(nil, `{"epoch":%d}`, epoch)})
}

// EpochReader follows the epoch topic. It is for one goroutine.
type EpochReader struct {
	cluster *Cluster
	reader  *Reader
	newest  int64
}

// EpochReader returns a reader that starts on first use.
func (c *Cluster) EpochReader() *EpochReader { return &EpochReader{cluster: c} }

// Newest returns the newest epoch announced before the call began. It produces a beat and reads up to
// it, since a poll that returns nothing proves nothing.
func (e *EpochReader) Newest(ctx context.Context) (int64, error) {
	beat := fmt.Appendf(nil, `{"beat":%q}`, rand.Text())
	if err := e.cluster.Send(ctx, Message{Topic: EpochTopic, Key: []byte("beat"), Value: beat}); err != nil {
		e.Close() // The topic may come back as a new one.
		return 0, err
	}
	if e.reader == nil {
		reader, err := e.cluster.Read(EpochTopic, 0, 0)
		if err != nil {
			return 0, err
		}
		e.reader, e.newest = reader, 0
	}
	for seen := false; !seen; {
		records, err := e.reader.Poll(ctx, 0)
		if err != nil {
			e.Close()
			return 0, err
		}
		// The reader keeps its place, so a long topic is read over several calls.
		if len(records) == 0 && ctx.Err() != nil {
			return 0, fmt.Errorf("kafka: reading %s: %w", EpochTopic, ctx.Err())
		}
		for _, record := range records {
			if epoch, err := strconv.ParseInt(string(record.Key), 10, 64); err == nil {
				e.newest = max(e.newest, epoch)
			}
			seen = seen || bytes.Equal(record.Value, beat)
		}
		e.cluster.rulings.note(records, seen)
	}
	return e.newest, nil
}

// Close stops reading. The next call of Newest starts again.
func (e *EpochReader) Close() {
	if e.reader != nil {
		e.reader.Close()
		e.reader = nil
	}
}
