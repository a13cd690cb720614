package faults

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// fault breaks something, and mends it before it returns.
type fault struct {
	name   string
	inject func(*blow)
	// outage is how long a store stays down in the long form.
	outage time.Duration
}

// strike is a fault's place in a schedule.
type strike struct {
	fault
	after, lasts time.Duration
}

func (s strike) String() string { return fmt.Sprintf("%s at %s", s.name, s.after) }

// blow is a strike under way.
type blow struct {
	*round
	strike
	alone bool
}

// hits waits for proof that the fault is where it was aimed. A fault that runs alone has to get there.
// Among others it may not, as when it waits for a request and they have stopped admission.
func (b *blow) hits(what string, proof func() error) bool {
	b.t.Helper()
	defer b.mark("waited for: " + what)
	defer b.noteSlow(what, time.Now())
	if b.alone {
		require.NoError(b.t, poll(stack.Timeout, proof), "the fault missed: %s", what)
		return true
	}
	err := poll(15*time.Second, proof)
	if err != nil {
		b.t.Logf("%s missed: %s: %v", b.name, what, err)
	}
	return err == nil
}

// catch waits for a trap, and returns the one of the nodes whose message it holds, or nil.
func (b *blow) catch(trap *stack.Trap, nodes []*node) *node {
	b.t.Helper()
	if !b.hits("a message to hold", func() error { return unless(nil, trap.Caught() != nil, "none came") }) {
		return nil
	}
	return nodes[slices.IndexFunc(nodes, func(n *node) bool { return n.proxy == trap.Caught().Proxy })]
}

func trapAt(nodes []*node, direction stack.Direction, matches func(stack.Catch) bool) *stack.Trap {
	var proxies []*stack.Proxy
	for _, n := range nodes {
		proxies = append(proxies, n.proxy)
	}
	return stack.SetTrap(direction, matches, proxies...)
}

func trapRequest(nodes []*node, matches func(request []byte) bool) *stack.Trap {
	return trapAt(nodes, stack.Requests, func(c stack.Catch) bool { return matches(c.Message) })
}

// catchDecision holds the ledger's reply to an API, when it has made a change to a status. It returns that API, or nil.
func (b *blow) catchDecision(status string) (*stack.Trap, *node) {
	b.t.Helper()
	// Another fault's trap would take this one's place, and leave it to wait in vain.
	b.trapping.Lock()
	defer b.trapping.Unlock()
	trap := trapAt(b.apis[:], stack.Replies, func(c stack.Catch) bool { return decided(c, status) != "" })
	b.t.Cleanup(trap.Lose)
	return trap, b.catch(trap, b.apis[:])
}

// rebuilt returns a check that passes once the ledger is open in a later epoch than now.
func (b *blow) rebuilt() func() error {
	var before int64
	b.must("read the fence", func() (err error) {
		before, err = b.fence(b.ctx)
		return err
	})
	return func() error {
		epoch, err := b.epoch(b.ctx)
		return unless(err, epoch > before, "still in epoch %d", epoch)
	}
}

// caughtUp returns a check that passes once Postgres has all that the log held at its first call.
func (b *blow) caughtUp() func() error {
	var passed func() error
	return func() error {
		if passed == nil {
			found, err := logEnd(b.ctx, b.Stack)
			if err != nil {
				return errors.Join(errors.New("no end of the log"), err)
			}
			passed = found
		}
		return passed()
	}
}
