package stack

import (
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Proxy stands between a process and a store, on loopback, so that a test can stop the process at a
// chosen message.
type Proxy struct {
	listener net.Listener
	trap     atomic.Pointer[Trap]

	mu     sync.Mutex
	target string
	conns  []net.Conn
}

// NewProxy forwards to a server of the test's own, until the test ends.
func NewProxy(tb testing.TB, target string) *Proxy {
	tb.Helper()
	listener, err := new(net.ListenConfig).Listen(tb.Context(), "tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	p := &Proxy{listener: listener, target: target}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.mu.Lock()
			if server, err := new(net.Dialer).DialContext(tb.Context(), "tcp", p.target); err == nil {
				p.conns = append(p.conns, client, server)
				c := &connection{proxy: p}
				go c.forward(client, server, Requests)
				go c.forward(server, client, Replies)
			} else {
				_ = client.Close()
			}
			p.mu.Unlock()
		}
	}()
	tb.Cleanup(func() {
		_ = listener.Close()
		p.Retarget("")
	})
	return p
}

// Addr is where the process connects.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// Retarget cuts every connection, and sends new ones to another server.
func (p *Proxy) Retarget(target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		_ = conn.Close()
	}
	p.target, p.conns = target, nil
}

// connection is that of a client that awaits each reply before it sends again.
type connection struct {
	proxy   *Proxy
	request atomic.Pointer[[]byte]
}

func (c *connection) forward(from, to net.Conn, direction Direction) {
	// A request that is held can still arrive after its sender is gone, and a trap can still see the reply.
	defer func() {
		if server, ok := to.(*net.TCPConn); ok && direction == Requests {
			_ = server.CloseWrite()
		} else {
			_, _ = from.Close(), to.Close()
		}
	}()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil || !c.lets(direction, buffer[:n]) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (c *connection) lets(direction Direction, message []byte) bool {
	if direction == Requests {
		c.request.Store(new(slices.Clone(message)))
	}
	request := c.request.Load()
	return request == nil || c.proxy.trap.Load().lets(direction, Catch{c.proxy, *request, message})
}

// Direction is one half of a connection.
type Direction bool

// The directions.
const (
	Requests Direction = true
	Replies  Direction = false
)

// Trap holds back one message. All other connections go on.
type Trap struct {
	direction Direction
	matches   func(Catch) bool
	caught    atomic.Pointer[Catch]
	greedy    atomic.Bool
	once      sync.Once
	ended     chan struct{}
	deliver   bool
}

// Catch is what a trap holds.
type Catch struct {
	Proxy *Proxy
	// Request is the message itself, or the one that it replies to.
	Request, Message []byte
}

// SetTrap holds the first message that matches on any of the proxies, until Deliver or Lose. It takes
// the place of their earlier traps, which keep what they hold.
func SetTrap(direction Direction, matches func(Catch) bool, proxies ...*Proxy) *Trap {
	t := &Trap{direction: direction, matches: matches, ended: make(chan struct{})}
	for _, p := range proxies {
		p.trap.Store(t)
	}
	return t
}

// HoldAll makes later messages that match wait too, and go on when the first is delivered or lost.
func (t *Trap) HoldAll() { t.greedy.Store(true) }

// Caught is nil until the trap holds a message.
func (t *Trap) Caught() *Catch { return t.caught.Load() }

// Deliver sends the message on. Only the first call of Deliver or Lose counts.
func (t *Trap) Deliver() { t.end(true) }

// Lose drops the message, and cuts its connection.
func (t *Trap) Lose() { t.end(false) }

func (t *Trap) end(deliver bool) {
	t.once.Do(func() {
		t.caught.CompareAndSwap(nil, &Catch{})
		t.deliver = deliver
		close(t.ended)
	})
}

func (t *Trap) lets(direction Direction, c Catch) bool {
	if t == nil || (t.Caught() != nil && !t.greedy.Load()) || direction != t.direction || !t.matches(c) {
		return true
	}
	if !t.caught.CompareAndSwap(nil, &Catch{c.Proxy, c.Request, slices.Clone(c.Message)}) {
		if t.greedy.Load() {
			<-t.ended
		}
		return true
	}
	<-t.ended
	return t.deliver
}
