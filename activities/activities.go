// Package activities holds the side effects of the workflows. Each is safe to repeat, and to run twice
// at once: a worker that was given up for dead may still be running one. They pass counts and offsets,
// never records.
package activities

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"go.temporal.io/sdk/activity"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// Stores are what the activities act on.
type Stores struct {
	Postgres *postgres.Store
	Ledger   *ledger.Ledger
	Kafka    *kafka.Cluster
}

// Activities are the worker role's activities. Temporal registers every exported method.
type Activities struct {
	stores   Stores
	lease    *admission.Lease
	admitter *admission.Admitter
	workerID string
}

// New returns the activities of one worker.
func New(stores Stores, lease *admission.Lease, admitter *admission.Admitter, workerID string) *Activities {
	return &Activities{stores, lease, admitter, workerID}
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

// settle tells the ledger about rows, and produces the promotions that follow.
func (s Stores) settle(ctx context.Context, rows postgres.Rows) (int, error) {
	settled, err := s.Ledger.Settle(ctx, rows)
	return settled.Pairs, errors.Join(err, s.Kafka.Send(ctx, kafka.LogMessages(settled.Promotions...)...))
}

// trySettle is settle for after a commit. It must not hold up the caller, and the sweep makes up for it.
func (s Stores) trySettle(ctx context.Context, rows postgres.Rows) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := s.settle(ctx, rows); err != nil {
		slog.DebugContext(ctx, "left a settle to the sweep", "error", err)
	}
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
