package gateway

import (
	"context"
	"sync"
	"time"

	"registrar/hotpath/ledger"
)

// batcher lets the items that arrive during one call share the next. A call costs many times what one more
// item in it does.
type batcher[In, Out any] struct {
	// call returns one result for each item.
	call    func(context.Context, []In) ([]Out, error)
	timeout time.Duration
	// maxWait is how long an item waits for the call before it, which may hang.
	maxWait time.Duration

	mu      sync.Mutex
	open    *batch[In, Out]
	calling int
}

type batch[In, Out any] struct {
	items   []In
	results []Out
	err     error
	done    chan struct{}
	timer   *time.Timer
}

// do takes at most maxWait and the timeout.
func (b *batcher[In, Out]) do(item In) (result Out, err error) {
	b.mu.Lock()
	if b.open == nil {
		b.begin()
	}
	own, place := b.open, len(b.open.items)
	own.items = append(own.items, item)
	if b.calling == 0 || len(own.items) == ledger.MaxBatch {
		b.send()
	}
	b.mu.Unlock()
	if <-own.done; own.err != nil {
		return result, own.err
	}
	return own.results[place], nil
}

func (b *batcher[In, Out]) begin() {
	next := &batch[In, Out]{done: make(chan struct{})}
	b.open, next.timer = next, time.AfterFunc(b.maxWait, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.open == next {
			b.send()
		}
	})
}

// send starts the call of the open batch. The caller holds the lock.
func (b *batcher[In, Out]) send() {
	own := b.open
	own.timer.Stop()
	b.open = nil
	b.calling++
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), b.timeout)
		defer cancel()
		own.results, own.err = b.call(ctx, own.items)
		close(own.done)
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.calling--; b.calling == 0 && b.open != nil {
			b.send()
		}
	}()
}
