package postgres

import (
	"context"
	"fmt"
	"slices"
	"time"

	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// Rejection returns the SQLSTATE of an error that is provably the fault of the data, and otherwise "".
func Rejection(err error) string {
	if !poisonous(err) {
		return ""
	}
	return sqlState(err)
}

// Failed is a record that a consumer could not process.
type Failed struct {
	event.Delivery
	Code    string
	Message string
}

func identityIn(group string, d event.Delivery) string {
	return group + " " + Record{d.Offset, d.Key, d.Value}.Identity(d.Topic, d.Partition)
}

func columnsOf(group string, failed []Failed) db.ParkDeliveriesParams {
	arg := db.ParkDeliveriesParams{ConsumerGroup: group, Identities: []string{}}
	for _, f := range failed {
		arg.Identities = append(arg.Identities, identityIn(group, f.Delivery))
		arg.Topics = append(arg.Topics, f.Topic)
		arg.Partitions = append(arg.Partitions, int(f.Partition))
		arg.Offsets = append(arg.Offsets, f.Offset)
		// Copied, since a nil slice would be stored as NULL.
		arg.Keys = append(arg.Keys, append([]byte{}, f.Key...))
		arg.Payloads = append(arg.Payloads, append([]byte{}, f.Value...))
		arg.Times = append(arg.Times, f.ProducedAt())
		arg.Codes = append(arg.Codes, f.Code)
		arg.Messages = append(arg.Messages, storable(f.Message))
	}
	return arg
}

// SetAside keeps records for a workflow to retry.
func (s *Store) SetAside(ctx context.Context, group, workflowID string, failed []Failed) error {
	c := columnsOf(group, failed)
	payloads, err := s.redactPayloads(ctx, c.Payloads)
	if err != nil {
		return err
	}
	return s.q.SetAside(ctx, db.SetAsideParams{
		WorkflowID: workflowID, ConsumerGroup: group, Identities: c.Identities, Topics: c.Topics, Partitions: c.Partitions,
		Offsets: c.Offsets, Keys: c.Keys, Payloads: payloads, Times: c.Times,
	})
}

// Retries returns the records that are set aside for a workflow.
func (r Reader) Retries(ctx context.Context, workflowID string) ([]event.Delivery, error) {
	rows, err := r.q.Retries(ctx, workflowID)
	return convert(rows, func(row db.EventRetry) event.Delivery {
		return event.Delivery{
			Topic: row.SourceTopic, Partition: int32(row.SourcePartition), Offset: row.SourceOffset,
			Key: row.RecordKey, Value: row.Payload, Timestamp: row.ProducedAt,
		}
	}), err
}

// EndRetries forgets a workflow's records, but for those that are to be tried again.
func (tx Tx) EndRetries(ctx context.Context, workflowID string, again []Failed) error {
	return tx.q.EndRetries(ctx, workflowID, convert(again, func(f Failed) string { return fmt.Sprintf("%s %d %d", f.Topic, f.Partition, f.Offset) }))
}

// OverdueRetries lists the workflows that have had records of a group for longer than age.
func (r Reader) OverdueRetries(ctx context.Context, group string, age time.Duration) ([]string, error) {
	return r.q.OverdueRetries(ctx, group, age.Seconds())
}

// ParkDeliveries stores a consumer's dead letters, and journals that if any is new.
func (tx Tx) ParkDeliveries(ctx context.Context, group, workerID string, retries int, failed []Failed) error {
	if len(failed) == 0 {
		return nil
	}
	arg := columnsOf(group, failed)
	payloads, err := tx.redactPayloads(ctx, arg.Payloads)
	if err != nil {
		return err
	}
	arg.WorkerID, arg.RetryCount, arg.Payloads = workerID, retries, payloads
	arg.TermIds = convert(failed, func(f Failed) string {
		decoded, _ := f.Decode() // What can't be decoded has no term.
		return decoded.TermID
	})
	parked, err := tx.q.ParkDeliveries(ctx, arg)
	// Announcing that an announcement was parked would go on for as long as the fault does.
	first := slices.IndexFunc(failed, func(f Failed) bool { return string(event.PeekType(f.Value)) != event.DeadLettersParked.Type })
	if err != nil || len(parked) == 0 || first < 0 {
		return err
	}
	return tx.Journal(ctx, event.NewParked(failed[first].Topic, group, failed[first].Code, len(parked)))
}

// ParkedDelivery is a consumer's dead letter.
type ParkedDelivery struct {
	event.Delivery
	ID    int64
	Group string
}

// ParkedDeliveries returns those of some dead letters that are a consumer's, oldest first.
func (r Reader) ParkedDeliveries(ctx context.Context, ids []int64) ([]ParkedDelivery, error) {
	rows, err := r.q.DeadLettersByID(ctx, ids)
	rows = slices.DeleteFunc(rows, func(row db.DeadLetter) bool { return row.ProducedAt == nil })
	return convert(rows, func(row db.DeadLetter) ParkedDelivery {
		return ParkedDelivery{event.Delivery{
			Topic: row.SourceTopic, Partition: int32(row.SourcePartition), Offset: row.SourceOffset,
			Key: row.RecordKey, Value: row.Payload, Timestamp: *row.ProducedAt,
		}, row.DeadLetterID, row.ConsumerGroup}
	}), err
}
