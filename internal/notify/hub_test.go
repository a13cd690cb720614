package notify

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStoppingEndsTheWaitForATurnToRead(t *testing.T) {
	hub := NewHub(nil)
	for range mostReads {
		hub.reads <- struct{}{}
	}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	hub.Run(ctx)
	_, err := hub.Open(t.Context(), "S1", 0)
	assert.ErrorIs(t, err, errStopped)
}
