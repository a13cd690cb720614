package activities

import (
	"context"
	"time"
)

const rushPending = 500

// rushing reports whether so many changes are on their way to Postgres that admission needs the machine.
func (s Stores) rushing(ctx context.Context) bool { return s.pendingOver(ctx, rushPending) }

func (s Stores) pendingOver(ctx context.Context, limit int) bool {
	if s.Ledger == nil { // A consumer in a process of its own has no Redis.
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	status, err := s.Ledger.Status(ctx)
	if err != nil || status.Pending <= limit {
		return false
	}
	// A parked change stays pending for as long as nobody deals with it.
	_, parked, err := s.Postgres.CountDeadLetters(ctx)
	return err != nil || status.Pending-int(parked) > limit
}

// pacer returns a function to call between the steps of a long walk. While a rush is on, it sleeps
// many times as long as the step took, so that the walk takes little from admission.
func (s Stores) pacer(ctx context.Context) func() {
	const idlePerBusy, longest = 15, 2 * time.Second
	began := time.Now()
	return func() {
		if s.rushing(ctx) {
			_ = sleep(ctx, min(idlePerBusy*time.Since(began), longest))
		}
		began = time.Now()
	}
}
