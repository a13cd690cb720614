package admission

import (
	"sync"
	"testing"
	"testing/synctest"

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
