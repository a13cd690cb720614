package activities

import (
	"context"
	"fmt"
	"slices"
	"time"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// Offers reminds students of their offers, and ends those that have run out.
type Offers struct {
	stores   Stores
	admitter *admission.Admitter
}

// OffersServed is what one look at the offers came to.
type OffersServed struct {
	Reminded int `json:"reminded"`
	Expired  int `json:"expired"`
	// Wait is the time until the next offer is due, or 0 if none is open.
	Wait time.Duration `json:"wait"`
}

// An offer stays open in Postgres until the change that ends it gets there, which a dead letter never does by itself. So it
// is looked at again after as long as it is overdue, within these bounds.
const leastOfferRetry, mostOfferRetry = time.Second, 30 * time.Second

// FirstOfferDue is when ServeOffers next has something to do. It is zero if no offer is open.
func (o *Offers) FirstOfferDue(ctx context.Context) (time.Time, error) {
	return o.stores.Postgres.FirstOfferDue(ctx)
}

// ServeOffers goes by Redis's clock, as the rules do.
func (o *Offers) ServeOffers(ctx context.Context) (served OffersServed, err error) {
	status, err := o.stores.Ledger.Status(ctx)
	if err != nil {
		return served, err
	}
	began := time.Now()
	due, err := o.stores.Postgres.OffersDue(ctx, status.Now)
	if err != nil {
		return served, err
	}
	for offers := range slices.Chunk(due, ledger.MaxBatch) {
		ended := slices.IndexFunc(offers, func(o event.EnrollmentState) bool { return o.OfferExpiresAt.After(status.Now) })
		if ended < 0 {
			ended = len(offers)
		}
		expired, err := o.expire(ctx, offers[:ended])
		if err != nil {
			return served, err
		}
		if err := o.postpone(ctx, offers, status.Now); err != nil {
			return served, err
		}
		served.Expired, served.Reminded = served.Expired+expired, served.Reminded+len(offers)-ended
	}
	next, err := o.FirstOfferDue(ctx)
	if err != nil {
		return served, err
	}
	if !next.IsZero() {
		served.Wait = max(time.Millisecond, next.Sub(status.Now)-time.Since(began))
	}
	return served, o.stores.Postgres.TrimOfferTimers(ctx, status.Now.Add(-time.Hour))
}

// expire only asks. The rules refuse it for an offer that has been answered, or replaced by a newer one.
func (o *Offers) expire(ctx context.Context, offers []event.EnrollmentState) (expired int, _ error) {
	requests := make([]ledger.Request, len(offers))
	for i, offer := range offers {
		requests[i] = ledger.Request{
			Request: rules.Request{Items: []rules.Item{{CourseID: offer.CourseID, Drop: true, IfStatus: enrollment.Offered, Expire: true}}},
			UserID:  offer.UserID, Access: access.Anyone, Cause: enrollment.ByExpiry,
		}
	}
	answers, err := admitAll(ctx, o.admitter, requests...)
	for _, answer := range answers {
		if answer.Err == nil {
			expired += len(answer.News())
		}
	}
	return expired, err
}

// postpone reminds of the offers that still stand, and says of all when they are next due.
func (o *Offers) postpone(ctx context.Context, offers []event.EnrollmentState, now time.Time) error {
	var reminders []event.Event
	for _, offer := range offers {
		if id := event.EnrollmentID(enrollment.Pair{CourseID: offer.CourseID, UserID: offer.UserID}); offer.OfferExpiresAt.After(now) {
			reminder := event.New(event.OfferEnding, enrollment.Actor{}, id, offer, offer)
			reminders = append(reminders, onceFor(fmt.Sprint(id, " ", offer.OfferExpiresAt.UnixMilli()), reminder))
		}
	}
	due := func(end time.Time) time.Time {
		if end.After(now) {
			return end
		}
		return now.Add(min(max(now.Sub(end), leastOfferRetry), mostOfferRetry))
	}
	return o.stores.Postgres.Transact(ctx, func(tx postgres.Tx) error {
		if err := tx.PostponeOffers(ctx, offers, due); err != nil || len(reminders) == 0 {
			return err
		}
		return tx.Journal(ctx, reminders...)
	})
}
