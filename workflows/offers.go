package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

// OfferSignal tells WatchOffers that an offer may be due before its timer.
const OfferSignal = "offer-due"

// offers names activities, and is never called.
var offers *activities.Offers

// WatchOffers sleeps until the next offer needs its reminder or runs out, for as long as any is open.
func WatchOffers(ctx workflow.Context) error {
	news := workflow.GetSignalChannel(ctx, OfferSignal)
	hasNews := func() bool { return news.Len() > 0 }
	for failures := 0; !historyIsLong(ctx); {
		for hasNews() {
			news.ReceiveAsync(nil)
		}
		var served activities.OffersServed
		err := workflow.ExecuteActivity(once(ctx, "Remind, and end what has run out", 5*time.Minute), offers.ServeOffers).Get(ctx, &served)
		switch {
		case err != nil:
			failures++
			err = backOff(ctx, failures)
		case served.Wait > 0:
			failures = 0
			_, err = workflow.AwaitWithOptions(ctx, workflow.AwaitOptions{Timeout: served.Wait, TimerOptions: workflow.TimerOptions{Summary: "The next offer"}}, hasNews)
		case !hasNews():
			return nil
		}
		if err != nil {
			return err
		}
	}
	return workflow.NewContinueAsNewError(ctx, WatchOffers)
}
