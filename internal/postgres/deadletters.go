package postgres

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// Source says where records came from, and who gave up on them.
type Source struct {
	Topic     string
	Partition int32
	// Group is the consumer group, or empty for the log.
	Group    string
	WorkerID string
}

// Poison is a record to park.
type Poison struct {
	Record
	// Identity is the same for every copy of the record.
	Identity string
	// UserID is set for a stamped change.
	UserID  string
	Code    string
	Message string
}

// term is that of a stamped change's first move.
func (p Poison) term() string {
	if change := (DeadLetter{Poison: p}).Change(); change != nil {
		return storable(change.Moves[0].TermID)
	}
	return ""
}

// Identity tells apart records that have nothing better than their place and their bytes.
func (r Record) Identity(topic string, partition int32) string {
	return fmt.Sprintf("record %s %d %d %.8x", topic, partition, r.Offset, sha256.Sum256(r.Value))
}

// LetterState says whether a dead letter still needs attention.
type LetterState string

// The states of a dead letter.
const (
	Open     LetterState = "OPEN"
	Resolved LetterState = "RESOLVED"
	Purged   LetterState = "PURGED"
)

// DeadLetter is a parked record.
type DeadLetter struct {
	Source
	Poison
	ID         int64
	TermID     string
	State      LetterState
	RetryCount int
	FailedAt   time.Time
}

// Change returns the stamped change that the dead letter holds, or nil if it holds anything else.
func (d DeadLetter) Change() *enrollment.Change {
	if d.UserID == "" {
		return nil
	}
	change, err := event.DecodeChange(d.Value)
	if err != nil {
		return nil
	}
	return change
}

// Envelope returns the dead letter in the shape of the dead-letter topic.
func (d DeadLetter) Envelope() event.DeadLetter {
	envelope := event.NewDeadLetter(d.ID, d.Value, event.Failure{Code: d.Code, Message: d.Message}, event.Origin{
		RetryCount: d.RetryCount, FailedAt: d.FailedAt, SourceTopic: d.Topic, SourcePartition: d.Partition,
		SourceOffset: d.Offset, ConsumerGroup: d.Group, WorkerInstanceID: d.WorkerID,
	})
	envelope.TermID = d.TermID
	return envelope
}

func deadLetter(row db.DeadLetter) DeadLetter {
	d := DeadLetter{
		Source: Source{row.SourceTopic, int32(row.SourcePartition), row.ConsumerGroup, row.WorkerID},
		Poison: Poison{Record{row.SourceOffset, row.RecordKey, row.Payload}, row.Identity, "", row.ErrorCode, row.ErrorMessage},
		ID:     row.DeadLetterID, TermID: row.TermID, State: LetterState(row.State), RetryCount: row.RetryCount, FailedAt: row.FailedAt.UTC(),
	}
	if row.UserID != nil {
		d.UserID = *row.UserID
	}
	return d
}

// storable makes an error's text fit for a text column. It may quote the poison, and a dead letter
// that can't be stored would block its partition.
func storable(message string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(message[:min(len(message), 1000)], "\x00", "\uFFFD"), "\uFFFD")
}

// Park stores dead letters, and counts those that are new.
func (tx Tx) Park(ctx context.Context, from Source, poison []Poison) (int, error) {
	if len(poison) == 0 {
		return 0, nil
	}
	arg := db.ParkParams{SourceTopic: from.Topic, SourcePartition: int(from.Partition), ConsumerGroup: from.Group, WorkerID: from.WorkerID}
	for _, p := range poison {
		arg.Identities = append(arg.Identities, p.Identity)
		arg.Offsets = append(arg.Offsets, p.Offset)
		// Copied, since a nil slice would be stored as NULL.
		arg.Keys = append(arg.Keys, append([]byte{}, p.Key...))
		arg.Payloads = append(arg.Payloads, append([]byte{}, p.Value...))
		arg.UserIds = append(arg.UserIds, p.UserID)
		arg.TermIds = append(arg.TermIds, p.term())
		arg.Codes = append(arg.Codes, p.Code)
		arg.Messages = append(arg.Messages, storable(p.Message))
	}
	parked, err := tx.q.Park(ctx, arg)
	return int(parked), err
}

// FailAgain notes that an open dead letter's replay failed.
func (tx Tx) FailAgain(ctx context.Context, id int64, code, message string) error {
	return tx.q.FailAgain(ctx, code, storable(message), id)
}

// CloseDeadLetters closes those that are open, and returns them.
func (tx Tx) CloseDeadLetters(ctx context.Context, ids []int64, as LetterState) ([]DeadLetter, error) {
	rows, err := tx.q.CloseDeadLetters(ctx, string(as), ids)
	if err != nil {
		return nil, err
	}
	closed := convert(rows, deadLetter)
	return closed, tx.ruleClosed(ctx, closed)
}

// DeadLetters reads dead letters by id, open or not.
func (r Reader) DeadLetters(ctx context.Context, ids []int64) ([]DeadLetter, error) {
	rows, err := r.q.DeadLettersByID(ctx, ids)
	return convert(rows, deadLetter), err
}

// OpenDeadLetters returns a page of open dead letters, oldest first. An empty code or term means any.
func (r Reader) OpenDeadLetters(ctx context.Context, code, termID string, page Page) ([]DeadLetter, error) {
	rows, err := r.q.OpenDeadLetters(ctx, db.OpenDeadLettersParams{Code: code, TermID: termID, Skip: page.skip(), Most: page.most()})
	return convert(rows, deadLetter), err
}

// CountDeadLetters counts the open dead letters by their error's code.
func (r Reader) CountDeadLetters(ctx context.Context) (byCode map[string]int64, total int64, err error) {
	return r.CountDeadLettersIn(ctx, "")
}

// CountDeadLettersIn is CountDeadLetters for one term, or for all if termID is empty.
func (r Reader) CountDeadLettersIn(ctx context.Context, termID string) (byCode map[string]int64, total int64, err error) {
	rows, err := r.q.CountDeadLetters(ctx, termID)
	byCode = make(map[string]int64, len(rows))
	for _, row := range rows {
		byCode[row.ErrorCode] = row.Count
		total += row.Count
	}
	return byCode, total, err
}

// ParkedChanges lists the stamped changes that are open dead letters.
func (r Reader) ParkedChanges(ctx context.Context) ([]*enrollment.Change, error) {
	rows, err := r.q.ParkedChanges(ctx)
	return ChangesOf(convert(rows, deadLetter)), err
}

// ChangesOf picks the stamped changes out of dead letters.
func ChangesOf(letters []DeadLetter) []*enrollment.Change {
	var changes []*enrollment.Change
	for _, letter := range letters {
		if change := letter.Change(); change != nil {
			changes = append(changes, change)
		}
	}
	return changes
}

// PublishDeadLetters passes some dead letters that are not yet published to send, and marks them if
// it succeeds. It returns how many there were.
func (s *Store) PublishDeadLetters(ctx context.Context, send func([]DeadLetter) error) (n int, err error) {
	err = s.Transact(ctx, func(tx Tx) error {
		rows, err := tx.q.LockUnpublished(ctx, 500)
		if n = len(rows); err != nil || n == 0 {
			return err
		}
		if err := send(convert(rows, deadLetter)); err != nil {
			return err
		}
		return tx.q.MarkPublished(ctx, convert(rows, func(row db.DeadLetter) int64 { return row.DeadLetterID }))
	})
	return n, err
}
