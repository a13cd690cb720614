package temporal

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"google.golang.org/grpc/codes"

	"registrar/workflows"
)

const heartbeatEvery = 1500 * time.Millisecond

// heartbeats has every activity tell Temporal that its worker lives. The activities' own timeouts deal
// with a store that hangs.
type heartbeats struct {
	interceptor.WorkerInterceptorBase
}

func (*heartbeats) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &heartbeating{interceptor.ActivityInboundInterceptorBase{Next: next}}
}

type heartbeating struct {
	interceptor.ActivityInboundInterceptorBase
}

func (h *heartbeating) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	ctx, stop := outlastingSlowHeartbeats(ctx)
	defer stop()
	every := heartbeatEvery
	if activity.GetInfo(ctx).HeartbeatTimeout == workflows.QuietTimeout {
		every = workflows.QuietTimeout - 4*heartbeatEvery
	}
	go func() {
		for ticks := time.Tick(every); ; {
			select {
			case <-ticks:
				activity.RecordHeartbeat(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return h.Next.ExecuteActivity(ctx, in)
}

// outlastingSlowHeartbeats returns a context that ends as ctx does, but for one cause. The SDK cancels an
// activity when a single heartbeat fails or is slow, long before the server would give it up, and on a
// busy machine that would restart a rebuild again and again. Every activity is safe to run twice at once.
func outlastingSlowHeartbeats(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline() // Temporal insists on one.
	outlasting, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline)
	context.AfterFunc(ctx, func() {
		cause := context.Cause(ctx)
		code := serviceerror.ToStatus(cause).Code()
		if !errors.Is(cause, context.DeadlineExceeded) && code != codes.DeadlineExceeded && code != codes.Unavailable && code != codes.ResourceExhausted {
			cancel()
		}
	})
	return outlasting, cancel
}
