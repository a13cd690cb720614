package activities_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"

	"registrar/activities"
	"registrar/internal/event"
	"registrar/internal/kafka"
)

// run calls work as an activity, and stops its worker once enough says so.
func run[T any](c *campus, work func(context.Context) (T, error), enough func() bool) (result T) {
	c.t.Helper()
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env, stop, ended := suite.NewTestActivityEnvironment(), make(chan struct{}), make(chan error, 1)
	env.SetWorkerStopChannel(stop)
	env.RegisterActivityWithOptions(func(ctx context.Context) (err error) {
		result, err = work(ctx)
		return err
	}, activity.RegisterOptions{Name: "work"})
	go func() {
		_, err := env.ExecuteActivity("work")
		ended <- err
	}()
	stopWorker := sync.OnceFunc(func() { close(stop) })
	defer stopWorker()
	c.await("an activity", func() bool { return len(ended) > 0 || enough() })
	stopWorker()
	require.NoError(c.t, <-ended)
	return result
}

func never() bool { return false }

func (c *campus) lag() map[int32]int64 {
	c.t.Helper()
	end := c.logEnd()
	persisted, err := c.Postgres.Offsets(c.t.Context(), end.TopicID)
	require.NoError(c.t, err)
	lag, _ := end.Lag(persisted)
	return lag
}

func (c *campus) logEnd() kafka.Position {
	c.t.Helper()
	end, err := c.Kafka.LogEnd(c.t.Context())
	require.NoError(c.t, err)
	return end
}

// log produces a record, and returns the partition that it fell on.
func (c *campus) log(record event.Record) int32 {
	c.t.Helper()
	return c.send(kafka.LogMessage(record))
}

func (c *campus) send(message kafka.Message) int32 {
	c.t.Helper()
	before := c.logEnd()
	require.NoError(c.t, c.Kafka.Send(c.t.Context(), message))
	for partition, offset := range c.logEnd().Offsets {
		if offset > before.Offsets[partition] {
			return partition
		}
	}
	require.FailNow(c.t, "the log did not grow")
	return 0
}

// persist carries one partition to its end, and leaves the others behind.
func (c *campus) persist(partition int32) (total activities.Progress) {
	c.t.Helper()
	caughtUp := func() bool { return c.lag()[partition] == 0 }
	for !caughtUp() {
		total.Add(run(c, func(ctx context.Context) (activities.Progress, error) { return c.Persister.Persist(ctx, partition) }, caughtUp))
	}
	total.Batches, total.NextOffset = 0, 0
	return total
}

func (c *campus) persistAll() (total activities.Progress) {
	c.t.Helper()
	for partition, lag := range c.lag() {
		if lag > 0 {
			total.Add(c.persist(partition))
		}
	}
	return total
}

// rebuild leaves out the wait for other processes' leases, since there are none. The log must be drained.
func (c *campus) rebuild() activities.Loaded {
	c.t.Helper()
	attempt, err := c.Rebuilder.CloseLedger(c.t.Context())
	require.NoError(c.t, err)
	require.NoError(c.t, c.Postgres.RaiseFence(c.t.Context(), attempt.Epoch))
	return c.load(attempt)
}

func (c *campus) load(attempt activities.Attempt) activities.Loaded {
	c.t.Helper()
	loaded, err := c.Rebuilder.LoadLedger(c.t.Context(), attempt)
	require.NoError(c.t, err)
	c.epoch = attempt.Epoch
	c.await("the lease", func() bool {
		epoch, held := c.lease.Epoch()
		return held && epoch == c.epoch
	})
	return loaded
}

// relay publishes the journal, and reads back from Kafka the events of enrollments.
func (c *campus) relay() (events []event.Event) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), timeout)
	defer cancel()
	carried := run(c, c.Relayer.Relay, func() bool {
		backlog, err := c.Postgres.JournalBacklog(ctx)
		require.NoError(c.t, err)
		return backlog == 0
	})
	reader, err := c.Kafka.ReadGroup(ctx, "test", event.Topics)
	require.NoError(c.t, err)
	defer reader.Close()
	for left := carried.Events; left > 0; {
		deliveries, _, err := reader.Poll(ctx, left)
		require.NoError(c.t, err)
		require.NoError(c.t, ctx.Err(), "%d events never came", left)
		for _, delivery := range deliveries {
			var e event.Event
			require.NoError(c.t, json.Unmarshal(delivery.Value, &e))
			if left--; e.Payload.EntityType == "Enrollment" {
				events = append(events, e)
			}
		}
	}
	require.NoError(c.t, reader.Commit(ctx))
	return events
}

// choose begins a workflow over every open dead letter.
func (c *campus) choose() {
	c.t.Helper()
	c.exec("DELETE FROM dead_letter_results") // The test environment gives every workflow the same id.
	run(c, func(ctx context.Context) (activities.Tally, error) {
		return c.DeadLetters.ChooseDeadLetters(ctx, activities.Selection{All: true, Actor: admin})
	}, never)
}

func (c *campus) replay() activities.Tally {
	c.t.Helper()
	c.choose()
	return run(c, func(ctx context.Context) (activities.Tally, error) {
		return c.DeadLetters.ReplayDeadLetters(ctx, admin)
	}, func() bool {
		c.persistAll() // The replay waits for this.
		return false
	})
}

func (c *campus) purge() activities.Tally {
	c.t.Helper()
	c.choose()
	return run(c, func(ctx context.Context) (activities.Tally, error) {
		return c.DeadLetters.PurgeDeadLetters(ctx, admin)
	}, never)
}

func (c *campus) pass(pass func(context.Context) (activities.Pass, error)) activities.Pass {
	c.t.Helper()
	result, err := pass(c.t.Context())
	require.NoError(c.t, err)
	return result
}
