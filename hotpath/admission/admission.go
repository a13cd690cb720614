// Package admission is the synchronous path: it has the ledger decide a request, produces the change,
// and answers once Kafka has it. It calls neither Postgres nor Temporal.
package admission

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
)

const (
	ledgerTimeout = time.Second
	answerTimeout = 2800 * time.Millisecond
)

// What a 503 says. After each, the right move is to retry with the same key.
var (
	// ErrOverloaded means that nothing was decided.
	ErrOverloaded = enrollment.Retry("The service is busy; retry with the same Idempotency-Key")

	errLogDown     = enrollment.Retry("Enrollments can't be recorded right now; retry with the same Idempotency-Key")
	errClosed      = enrollment.Retry("Seat counts are being rebuilt; retry with the same Idempotency-Key")
	errOutcomeOpen = enrollment.Retry("The outcome is open; retry with the same Idempotency-Key to learn it")
)

// Admitter admits requests. Those that arrive together share one read and one commit.
type Admitter struct {
	// Receipts, if set before Run, is told of students' refusals.
	Receipts *Receipts

	ledger   *ledger.Ledger
	cluster  *kafka.Cluster
	lease    *Lease
	queue    chan *ticket
	inFlight atomic.Int64
	// overloadEnds counts from created, which keeps it on the monotonic clock.
	overloadEnds atomic.Int64
	created      time.Time
}

// Answer is the moves of a change that is certain to take effect, or else an *enrollment.Refusal.
type Answer struct {
	Moves []enrollment.Move
	Err   error
	// Outcomes is set for a checkout that was decided, now or before.
	Outcomes []enrollment.Outcome
}

// News lists the moves without those that only restate a pair.
func (a Answer) News() []enrollment.Move {
	if !slices.ContainsFunc(a.Moves, enrollment.Move.Repeats) {
		return a.Moves
	}
	return slices.DeleteFunc(slices.Clone(a.Moves), enrollment.Move.Repeats)
}

// Refusal returns Err as what it is, or nil.
func (a Answer) Refusal() *enrollment.Refusal {
	refusal, _ := errors.AsType[*enrollment.Refusal](a.Err)
	return refusal
}

// ticket is a request that waits for its answer.
type ticket struct {
	request ledger.Request
	arrived time.Time
	// late is the answer if the request runs out of time in the queue.
	late    error
	answer  chan Answer
	timeout *time.Timer
}

var tickets = sync.Pool{New: func() any { return &ticket{answer: make(chan Answer, 1), timeout: time.NewTimer(answerTimeout)} }}

// New returns an Admitter, which answers once Run is running.
func New(l *ledger.Ledger, cluster *kafka.Cluster, lease *Lease) *Admitter {
	return &Admitter{ledger: l, cluster: cluster, lease: lease, queue: make(chan *ticket, MaxInFlight), created: time.Now()}
}

// Admit takes less than 3 s, whatever is down.
func (a *Admitter) Admit(request ledger.Request) Answer { return a.await(a.submit(request)) }

// AdmitAll is Admit for many requests at once.
func (a *Admitter) AdmitAll(requests []ledger.Request) []Answer {
	submitted, answers := make([]*ticket, len(requests)), make([]Answer, len(requests))
	for i, request := range requests {
		submitted[i] = a.submit(request)
	}
	for i, t := range submitted {
		answers[i] = a.await(t)
	}
	return answers
}

func (a *Admitter) submit(request ledger.Request) *ticket {
	t := tickets.Get().(*ticket)
	t.request, t.arrived, t.late = request, time.Now(), ErrOverloaded
	t.timeout.Reset(answerTimeout)
	if a.inFlight.Add(1) > MaxInFlight {
		t.answer <- Answer{Err: ErrOverloaded}
	} else {
		a.enqueue(t)
	}
	return t
}

func (a *Admitter) enqueue(t *ticket) {
	select {
	case a.queue <- t:
	default:
		t.answer <- Answer{Err: t.late}
	}
}

func (a *Admitter) await(t *ticket) Answer {
	defer a.inFlight.Add(-1)
	select {
	case answer := <-t.answer:
		t.timeout.Stop()
		a.Receipts.note(&t.request, answer, t.arrived)
		tickets.Put(t) // Not after a timeout: the answer may yet come.
		return answer
	case <-t.timeout.C:
		return Answer{Err: errOutcomeOpen}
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
