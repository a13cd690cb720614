package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// Batch is a run of records from one partition of the log.
type Batch struct {
	Source
	TopicID string
	// Stored is the offset that Postgres is expected to have, and Next the one to leave it with.
	Stored  int64
	Next    int64
	Records []Record
	// Gone means that the log no longer has the records from Stored to Next, which a dead letter then says.
	Gone       bool
	Precedents Precedents
}

// Record is a Kafka record.
type Record struct {
	Offset int64
	Key    []byte
	Value  []byte
}

// Persisted counts what became of a batch's records.
type Persisted struct {
	Applied    int
	Superseded int
	Fenced     int
	Parked     int
	// Rows and Done, the changes that are neither fenced nor parked, are what the ledger should settle.
	Rows Rows
	Done []enrollment.Stamp
}

// ErrOffsetMoved means that someone else has persisted from the partition.
var ErrOffsetMoved = errors.New("another worker moved the partition's offset")

// frozenAfter is how long a paused worker can hold a partition from its successor.
const frozenAfter = 4 * time.Second

// A rush starts on an empty table, where a plan that scans it looks cheap and then stays cached.
const byIndexOnly = "SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; SET LOCAL jit = off"

// Persist applies a batch and advances the offset, in one transaction. Poison is parked, and the rest
// commits. It is safe with records that repeat or come out of order.
func (s *Store) Persist(ctx context.Context, batch Batch) (Persisted, error) {
	changes, unreadable, err := s.decode(ctx, batch)
	if err == nil {
		err = s.redactBatch(ctx, changes, unreadable)
	}
	if err != nil {
		return Persisted{}, err
	}
	attempt := func(isolating bool) (Persisted, error) {
		w := &batchWriter{batch: batch, isolating: isolating, poison: slices.Clone(unreadable)}
		err := s.transact(ctx, begin(frozenAfter, byIndexOnly, lockFenceShared), func(tx Tx) error {
			if err := tx.replan(ctx, s.written.Load()); err != nil {
				return err
			}
			w.tx = tx
			return w.write(ctx, changes)
		})
		s.written.Add(int64(w.Applied))
		return w.Persisted, err
	}
	// Savepoints cost every batch something, so they wait until one is known to hold poison.
	persisted, err := attempt(false)
	if poisonous(err) {
		return attempt(true)
	}
	return persisted, err
}

// logged is a change with the Kafka record that it came in.
type logged struct {
	event.Record
	source Record
}

// identity is that of the change's dead letter.
func (l logged) identity() string {
	return fmt.Sprintf("change %d %q %q", l.Stamp.Rank(), l.Moves[0].CourseID, l.UserID)
}

// decode returns a batch's changes, oldest first, and the records that are none.
func (s *Store) decode(ctx context.Context, b Batch) (changes []logged, unreadable []Poison, _ error) {
	formats := sync.OnceValues(func() (db.FormatsRow, error) { return s.q.Formats(ctx) })
	changes = make([]logged, 0, len(b.Records))
	for _, record := range b.Records {
		change, err := event.DecodeChange(record.Value)
		if err == nil {
			changes = append(changes, logged{event.Record{Change: change, Bytes: record.Value}, record})
			continue
		}
		code := "UNREADABLE"
		if change != nil {
			code = "UNSTAMPED"
		} else if unknown, ok := errors.AsType[*event.VersionError](err); ok {
			// A later release's record waits for a worker of that release. Any other is a stray.
			if registered, err := formats(); err != nil || (unknown.Version > 0 && unknown.Version <= registered.Newest) {
				return nil, nil, cmp.Or(err, error(unknown))
			}
			code = "UNKNOWN_VERSION"
		}
		unreadable = append(unreadable, Poison{Record: record, Identity: record.Identity(b.TopicID, b.Partition), Code: code, Message: err.Error()})
	}
	if b.Gone {
		gap := Record{Offset: b.Stored, Value: fmt.Appendf(nil, `{"from":%d,"to":%d}`, b.Stored, b.Next-1)}
		unreadable = append(unreadable, Poison{
			Record: gap, Identity: gap.Identity(b.TopicID, b.Partition), Code: "LOG_GAP",
			Message: fmt.Sprintf("%d records were deleted from the log before this database had them, so their changes are lost", b.Next-b.Stored),
		})
	}
	slices.SortStableFunc(changes, func(a, b logged) int { return a.Stamp.Compare(b.Stamp) })
	return changes, unreadable, nil
}

type batchWriter struct {
	Persisted
	tx        Tx
	batch     Batch
	isolating bool
	state     State
	journal   []event.Journaled
	poison    []Poison
	resolved  []int64
}

