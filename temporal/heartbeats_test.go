package temporal

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/worker"
)

func TestOnlyAFailedHeartbeatLeavesAnActivityRunning(t *testing.T) {
	for cause, runsOn := range map[error]bool{
		serviceerror.NewUnavailable("down"):      true,
		serviceerror.NewDeadlineExceeded("slow"): true,
		serviceerror.NewNotFound("given up"):     false,
		worker.ErrWorkerShutdown:                 false,
	} {
		synctest.Test(t, func(t *testing.T) {
			timed, stop := context.WithTimeout(t.Context(), time.Minute)
			defer stop()
			given, cancel := context.WithCancelCause(timed)
			ctx, stop := outlastingSlowHeartbeats(given)
			defer stop()

			cancel(cause)
			synctest.Wait()
			assert.Equal(t, runsOn, ctx.Err() == nil, cause)
			<-ctx.Done() // Its deadline still holds.
		})
	}
}
