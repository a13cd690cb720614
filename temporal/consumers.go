package temporal

import (
	"context"
	"sync"

	"go.temporal.io/sdk/worker"

	"registrar/activities"
	"registrar/workflows"
)

// RunConsumer is the audit or the notifications role: it runs a group's workflows until ctx ends. Each
// group has a task queue of its own, so that one which is stuck or stopped holds up nothing else.
func (c *Client) RunConsumer(ctx context.Context, consumer activities.Consumer) {
	name := consumer.Group.Name
	consumer.StartRetries = func(ctx context.Context, id string) error {
		_, err := c.start(ctx, name, id, "Retry events that failed", workflows.RetryEvents, consumer.RetryDelays)
		return err
	}
	var group sync.WaitGroup
	defer group.Wait()
	group.Go(func() {
		c.serve(ctx, name, func(r worker.Registry) {
			r.RegisterActivity(&consumer)
			for _, workflow := range workflows.OfConsumers {
				r.RegisterWorkflow(workflow)
			}
		})
	})
	keep(ctx, "can't start consuming as "+name, func(ctx context.Context) error {
		_, err := c.start(ctx, name, "consume-"+name, "Consume events as "+name, workflows.ConsumeEvents, workflows.FlowStatus{})
		return err
	})
}

func (c *Client) startRelay(ctx context.Context) error {
	_, err := c.start(ctx, workerQueue, "relay-journal", "Carry the journal's events to the domain topics", workflows.RelayJournal, workflows.FlowStatus{})
	return err
}
