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
		a := New(nil, nil, nil, ledger.Bucket{})
		var waiting sync.WaitGroup
		for range maxInFlight {
			assert.NoError(t, a.Room())
			waiting.Go(func() {
				_, err := a.Admit(&ledger.Request{})
				assert.Same(t, errOutcomeOpen, err)
			})
			synctest.Wait()
		}

		assert.Same(t, errOverloaded, a.Room())
		_, err := a.Admit(&ledger.Request{})
		assert.Same(t, errOverloaded, err)

		waiting.Wait()
		assert.NoError(t, a.Room())
	})
}
