package admission

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
	"registrar/internal/rules"
)

// Run serves the queue until ctx ends. It waits for no timer: a batch is whatever queued up during the
// one before, so a lone request is as quick as it can be, and a rush is as cheap.
func (a *Admitter) Run(ctx context.Context) {
	batch := make([]*ticket, 0, ledger.MaxBatch)
	for {
		select {
		case first := <-a.queue:
			batch = append(batch[:0], first)
		case <-ctx.Done():
			return
		}
		for len(batch) < ledger.MaxBatch && len(a.queue) > 0 {
			batch = append(batch, <-a.queue)
		}
		a.serve(ctx, batch)
	}
}

func (a *Admitter) serve(ctx context.Context, batch []*ticket) {
	now := time.Now()
	if now.Sub(batch[0].arrived) > longWait {
		a.noteOverload()
	}
	// Those that waited or tried this long would be told "outcome open" after taking a seat.
	batch = slices.DeleteFunc(batch, func(t *ticket) bool {
		late := now.Sub(t.arrived) > ledgerTimeout
		if late {
			t.answer <- Answer{Err: t.late}
		}
		return late
	})
	epoch, held := a.lease.Epoch()
	if !held || len(batch) == 0 {
		refuse(batch, errLogDown)
		return
	}
	requests := make([]*ledger.Request, len(batch))
	for i, t := range batch {
		requests[i] = &t.request
	}
	ctx, cancel := context.WithTimeout(ctx, ledgerTimeout)
	defer cancel()
	decisions, due, err := a.ledger.Admit(ctx, epoch, requests)
	if err != nil {
		refuse(batch, undecided(ctx, err))
		return
	}
	var owed []string
	for i, decision := range decisions {
		if errors.Is(decision.Err, rules.ErrOwed) {
			batch[i].late = rules.ErrOwed
			owed = slices.AppendSeq(owed, requests[i].Courses)
		}
		a.conclude(ctx, batch[i], decision, epoch)
	}
	a.cluster.Dispatch()
	if due || len(owed) > 0 {
		a.fill(ctx, slices.Compact(slices.Sorted(slices.Values(owed))))
	}
}

// conclude answers a ticket, or queues it for another try.
func (a *Admitter) conclude(ctx context.Context, t *ticket, decision ledger.Decision, epoch int64) {
	_, refused := decision.Err.(*enrollment.Refusal) //nolint:errorlint // Never wrapped.
	switch {
	case decision.Change != nil:
		a.answerAtAck(t, decision, epoch)
	case errors.Is(decision.Err, ledger.ErrStale) || errors.Is(decision.Err, rules.ErrOwed):
		a.enqueue(t)
	case refused:
		t.answer <- Answer{Err: decision.Err, Outcomes: decision.Outcomes}
	default:
		t.answer <- Answer{Err: undecided(ctx, decision.Err)}
	}
}

// fill takes one step, so that a long waitlist holds up no other request. The worker takes the rest.
func (a *Admitter) fill(ctx context.Context, courseIDs []string) {
	filled, err := a.ledger.Fill(ctx, courseIDs...)
	if err != nil {
		slog.DebugContext(ctx, "left a fill to the worker", "error", err)
	}
	// If a promotion is lost, the sweep produces it again.
	for _, promotion := range filled.Promotions {
		a.cluster.Produce(kafka.LogMessage(promotion), func(error) {})
	}
	a.cluster.Dispatch()
}

// answerAtAck holds a decision back until its change is in the log. A failure releases nothing: the
// record may have landed, and if not, a retry or the sweep produces it again.
func (a *Admitter) answerAtAck(t *ticket, decision ledger.Decision, epoch int64) {
	answer := Answer{decision.Moves, decision.Err, decision.Outcomes}
	a.cluster.Produce(kafka.LogMessage(decision.Record), func(err error) {
		if newest, held := a.lease.Epoch(); err != nil || !held || newest != epoch {
			t.answer <- Answer{Err: errOutcomeOpen}
		} else {
			t.answer <- answer
		}
	})
}

// undecided picks the answer for an error of the ledger.
func undecided(ctx context.Context, err error) error {
	if errors.Is(err, ledger.ErrClosed) {
		return errClosed
	}
	if errors.Is(err, ledger.ErrScript) {
		failureLog.Do(func() { slog.ErrorContext(ctx, "enrollments get 500", "error", err) })
		return enrollment.ErrInternal
	}
	failureLog.Do(func() { slog.WarnContext(ctx, "the ledger failed; enrollments get 503 until it works", "error", err) })
	return errOutcomeOpen
}

// failureLog keeps an outage from writing a line for each batch.
var failureLog = rate.Sometimes{Interval: 10 * time.Second}

func refuse(batch []*ticket, err error) {
	for _, t := range batch {
		t.answer <- Answer{Err: err}
	}
}
