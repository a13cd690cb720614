package activities

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/access"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// entriesAtOnce leaves most of admission's room to the students of other terms.
const entriesAtOnce = 2 * ledger.MaxBatch

// applyWaivers leave alone what the draw judged in the order of its rounds: the reserves, and who was waiting. Applied
// student by student, one with a choice of seats could take another kind than they were drawn.
var applyWaivers = append(slices.Clone(rules.DrawWaivers), enrollment.WaiveReserve, enrollment.WaiveWaitlistOrder)

// ApplyDraw makes one change for each of some more students, and counts those who are left.
func (d *Drawer) ApplyDraw(ctx context.Context, id string, most int) (int, error) {
	draw, err := d.stores.Postgres.Draw(ctx, id)
	for ; err == nil && most > 0; most -= entriesAtOnce {
		var entries []enrollment.Entry
		if entries, err = d.stores.Postgres.UnappliedEntries(ctx, id, min(most, entriesAtOnce)); len(entries) == 0 {
			break
		}
		if err == nil {
			err = d.apply(ctx, &draw.Draw, entries)
		}
	}
	if err != nil {
		return 0, err
	}
	return d.stores.Postgres.CountUnapplied(ctx, id)
}

// apply gives each change a key, so that a repeat after a crash serves nobody twice, and learns what the first did.
func (d *Drawer) apply(ctx context.Context, draw *enrollment.Draw, entries []enrollment.Entry) error {
	var requests []ledger.Request
	var winners []*enrollment.Entry
	for i := range entries {
		if won, _ := entries[i].Won(); len(won) > 0 {
			winners, requests = append(winners, &entries[i]), append(requests, ledger.Request{
				Request: rules.Request{Checkout: &rules.Checkout{Wishes: won, TermID: draw.TermID}, Waivers: applyWaivers},
				UserID:  entries[i].UserID, Access: access.Anyone, Cause: enrollment.ByDraw, Key: fmt.Sprint(draw.ID, " ", entries[i].Place),
			})
		}
	}
	answers, err := admitAll(ctx, d.admitter, requests...)
	if err != nil {
		return err
	}
	for i, answer := range answers {
		noteMisfits(winners[i], answer)
	}
	return d.stores.Postgres.Transact(ctx, func(tx postgres.Tx) error {
		applied, err := tx.MarkApplied(ctx, draw.ID, entries)
		if err != nil || len(applied) == 0 {
			return err
		}
		return d.tell(ctx, tx, draw, applied)
	})
}

// noteMisfits takes from an entry what was drawn but refused, as for a hold that came in between.
func noteMisfits(e *enrollment.Entry, answer admission.Answer) {
	_, indexes := e.Won()
	for k, i := range indexes {
		var reason enrollment.Reason
		switch {
		case answer.Outcomes == nil:
			reason = answer.Refusal().Reason()
		case answer.Outcomes[k].Status == "":
			reason = answer.Outcomes[k].Reasons[0]
		default:
			continue
		}
		reason.Message = strings.TrimSuffix(e.Wishes[i].Nth(e.Outcomes[i].Choice).CourseID+" was drawn, but no longer fitted: "+reason.Message, ": ")
		e.Outcomes[i], e.Misfit = enrollment.Outcome{Reasons: []enrollment.Reason{reason}}, true
	}
}

func (d *Drawer) tell(ctx context.Context, tx postgres.Tx, draw *enrollment.Draw, entries []enrollment.Entry) error {
	var receipts []enrollment.Receipt
	events, now := make([]event.Event, len(entries)), time.Now()
	for i, e := range entries {
		events[i] = event.NewDrawResult(draw, &e)
		for courseID, reason := range enrollment.Refusals(e.Wishes, e.Outcomes) {
			receipts = append(receipts, enrollment.Receipt{UserID: e.UserID, CourseID: courseID, Reason: reason, First: now, Last: now, Count: 1})
		}
	}
	if err := tx.Journal(ctx, events...); err != nil || d.stores.ReceiptLife == 0 {
		return err
	}
	return tx.AddReceipts(ctx, receipts)
}
