package admission

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/kafka"
	"registrar/internal/telemetry"
)

const (
	flushEvery = time.Second
	// mostHeld bounds the memory of refusals that wait for a flush.
	mostHeld = 100_000
	// longestMessage, in characters, lets a full batch fit a record, even if each refusal lists fifty holds.
	longestMessage = 400
)

type receiptKey struct {
	userID, courseID string
	code             enrollment.Code
}

// Receipts gathers students' refusals, and produces them in batches. No answer waits for it, so it drops what it can't
// hold or send, and counts that.
type Receipts struct {
	mutex sync.Mutex
	held  []enrollment.Receipt
	index map[receiptKey]int
}

// unreceipted are the codes that say nothing new of a course, or are not known to be a student's.
var unreceipted = []enrollment.Code{enrollment.DuplicateRequest, enrollment.KeyReused, enrollment.Unauthenticated, enrollment.Forbidden}

func (r *Receipts) note(request *ledger.Request, answer Answer, at time.Time) {
	refusal := answer.Refusal()
	switch {
	case r == nil || request.Cause != enrollment.ByStudent || (refusal != nil && slices.Contains(unreceipted, refusal.Code)):
	case answer.Outcomes != nil:
		for courseID, reason := range enrollment.Refusals(request.Checkout.Wishes, answer.Outcomes) {
			r.add(request.UserID, courseID, reason, at)
		}
	case refusal != nil && request.Checkout != nil:
		for _, wish := range request.Checkout.Wishes {
			r.add(request.UserID, wish.CourseID, refusal.Reason(), at)
		}
	case refusal != nil:
		r.add(request.UserID, request.Items[0].CourseID, refusal.Reason(), at)
	}
}

func (r *Receipts) add(userID, courseID string, reason enrollment.Reason, at time.Time) {
	if len(reason.Message) > longestMessage {
		reason.Message = fmt.Sprintf("%.*s", longestMessage, reason.Message)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	key := receiptKey{userID, courseID, reason.Code}
	switch i, repeated := r.index[key]; {
	case repeated:
		r.held[i].Reason, r.held[i].Last, r.held[i].Count = reason, at, r.held[i].Count+1
	case len(r.held) == mostHeld:
		telemetry.DropReceipts(1)
	default:
		if r.index == nil {
			r.index = map[receiptKey]int{}
		}
		r.index[key], r.held = len(r.held), append(r.held, enrollment.Receipt{UserID: userID, CourseID: courseID, Reason: reason, First: at, Last: at, Count: 1})
	}
}

// Run produces what has gathered each second, and once more when ctx ends.
func (r *Receipts) Run(ctx context.Context, cluster *kafka.Cluster) {
	for ticks := time.Tick(flushEvery); ctx.Err() == nil; {
		select {
		case <-ticks:
		case <-ctx.Done():
		}
		r.flush(context.WithoutCancel(ctx), cluster)
	}
}

func (r *Receipts) flush(ctx context.Context, cluster *kafka.Cluster) {
	r.mutex.Lock()
	held := r.held
	r.held = make([]enrollment.Receipt, 0, len(held))
	clear(r.index)
	r.mutex.Unlock()

	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	for batch := range slices.Chunk(held, event.MaxReceipts) {
		if ctx.Err() != nil || cluster.Send(ctx, kafka.Message{Topic: event.ReceiptsTopic, Value: event.EncodeReceipts(batch)}) != nil {
			for _, receipt := range batch {
				telemetry.DropReceipts(receipt.Count)
			}
		}
	}
}
