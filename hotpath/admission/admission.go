// Package admission is the synchronous path: it has the ledger decide a request, produces the change,
// and answers once Kafka has it. It calls neither Postgres nor Temporal.
package admission

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
)

const (
	// maxBatch keeps one Lua call to a few milliseconds, during which Redis serves nobody else.
	maxBatch = 256
	// maxInFlight is a fraction of a second's work. Beyond it, a quick 503 serves better than a queue.
	maxInFlight = 4096

	ledgerTimeout = time.Second
	answerTimeout = 2800 * time.Millisecond
)

// What a 503 says. After each, the right move is to retry with the same key.
var (
	errOverloaded  = unavailable("The service is busy; retry with the same Idempotency-Key")
	errLogDown     = unavailable("Enrollments can't be recorded right now; retry with the same Idempotency-Key")
	errClosed      = unavailable("Seat counts are being rebuilt; retry with the same Idempotency-Key")
	errWaitlist    = unavailable("The course's waitlist is being served; retry with the same Idempotency-Key")
	errOutcomeOpen = unavailable("The outcome is open; retry with the same Idempotency-Key to learn it")
)

func unavailable(message string) error {
	return &enrollment.Refusal{Code: enrollment.Unavailable, Message: message, RetryAfterSeconds: 1}
}

// Admitter admits requests. Those that arrive together share one Lua call.
type Admitter struct {
	ledger   *ledger.Ledger
	cluster  *kafka.Cluster
	lease    *Lease
	bucket   ledger.Bucket
	queue    chan *ticket
	inFlight atomic.Int64
	// failing keeps an outage to one line in the log. Only Run uses it.
	failing bool
}

// ticket is a request that waits for its answer.
type ticket struct {
	request *ledger.Encoded
	arrived time.Time
	answer  chan ledger.Decision
}

// New returns an Admitter, which answers once Run is running. The bucket is for requests with TakeToken.
func New(l *ledger.Ledger, cluster *kafka.Cluster, lease *Lease, bucket ledger.Bucket) *Admitter {
	return &Admitter{ledger: l, cluster: cluster, lease: lease, bucket: bucket, queue: make(chan *ticket, maxInFlight)}
}

// Room returns the refusal that Admit would give now for want of room, or nil. Asking before a body is
// parsed leaves more of an overloaded machine to the requests that get in.
func (a *Admitter) Room() error {
	if a.inFlight.Load() >= maxInFlight {
		return errOverloaded
	}
	return nil
}

// Admit returns the change once it is certain to take effect, or an *enrollment.Refusal. It takes less
// than 3 s, whatever is down.
func (a *Admitter) Admit(request *ledger.Request) (*enrollment.Change, error) {
	defer a.inFlight.Add(-1)
	if a.inFlight.Add(1) > maxInFlight {
		return nil, errOverloaded
	}
	t := &ticket{request.Encode(), time.Now(), make(chan ledger.Decision, 1)}
	select {
	case a.queue <- t:
	default:
		return nil, errOverloaded
	}
	timeout := time.NewTimer(answerTimeout)
	defer timeout.Stop()
	select {
	case decision := <-t.answer:
		return decision.Change, decision.Err
	case <-timeout.C:
		return nil, errOutcomeOpen
	}
}

// Ready returns nil if a request could be admitted now, or else the reason.
func (a *Admitter) Ready(ctx context.Context) error {
	epoch, held := a.lease.Epoch()
	if !held {
		return errLogDown
	}
	status, err := a.ledger.Status(ctx)
	if err != nil || !status.Open() || status.Epoch != epoch {
		return errClosed
	}
	return nil
}

// Run serves the queue until ctx ends. It waits for no timer: a batch is whatever queued up during the
// one before, so a lone request is as quick as it can be, and a rush is as cheap.
func (a *Admitter) Run(ctx context.Context) {
	batch := make([]*ticket, 0, maxBatch)
	for {
		select {
		case first := <-a.queue:
			batch = append(batch[:0], first)
		case <-ctx.Done():
			return
		}
		for len(batch) < maxBatch && len(a.queue) > 0 {
			batch = append(batch, <-a.queue)
		}
		a.decide(ctx, batch)
	}
}

func (a *Admitter) decide(ctx context.Context, batch []*ticket) {
	// Those that waited this long would be told "outcome open" after taking a seat.
	for len(batch) > 0 && time.Since(batch[0].arrived) > ledgerTimeout {
		refuse(batch[:1], errOverloaded)
		batch = batch[1:]
	}
	epoch, held := a.lease.Epoch()
	if !held || len(batch) == 0 {
		refuse(batch, errLogDown)
		return
	}
	requests := make([]*ledger.Encoded, len(batch))
	for i, t := range batch {
		requests[i] = t.request
	}
	ctx, cancel := context.WithTimeout(ctx, ledgerTimeout)
	defer cancel()
	decisions, promotions, err := a.ledger.Admit(ctx, epoch, a.bucket, requests)
	if err != nil {
		refuse(batch, a.undecided(ctx, err))
		return
	}
	defer a.cluster.Dispatch()
	for i, decision := range decisions {
		if _, refused := decision.Err.(*enrollment.Refusal); decision.Err != nil && !refused { //nolint:errorlint // Never wrapped.
			decision.Err = a.undecided(ctx, decision.Err)
		} else {
			a.failing = false
		}
		if decision.Change == nil {
			batch[i].answer <- decision
			continue
		}
		a.answerAtAck(batch[i], decision, epoch)
	}
	// If a promotion is lost, the sweep produces it again.
	for _, promotion := range kafka.LogMessages(promotions...) {
		a.cluster.Produce(promotion, func(error) {})
	}
}

// answerAtAck holds a decision back until its change is in the log. A failure releases nothing: the
// record may have landed, and if not, a retry or the sweep produces it again.
func (a *Admitter) answerAtAck(t *ticket, decision ledger.Decision, epoch int64) {
	a.cluster.Produce(kafka.LogMessages(decision.Change)[0], func(err error) {
		if newest, held := a.lease.Epoch(); err != nil || !held || newest != epoch {
			decision = ledger.Decision{Err: errOutcomeOpen}
		}
		t.answer <- decision
	})
}

// undecided picks the 503 for an error of the ledger.
func (a *Admitter) undecided(ctx context.Context, err error) error {
	switch {
	case errors.Is(err, ledger.ErrClosed):
		return errClosed
	case errors.Is(err, ledger.ErrBusy):
		return errWaitlist
	case !a.failing:
		a.failing = true
		slog.WarnContext(ctx, "the ledger failed; enrollments get 503 until it works", "error", err)
	}
	return errOutcomeOpen
}

func refuse(batch []*ticket, err error) {
	for _, t := range batch {
		t.answer <- ledger.Decision{Err: err}
	}
}
