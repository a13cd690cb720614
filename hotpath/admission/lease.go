package admission

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"registrar/internal/kafka"
)

// LeaseTime is how long a read of the epoch topic is believed. A rebuild waits this long after its
// announcement, and so sees every change that was answered with 202.
const LeaseTime = 2 * time.Second

// Lease knows which epoch this process may answer 202 for. An old Redis primary goes on admitting for
// many seconds after a failover, and only Kafka can say that its time is over.
type Lease struct {
	latest atomic.Pointer[reading]
}

type reading struct {
	epoch int64
	began time.Time
}

// Epoch returns the newest epoch. If the lease has run out, Kafka is as good as down.
func (l *Lease) Epoch() (epoch int64, held bool) {
	r := l.latest.Load()
	if r == nil || time.Since(r.began) >= LeaseTime {
		return 0, false
	}
	return r.epoch, true
}

// Renew keeps the lease until ctx ends.
func (l *Lease) Renew(ctx context.Context, cluster *kafka.Cluster) {
	reader := cluster.EpochReader()
	defer reader.Close()
	failing := false
	for ticks := time.Tick(LeaseTime / 5); ; {
		began := time.Now()
		attempt, cancel := context.WithTimeout(ctx, LeaseTime)
		epoch, err := reader.Newest(attempt)
		cancel()
		if err == nil {
			l.latest.Store(&reading{epoch, began})
		} else if !failing && ctx.Err() == nil {
			slog.WarnContext(ctx, "can't renew the lease; enrollments get 503 until Kafka answers", "error", err)
		}
		failing = err != nil
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
