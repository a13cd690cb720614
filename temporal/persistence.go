package temporal

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/sdk/worker"

	"registrar/activities"
	"registrar/internal/kafka"
	"registrar/workflows"
)

// RunWorker is the worker role: it runs persistence, the relay, rebuilds and reconciliation until ctx ends, and
// starts whichever of them should be running.
func (c *Client) RunWorker(ctx context.Context, w activities.Worker, cluster *kafka.Cluster) {
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() {
		c.serve(ctx, workerQueue, func(r worker.Registry) {
			for _, job := range w.Activities() {
				r.RegisterActivity(job)
			}
			for _, workflow := range workflows.All {
				r.RegisterWorkflow(workflow)
			}
		})
	})
	group.Go(func() {
		c.serve(ctx, workflows.RebuildQueue, func(r worker.Registry) {
			r.RegisterActivity(w.Rebuilder)
			r.RegisterWorkflow(workflows.RebuildLedger)
		})
	})
	group.Go(func() {
		keep(ctx, "can't start persistence", func(ctx context.Context) error { return c.startPersistence(ctx, cluster) })
	})
	group.Go(func() { keep(ctx, "can't start the relay", c.startRelay) })
	group.Go(func() { c.keepSchedules(ctx) })
	group.Go(func() { c.watchOffers(ctx, w.Offers) })
	group.Go(func() { c.watchLedger(ctx, w.Rebuilder) })
	group.Go(func() {
		repeat(ctx, 200*time.Millisecond, "can't serve the waitlists", within(ctx, 2*time.Second, w.Waitlists.Serve))
	})
}

func within(ctx context.Context, timeout time.Duration, work func(context.Context) error) func() error {
	return func() error {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return work(ctx)
	}
}

// keep calls start now and every 15 s, so that a workflow which someone terminated comes back. After
// a failure it tries again sooner.
func keep(ctx context.Context, problem string, start func(context.Context) error) {
	var started time.Time
	repeat(ctx, time.Second, problem, within(ctx, 10*time.Second, func(ctx context.Context) error {
		if time.Since(started) < 15*time.Second {
			return nil
		}
		err := start(ctx)
		if err == nil {
			started = time.Now()
		}
		return err
	}))
}

func (c *Client) startPersistence(ctx context.Context, cluster *kafka.Cluster) error {
	end, err := cluster.LogEnd(ctx)
	if err != nil {
		return err
	}
	for partition := range end.Offsets {
		summary := fmt.Sprintf("Carry partition %d of the log into Postgres", partition)
		if _, err := c.start(ctx, workerQueue, persistID(partition), summary, workflows.PersistPartition, workflows.PartitionStatus{Partition: partition}); err != nil {
			return err
		}
	}
	return nil
}

// keepSchedules updates each schedule once, and after that only brings back one that has gone.
func (c *Client) keepSchedules(ctx context.Context) {
	updated := false
	keep(ctx, "can't create the schedules", func(ctx context.Context) error {
		for _, s := range schedules {
			if err := c.putSchedule(ctx, s, !updated); err != nil {
				return err
			}
		}
		updated = true
		return nil
	})
}

// watchLedger starts a rebuild within a second of the ledger needing one.
func (c *Client) watchLedger(ctx context.Context, rebuilder *activities.Rebuilder) {
	repeat(ctx, 500*time.Millisecond, "can't check the ledger", within(ctx, 2*time.Second, func(ctx context.Context) error {
		reason, err := rebuilder.CheckLedger(ctx)
		if reason != "" {
			_, err = c.start(ctx, workflows.RebuildQueue, workflows.RebuildID, "Rebuild the ledger: "+reason, workflows.RebuildLedger)
		}
		return err
	}))
}
