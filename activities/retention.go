package activities

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"registrar/internal/kafka"
)

// Retention says how long each thing is kept. 0 keeps it for good.
type Retention struct{ Kafka, Audit, Notifications time.Duration }

// Trimmed counts what retention did.
type Trimmed struct {
	Deleted int64 `json:"deleted"`
	// Unread counts the records that are past their time, and wait for a reader.
	Unread int64 `json:"unread,omitempty"`
}

// Trimmer deletes what is past its time.
type Trimmer struct{ stores Stores }

// TrimAudit deletes old entries of the audit trail.
func (t *Trimmer) TrimAudit(ctx context.Context) (Trimmed, error) {
	return t.inBatches(ctx, t.stores.Retention.Audit, t.stores.Postgres.TrimAudit)
}

// TrimNotifications deletes old notifications, read or not, and the mail that ended as long ago.
func (t *Trimmer) TrimNotifications(ctx context.Context) (Trimmed, error) {
	if life := t.stores.Retention.Notifications; life > 0 {
		if err := t.stores.Postgres.TrimMail(ctx, life); err != nil {
			return Trimmed{}, err
		}
	}
	return t.inBatches(ctx, t.stores.Retention.Notifications, t.stores.Postgres.TrimNotifications)
}

// trimTime bounds one run's work on a table. The next run goes on.
const trimTime = 5 * time.Minute

func (t *Trimmer) inBatches(ctx context.Context, life time.Duration, trim func(context.Context, time.Time) (int64, error)) (trimmed Trimmed, _ error) {
	for began := time.Now(); life > 0 && time.Since(began) < trimTime; {
		deleted, err := trim(ctx, began.Add(-life))
		if trimmed.Deleted += deleted; err != nil || deleted == 0 {
			return trimmed, err
		}
		if t.stores.rushing(ctx) {
			_ = sleep(ctx, rushRest)
		}
	}
	return trimmed, nil
}

// TrimTopics deletes Kafka's old records, but none that Postgres or one of the program's groups has yet to read.
func (t *Trimmer) TrimTopics(ctx context.Context) (trimmed Trimmed, failures error) {
	s := t.stores
	if s.Retention.Kafka == 0 {
		return trimmed, nil
	}
	for _, topic := range kafka.TopicsOfRecords() {
		var one kafka.Trimmed
		readers, err := s.readersOf(ctx, topic)
		if err == nil {
			one, err = s.Kafka.Trim(ctx, topic, time.Now().Add(-s.Retention.Kafka), readers...)
		}
		if one.Unread > 0 {
			slog.WarnContext(ctx, "kept records past their retention, since a reader is behind", "topic", topic, "records", one.Unread)
		}
		trimmed, failures = Trimmed{trimmed.Deleted + one.Deleted, trimmed.Unread + one.Unread}, errors.Join(failures, err)
	}
	return trimmed, failures
}

// readersOf says how far each reader of a topic has come.
func (s Stores) readersOf(ctx context.Context, topic string) (readers []map[int32]int64, _ error) {
	if topic == kafka.LogTopic {
		end, err := s.Kafka.LogEnd(ctx)
		if err != nil {
			return nil, err
		}
		persisted, err := s.Postgres.Offsets(ctx, end.TopicID)
		return append(readers, persisted), err
	}
	for _, group := range groups(nil, false) {
		if slices.Contains(group.topics, topic) {
			offsets, err := s.Kafka.GroupOffsets(ctx, group.Name, topic)
			if err != nil {
				return nil, err
			}
			readers = append(readers, offsets)
		}
	}
	return readers, nil
}
