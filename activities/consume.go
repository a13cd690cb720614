package activities

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"time"

	"registrar/internal/kafka"
	"registrar/internal/postgres"
)

// Consumer holds the activities of one consumer role. Temporal registers every exported method.
type Consumer struct {
	Group    Group
	Stores   Stores
	WorkerID string
	// RetryDelays are the waits of the workflow that StartRetries starts, unless it is running.
	RetryDelays  []time.Duration
	StartRetries func(ctx context.Context, workflowID string) error
}

const (
	// idleCheck is how soon an idle consumer notices a reset of its group, or a new topic.
	idleCheck = 3 * time.Second
	// failingRest makes for fewer and larger batches, and so fewer workflows, while events keep failing.
	failingRest = 500 * time.Millisecond
	rushRest    = 2 * time.Second
)

// Consume processes the group's topics for one round. An outage ends the round with nothing committed.
func (c *Consumer) Consume(ctx context.Context) (Carried, error) {
	var carried Carried
	err := c.consume(ctx, &carried)
	if errors.Is(err, kafka.ErrGroupMoved) {
		err = nil // The next round starts from wherever the group now is.
	}
	return carried.report(err)
}

func (c *Consumer) consume(ctx context.Context, carried *Carried) error {
	reading, stop := round(ctx)
	defer stop()
	reader, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer reader.Close()
	for reading.Err() == nil {
		polling, cancel := context.WithTimeout(reading, idleCheck)
		deliveries, behind, err := reader.Poll(polling, maxBatch)
		cancel()
		if err != nil || (len(deliveries) == 0 && reading.Err() != nil) {
			return err
		}
		f, err := c.Group.attempt(ctx, c.Stores.Postgres, deliveries)
		if err != nil {
			return err
		}
		if err := c.commit(ctx, reader, f); err != nil {
			return err
		}
		carried.Events += len(deliveries)
		carried.SetAside += len(f.rejected)
		carried.Parked += len(f.undecodable)
		if len(f.rejected) > 0 {
			_ = sleep(reading, failingRest)
		} else if behind && c.Stores.rushing(reading) {
			_ = sleep(reading, rushRest)
		}
	}
	return nil
}

// open also starts anew the retries whose workflow was lost, as when someone terminated it.
func (c *Consumer) open(ctx context.Context) (*kafka.GroupReader, error) {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	longest := time.Minute
	for _, delay := range c.RetryDelays {
		longest += delay
	}
	overdue, err := c.Stores.Postgres.OverdueRetries(ctx, c.Group.Name, longest)
	if err != nil {
		return nil, err
	}
	for _, id := range overdue {
		if err := c.StartRetries(ctx, id); err != nil {
			return nil, err
		}
	}
	return c.Stores.Kafka.ReadGroup(ctx, c.Group.Name, c.Group.topics)
}

// commit moves the group past a batch, once each of its failures is safe in Postgres.
func (c *Consumer) commit(ctx context.Context, reader *kafka.GroupReader, f failures) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	store := c.Stores.Postgres
	if len(f.rejected) > 0 {
		id := "retry-" + c.Group.Name + "-" + strings.ToLower(rand.Text()[:12])
		if err := store.SetAside(ctx, c.Group.Name, id, f.rejected); err != nil {
			return err
		}
		if err := c.StartRetries(ctx, id); err != nil {
			return err
		}
		slog.WarnContext(ctx, "set events aside to retry", "workflow", id, "events", len(f.rejected), "error", f.rejected[0].Message)
	}
	if len(f.undecodable) > 0 {
		err := store.Transact(ctx, func(tx postgres.Tx) error { return tx.ParkDeliveries(ctx, c.Group.Name, c.WorkerID, 0, f.undecodable) })
		if err != nil {
			return err
		}
		defer c.announce(ctx, f.undecodable)
	}
	return reader.Commit(ctx)
}

// announce publishes new dead letters. The sweep makes up for a failure.
func (c *Consumer) announce(ctx context.Context, parked []postgres.Failed) {
	slog.WarnContext(ctx, "gave up on events", "group", c.Group.Name, "events", len(parked), "error", parked[0].Message)
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if _, err := c.Stores.publishDeadLetters(ctx); err != nil {
		slog.WarnContext(ctx, "left dead letters for the sweep to publish", "error", err)
	}
}

// Retry is one of a workflow's tries.
type Retry struct {
	Number int  `json:"number"`
	Last   bool `json:"last"`
}

// RetryEvents processes the calling workflow's events again, and counts those that still fail. The last
// try parks them.
func (c *Consumer) RetryEvents(ctx context.Context, retry Retry) (int, error) {
	store := c.Stores.Postgres
	deliveries, err := store.Retries(ctx, workflowID(ctx))
	if err != nil {
		return 0, err
	}
	f, err := c.Group.attempt(ctx, store, deliveries)
	if err != nil {
		return 0, err
	}
	failed := f.all()
	again, parked := failed, []postgres.Failed(nil)
	if retry.Last {
		again, parked = nil, failed
	}
	err = store.Transact(ctx, func(tx postgres.Tx) error {
		if err := tx.ParkDeliveries(ctx, c.Group.Name, c.WorkerID, retry.Number, parked); err != nil {
			return err
		}
		return tx.EndRetries(ctx, workflowID(ctx), again)
	})
	if err == nil && len(parked) > 0 {
		c.announce(ctx, parked)
	}
	return len(failed), err
}
