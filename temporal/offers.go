package temporal

import (
	"context"
	"time"

	"go.temporal.io/sdk/client"

	"registrar/activities"
	"registrar/workflows"
)

const offersID = "watch-offers"

// watchOffers goes by what Postgres has, so that no crash can leave an offer without a timer. It speaks up again once
// the time that it gave has passed, which also brings back a workflow that someone terminated.
func (c *Client) watchOffers(ctx context.Context, offers *activities.Offers) {
	var told time.Time
	repeat(ctx, time.Second, "can't watch the offers", within(ctx, 5*time.Second, func(ctx context.Context) error {
		due, err := offers.FirstOfferDue(ctx)
		if err != nil || due.IsZero() || (!due.Before(told) && time.Now().Before(told)) {
			return err
		}
		options := client.StartWorkflowOptions{TaskQueue: workerQueue, StaticSummary: "Remind of offers, and end them on time", WorkflowTaskTimeout: taskTimeout}
		if _, err = c.client.SignalWithStartWorkflow(ctx, offersID, workflows.OfferSignal, nil, options, workflows.WatchOffers); err == nil {
			told = due
		}
		return err
	}))
}
