// Package activities holds the side effects of the workflows. Each is safe to repeat, and to run twice
// at once: a worker that was given up for dead may still be running one. They pass counts and offsets,
// never records.
package activities

import (
	"context"
	"log/slog"
	"time"

	"go.temporal.io/sdk/activity"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// Stores are what the activities act on.
type Stores struct {
	Postgres *postgres.Store
	Ledger   *ledger.Ledger
	Kafka    *kafka.Cluster
	// ReceiptLife is how long Postgres keeps a refusal. With 0 it keeps none.
	ReceiptLife time.Duration
	Retention   Retention
}

// Worker has the worker role's activities, a type for each job. Temporal registers every exported method of each.
type Worker struct {
	Persister   *Persister
	Relayer     *Relayer
	Rebuilder   *Rebuilder
	Reconciler  *Reconciler
	Releaser    *Releaser
	DeadLetters *DeadLetters
	Mover       *Mover
	Archiver    *Archiver
	Copier      *Copier
	Canceller   *Canceller
	Drawer      *Drawer
	Offers      *Offers
	Eraser      *Eraser
	Trimmer     *Trimmer
	// Waitlists is too quick and frequent for a workflow, and runs in a plain loop.
	Waitlists *Waitlists
}

// NewWorker returns the activities of one worker.
func NewWorker(stores Stores, lease *admission.Lease, admitter *admission.Admitter, workerID string) Worker {
	rebuilder, releaser := &Rebuilder{stores, lease}, &Releaser{stores, admitter}
	return Worker{
		Persister:   &Persister{stores, workerID},
		Relayer:     &Relayer{stores},
		Rebuilder:   rebuilder,
		Reconciler:  &Reconciler{stores, rebuilder, releaser},
		Releaser:    releaser,
		DeadLetters: &DeadLetters{stores, admitter},
		Mover:       &Mover{stores, admitter},
		Archiver:    &Archiver{stores, admitter},
		Copier:      &Copier{stores},
		Canceller:   &Canceller{stores, admitter},
		Drawer:      &Drawer{stores, admitter, make(chan struct{}, 1)},
		Offers:      &Offers{stores, admitter},
		Eraser:      &Eraser{stores},
		Trimmer:     &Trimmer{stores},
		Waitlists:   &Waitlists{stores: stores},
	}
}

// Activities lists what to register.
func (w Worker) Activities() []any {
	return []any{
		w.Persister, w.Relayer, w.Rebuilder, w.Reconciler, w.Releaser, w.DeadLetters, w.Mover, w.Archiver, w.Copier, w.Canceller, w.Drawer,
		w.Offers, w.Eraser, w.Trimmer,
	}
}

// roundTime is how long a long-running activity works before it reports to its workflow.
const roundTime = 30 * time.Second

// round returns a context that ends when it is time to report, or when the worker is stopping. Work in
// hand should use the activity's own context, and so finish.
func round(ctx context.Context) (context.Context, context.CancelFunc) {
	r, cancel := context.WithTimeout(ctx, roundTime)
	go func() {
		select {
		case <-activity.GetWorkerStopChannel(ctx):
			cancel()
		case <-r.Done():
		}
	}()
	return r, cancel
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// until asks a question ten times a second, until the answer is yes or an error.
func until(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if err := sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
}

// settle tells the ledger about rows and the changes that Postgres is done with, and starts on the fills that follow.
func (s Stores) settle(ctx context.Context, rows postgres.Rows, done []enrollment.Stamp) (int, error) {
	settled, due, err := s.Ledger.Settle(ctx, rows, done)
	if err == nil && due {
		_, err = s.fill(ctx)
	}
	return settled, err
}

// trySettle is settle for after a commit. It must not hold up the caller, and the sweep makes up for it.
func (s Stores) trySettle(ctx context.Context, rows postgres.Rows, done []enrollment.Stamp) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := s.settle(ctx, rows, done); err != nil {
		slog.DebugContext(ctx, "left a settle to the sweep", "error", err)
	}
}

// fill takes one step, and produces its promotions.
func (s Stores) fill(ctx context.Context) (done bool, err error) {
	filled, err := s.Ledger.Fill(ctx)
	if err != nil {
		return false, err
	}
	return filled.Done, s.Kafka.Log(ctx, filled.Promotions...)
}

// drain waits until Postgres has passed every record that the log holds now.
func (s Stores) drain(ctx context.Context) error {
	end, err := s.Kafka.LogEnd(ctx)
	if err != nil {
		return err
	}
	return until(ctx, func() (bool, error) {
		persisted, err := s.Postgres.Offsets(ctx, end.TopicID)
		_, lag := end.Lag(persisted)
		return lag == 0, err
	})
}
