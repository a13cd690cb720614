package gateway

import (
	"context"
	"slices"
	"sync"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
)

const (
	ledgerTimeout = 700 * time.Millisecond
	// maxVisits keeps one Lua call to about a millisecond.
	maxVisits = 256
)

// turnstile lets the visits that arrive during one Lua call share the next. A call costs Redis many
// times what one more visit in it does.
type turnstile struct {
	mu      sync.Mutex
	waiting []*visitor
	turning bool
}

type visitor struct {
	ledger.Visit
	gone    <-chan struct{}
	cleared chan ledger.Clearance
}

func (t *turnstile) pass(ctx context.Context, l *ledger.Ledger, visit ledger.Visit) (enrollment.Actor, error) {
	ctx, cancel := context.WithTimeout(ctx, ledgerTimeout)
	defer cancel()
	v := &visitor{visit, ctx.Done(), make(chan ledger.Clearance, 1)}
	t.mu.Lock()
	t.waiting = append(t.waiting, v)
	if !t.turning {
		t.turning = true
		go t.turn(context.WithoutCancel(ctx), l)
	}
	t.mu.Unlock()
	select {
	case clearance := <-v.cleared:
		return clearance.Actor, clearance.Err
	case <-ctx.Done():
		return enrollment.Actor{}, ctx.Err()
	}
}

// turn makes calls until nobody waits.
func (t *turnstile) turn(ctx context.Context, l *ledger.Ledger) {
	for batch := t.next(); len(batch) > 0; batch = t.next() {
		visits := make([]ledger.Visit, len(batch))
		for i, v := range batch {
			visits[i] = v.Visit
		}
		call, cancel := context.WithTimeout(ctx, ledgerTimeout)
		clearances, err := l.Gate(call, visits...)
		cancel()
		for i, v := range batch {
			if err != nil {
				v.cleared <- ledger.Clearance{Err: err}
			} else {
				v.cleared <- clearances[i]
			}
		}
	}
}

func (t *turnstile) next() []*visitor {
	t.mu.Lock()
	defer t.mu.Unlock()
	// Or the queue would grow for as long as Redis hangs.
	t.waiting = slices.DeleteFunc(t.waiting, (*visitor).gaveUp)
	size := min(len(t.waiting), maxVisits)
	batch := t.waiting[:size:size]
	t.waiting, t.turning = t.waiting[size:], size > 0
	return batch
}

func (v *visitor) gaveUp() bool {
	select {
	case <-v.gone:
		return true
	default:
		return false
	}
}