func (w *batchWriter) write(ctx context.Context, changes []logged) error {
	q := w.tx.q
	moved, err := q.AdvanceOffset(ctx, db.AdvanceOffsetParams{
		TopicID: w.batch.TopicID, Partition: int(w.batch.Partition), Expected: w.batch.Stored, NextOffset: w.batch.Next,
	})
	if err != nil {
		return err
	}
	if moved == 0 {
		return ErrOffsetMoved
	}
	if changes, err = w.lockAndFence(ctx, changes); err != nil {
		return err
	}
	if changes, err = w.holdBackPurged(ctx, changes); err != nil {
		return err
	}
	if err := w.apply(ctx, changes); err != nil {
		return err
	}
	w.Rows = w.state.Rows
	parked, err := w.tx.Park(ctx, w.batch.Source, w.poison)
	if err != nil {
		return err
	}
	w.Parked += parked
	if parked > 0 {
		if err := w.tx.Journal(ctx, event.NewParked(w.batch.Topic, "", w.poison[0].Code, parked)); err != nil {
			return err
		}
	}
	if len(w.resolved) > 0 {
		if _, err := w.tx.CloseDeadLetters(ctx, w.resolved, Resolved); err != nil {
			return err
		}
	}
	if len(w.journal) == 0 {
		return nil
	}
	return q.WriteJournal(ctx, journalChanges, event.EncodeJournaled(w.journal))
}

// lockAndFence locks what the changes touch, reads its state, and returns the changes that pass the fence.
func (w *batchWriter) lockAndFence(ctx context.Context, changes []logged) ([]logged, error) {
	epochs, err := w.tx.Epochs(ctx)
	if err != nil {
		return nil, err
	}
	pairs := PairsOf(convert(changes, func(l logged) *enrollment.Change { return l.Change }))
	if err := w.tx.LockSeats(ctx, convert(pairs, func(p enrollment.Pair) string { return p.CourseID })); err != nil {
		return nil, err
	}
	if w.state, err = w.tx.state(ctx, pairs, w.tx.q.LockDeadLettersOfUsers); err != nil {
		return nil, err
	}
	passed := make([]logged, 0, len(changes))
	// The two fences differ only after a restore, until the log has been played.
	newest := max(epochs.Fence, w.batch.Precedents.newestFence)
	for _, change := range changes {
		epoch := change.Stamp.Epoch
		if epoch >= newest || (epoch >= epochs.Fence && !w.batch.Precedents.fenced(change)) || w.isReplay(change) {
			passed = append(passed, change)
		}
	}
	w.Fenced = len(changes) - len(passed)
	return passed, nil
}

// isReplay does not compare the ids, since a restored database parks the same change under another.
func (w *batchWriter) isReplay(change logged) bool {
	return change.DeadLetterID != 0 && w.state.Parked[KeyOf(change.Change)] != 0
}

// apply writes changes. When isolating, it halves those that Postgres rejects until it has the culprits.
func (w *batchWriter) apply(ctx context.Context, changes []logged) error {
	p := planChanges(changes, w.state.Rows)
	err := w.writePlan(ctx, p)
	switch {
	case err == nil:
		w.adopt(p, changes)
		return nil
	case !w.isolating || !poisonous(err):
		return err
	case len(changes) == 1:
		return w.reject(ctx, changes[0], sqlState(err), err.Error())
	}
	if err := w.apply(ctx, changes[:len(changes)/2]); err != nil {
		return err
	}
	return w.apply(ctx, changes[len(changes)/2:])
}

func (w *batchWriter) writePlan(ctx context.Context, p plan) error {
	if !w.isolating {
		return p.write(ctx, w.tx.q)
	}
	if _, err := w.tx.tx.Exec(ctx, "SAVEPOINT half"); err != nil {
		return err
	}
	// Released after a rollback too, or thousands of them would nest.
	end := "RELEASE half"
	rejection := p.write(ctx, w.tx.q)
	if rejection != nil {
		end = "ROLLBACK TO half; RELEASE half"
	}
	if _, err := w.tx.tx.Exec(ctx, end); err != nil {
		return err
	}
	return rejection
}

func (w *batchWriter) adopt(p plan, changes []logged) {
	for pair, planned := range p.rows {
		w.state.Rows[pair] = planned.Row
	}
	w.journal = append(w.journal, p.journal...)
	w.Applied += p.applied
	w.Superseded += len(changes) - p.applied
	for _, change := range changes {
		w.Done = append(w.Done, change.Stamp)
		if id, parked := w.state.Parked[KeyOf(change.Change)]; parked {
			w.resolved = append(w.resolved, id)
		}
	}
}

func (w *batchWriter) reject(ctx context.Context, change logged, code, message string) error {
	if w.isReplay(change) {
		w.Parked++
		return w.tx.FailAgain(ctx, w.state.Parked[KeyOf(change.Change)], code, message)
	}
	w.poison = append(w.poison, Poison{Record: change.source, Identity: change.identity(), UserID: change.UserID, Code: code, Message: message})
	// Its key must outlive a rebuild like any other.
	w.journal = append(w.journal, event.Journaled{Record: change.Record, Effects: slices.Repeat([]event.Effect{event.Parked}, len(change.Moves))})
	return nil
}
