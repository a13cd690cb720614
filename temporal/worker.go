package temporal

import (
	"context"
	"log/slog"
	"time"

	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"
)

// serve runs a worker on a task queue until ctx ends. It outlasts a Temporal that is down at the start.
func (c *Client) serve(ctx context.Context, queue string, register func(worker.Registry)) {
	repeat(ctx, time.Second, "can't run the Temporal worker", func() error {
		failed := make(chan error, 1)
		w := worker.New(c.client, queue, worker.Options{
			// The defaults would add 5 s to a takeover, and leave little slack against a false timeout.
			StickyScheduleToStartTimeout: time.Second,
			MaxHeartbeatThrottleInterval: heartbeatEvery,
			WorkerStopTimeout:            3 * time.Second,
			// A process that was paused or starved is no deadlock.
			DeadlockDetectionTimeout: taskTimeout,
			Interceptors:             []interceptor.WorkerInterceptor{&heartbeats{}},
			OnFatalError:             func(err error) { failed <- err },
		})
		register(w)
		if err := w.Start(); err != nil {
			return err
		}
		defer w.Stop()
		select {
		case err := <-failed:
			return err
		case <-ctx.Done():
			return nil
		}
	})
}

// repeat calls work, and again after each pause, until ctx ends. It logs the first of a run of failures.
func repeat(ctx context.Context, pause time.Duration, problem string, work func() error) {
	for failing := false; ctx.Err() == nil; {
		err := work()
		if err != nil && !failing && ctx.Err() == nil {
			slog.WarnContext(ctx, "retrying", "problem", problem, "error", err)
		}
		failing = err != nil
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}
