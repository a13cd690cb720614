package activities

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"go.temporal.io/sdk/temporal"

	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// Progress counts what became of a partition's records.
type Progress struct {
	Batches    int `json:"batches"`
	Applied    int `json:"applied"`
	Superseded int `json:"superseded"`
	Fenced     int `json:"fenced"`
	Parked     int `json:"parked"`
	// NextOffset is the first record that is not persisted.
	NextOffset int64 `json:"nextOffset"`
}

// Add counts later progress in.
func (p *Progress) Add(later Progress) {
	p.Batches += later.Batches
	p.Applied += later.Applied
	p.Superseded += later.Superseded
	p.Fenced += later.Fenced
	p.Parked += later.Parked
	p.NextOffset = later.NextOffset
}

const (
	maxBatch = 5000
	// A batch costs Postgres one update for each course in it, however many students that has. So once
	// records come this thickly, a batch is left to grow for gatherTime.
	busyBatch  = 8
	gatherTime = 400 * time.Millisecond
	// commitTimeout ends a wait for a server that went silent.
	commitTimeout = 20 * time.Second
)

// Persister carries the log into Postgres.
type Persister struct {
	stores   Stores
	workerID string
}

// Persist carries one partition of the log into Postgres for one round. It returns early after parking
// poison, and on an error, whose details hold the progress until then.
func (p *Persister) Persist(ctx context.Context, partition int32) (Progress, error) {
	r := &partitionRound{Stores: p.stores}
	r.batch.Source = postgres.Source{Topic: kafka.LogTopic, Partition: partition, WorkerID: p.workerID}
	if err := r.run(ctx); err != nil {
		return r.progress, temporal.NewApplicationError(err.Error(), "Transient", r.progress)
	}
	return r.progress, nil
}

type partitionRound struct {
	Stores
	batch    postgres.Batch
	progress Progress
	// committed is batch.Stored, for the goroutine that mirrors it.
	committed atomic.Int64
}

func (p *partitionRound) run(ctx context.Context) error {
	reading, stop := round(ctx)
	defer stop()
	if err := p.locate(ctx); err != nil {
		return err
	}
	if err := p.passGap(ctx); err != nil || p.progress.Parked > 0 {
		return err
	}
	go p.mirrorOffset(reading)
	err := p.follow(ctx, reading, p.batch.Stored)
	if errors.Is(err, kafka.ErrOutOfRange) {
		if err := p.passGap(ctx); err != nil || p.progress.Parked > 0 {
			return err
		}
		// Stamps make it safe to read records twice, and nothing makes it safe to skip one.
		slog.ErrorContext(ctx, "the log no longer holds the stored offset; reading it from its start",
			"partition", p.batch.Partition, "offset", p.batch.Stored)
		return p.follow(ctx, reading, 0)
	}
	return err
}

func (p *partitionRound) locate(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	end, err := p.Kafka.LogEnd(ctx)
	if err != nil {
		return err
	}
	rulings, err := p.Kafka.Rulings(ctx)
	if err != nil {
		return err
	}
	offsets, err := p.Postgres.Offsets(ctx, end.TopicID)
	p.batch.TopicID, p.batch.Precedents = end.TopicID, postgres.PrecedentsOf(rulings, end.TopicID, p.batch.Partition)
	p.advance(offsets[p.batch.Partition])
	return err
}

// passGap reports the records that were deleted before Postgres had them, as after restoring a backup older than
// Kafka's retention. It moves past them, or a rebuild would wait for ever for a partition that has no others.
func (p *partitionRound) passGap(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	start, err := p.Kafka.LogStart(ctx, p.batch.Partition)
	if err != nil || start <= p.batch.Stored {
		return err
	}
	gap := p.batch
	gap.Next, gap.Gone = start, true
	persisted, err := p.Postgres.Persist(ctx, gap)
	if err != nil {
		return err
	}
	slog.ErrorContext(ctx, "the log lacks records that Postgres never had", "partition", gap.Partition, "from", gap.Stored, "to", start-1)
	p.progress.Parked += persisted.Parked
	p.advance(start)
	return nil
}

func (p *partitionRound) advance(offset int64) {
	p.batch.Stored, p.progress.NextOffset = offset, offset
	p.committed.Store(offset)
}

func (p *partitionRound) follow(ctx, reading context.Context, from int64) error {
	reader, err := p.Kafka.Read(kafka.LogTopic, p.batch.Partition, from)
	if err != nil {
		return err
	}
	defer reader.Close()
	for reading.Err() == nil && p.progress.Parked == 0 {
		began := time.Now()
		records, err := reader.Poll(reading, maxBatch)
		if err != nil {
			return err
		}
		if len(records) == 0 {
			continue
		}
		if err := p.commit(ctx, records); err != nil {
			return err
		}
		if len(records) >= busyBatch && len(records) < maxBatch {
			_ = sleep(reading, gatherTime-time.Since(began))
		}
	}
	return nil
}

func (p *partitionRound) commit(ctx context.Context, records []*kgo.Record) error {
	p.batch.Records, p.batch.Next = p.batch.Records[:0], records[len(records)-1].Offset+1
	for _, r := range records {
		if !r.Attrs.IsControl() {
			p.batch.Records = append(p.batch.Records, postgres.Record{Offset: r.Offset, Key: r.Key, Value: r.Value})
		}
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	persisted, err := p.Postgres.Persist(ctx, p.batch)
	if err != nil {
		return err
	}
	p.progress.Add(Progress{Batches: 1, Applied: persisted.Applied, Superseded: persisted.Superseded, Fenced: persisted.Fenced, Parked: persisted.Parked})
	p.advance(p.batch.Next)
	p.trySettle(ctx, persisted.Rows, persisted.Done)
	return nil
}

// mirrorOffset keeps the consumer group that lag tools watch close behind Postgres.
func (p *partitionRound) mirrorOffset(ctx context.Context) {
	for mirrored := int64(-1); ; {
		if offset := p.committed.Load(); offset != mirrored && p.Kafka.MirrorOffset(ctx, p.batch.Partition, offset) == nil {
			mirrored = offset
		}
		if sleep(ctx, 2*time.Second) != nil {
			return
		}
	}
}
