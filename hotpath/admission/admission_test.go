package admission

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"registrar/hotpath/ledger"
)

// Nothing serves the queue here, as when the ledger hangs.
func TestAFullQueueRefusesAndEveryWaitEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := New(nil, nil, nil)
		var waiting sync.WaitGroup
		for range MaxInFlight {
			assert.NoError(t, a.Room())
			waiting.Go(func() {
				err := a.Admit(ledger.Request{}).Err
				assert.Same(t, errOutcomeOpen, err)
			})
			synctest.Wait()
		}

		assert.Same(t, ErrOverloaded, a.Room())
		err := a.Admit(ledger.Request{}).Err
		assert.Same(t, ErrOverloaded, err)

		waiting.Wait()
		assert.NoError(t, a.Room())
	})
}

func TestTheQueueIsShortWhileAnOverloadLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := New(nil, nil, &Lease{})
		for range shortQueue + 1 {
			a.enqueue(&ticket{arrived: time.Now(), answer: make(chan Answer, 1)})
		}
		assert.NoError(t, a.Room(), "a burst may queue")

		time.Sleep(2 * longWait)
		a.serve(t.Context(), []*ticket{<-a.queue})
		for range 3 {
			assert.Same(t, ErrOverloaded, a.Room())
			time.Sleep(overloadLasts / 2)
		}
		last := <-a.queue
		assert.NoError(t, a.Room(), "the short queue has a place")

		a.queue <- last
		time.Sleep(overloadLasts)
		assert.NoError(t, a.Room(), "the next burst may queue")
	})
}
