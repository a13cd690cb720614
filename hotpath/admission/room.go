package admission

import "time"

const (
	// MaxInFlight is a fraction of a second's work. Beyond it, a quick 503 serves better than a queue.
	MaxInFlight = 4096

	// A long queue absorbs a burst, but under a load that lasts it only adds waiting. So once a request has queued
	// for longWait, and until none was refused for overloadLasts, the queue holds just enough to keep the batches full.
	longWait      = 100 * time.Millisecond
	overloadLasts = time.Second
	shortQueue    = 512
)

// Room returns the refusal that a request should get now for want of room, or nil. Asking before a body is
// parsed leaves more of an overloaded machine to the requests that get in.
func (a *Admitter) Room() error {
	overloaded := func() bool { return time.Since(a.created) < time.Duration(a.overloadEnds.Load()) }
	if a.inFlight.Load() >= MaxInFlight || (len(a.queue) >= shortQueue && overloaded()) {
		a.noteOverload()
		return ErrOverloaded
	}
	return nil
}

func (a *Admitter) noteOverload() { a.overloadEnds.Store(int64(time.Since(a.created) + overloadLasts)) }
