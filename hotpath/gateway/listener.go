package gateway

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"registrar/internal/enrollment"
)

// Listener keeps an HTTP server within its process's descriptors. It leaves some for the stores, and streams
// leave some for enrolling. At the cap, the connections that have been idle longest make way, and if none is idle
// a new one is refused at once.
type Listener struct {
	net.Listener
	most, mostStreams int

	mutex    sync.Mutex
	conns    map[*conn]struct{}
	streams  int
	searched time.Time
	refusing chan struct{}
}

// Cap wraps a listener whose connections take so many descriptors each. The server must use Note and Context.
func Cap(listener net.Listener, descriptorsEach int) (*Listener, error) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return nil, fmt.Errorf("reading the limit on open files: %w", err)
	}
	descriptors := int(min(limit.Cur, 1<<30))
	return capAt(listener, (descriptors-min(descriptors/3, forStores))/descriptorsEach), nil
}

const (
	forStores    = 512
	forEnrolling = 1024
	mostRefusing = 64
	// idleEnough spares a connection that is between two requests, or has yet to send its first.
	idleEnough = 500 * time.Millisecond
)

func capAt(listener net.Listener, most int) *Listener {
	return &Listener{
		Listener: listener, most: most, mostStreams: most - min(most/4, forEnrolling),
		conns: map[*conn]struct{}{}, refusing: make(chan struct{}, mostRefusing),
	}
}

type conn struct {
	*net.TCPConn
	listener *Listener
	// idleSince is in Unix nanoseconds, or 0 during a request.
	idleSince atomic.Int64
	stream    bool
}

// Accept implements net.Listener.
func (l *Listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		tcp, ok := accepted.(*net.TCPConn)
		if !ok {
			return accepted, err
		}
		c := &conn{TCPConn: tcp, listener: l}
		if l.add(c) || (l.closeIdle() && l.add(c)) {
			return c, nil
		}
		l.refuse(tcp)
	}
}

func (l *Listener) add(c *conn) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.conns) >= l.most {
		return false
	}
	l.conns[c] = struct{}{}
	return true
}

func (c *conn) Close() error {
	l := c.listener
	l.mutex.Lock()
	delete(l.conns, c)
	if c.stream {
		c.stream = false
		l.streams--
	}
	l.mutex.Unlock()
	return c.TCPConn.Close()
}

// closeIdle closes many at a time, since it has to look at all. For the same reason it looks only so often in vain.
func (l *Listener) closeIdle() bool {
	type idler struct {
		*conn
		since int64
	}
	var idle []idler
	l.mutex.Lock()
	if now := time.Now(); now.Sub(l.searched) > idleEnough/5 {
		for c := range l.conns {
			if since := c.idleSince.Load(); since != 0 && since < now.Add(-idleEnough).UnixNano() {
				idle = append(idle, idler{c, since})
			}
		}
		if len(idle) == 0 {
			l.searched = now
		}
	}
	l.mutex.Unlock()
	slices.SortFunc(idle, func(a, b idler) int { return cmp.Compare(a.since, b.since) })
	for _, c := range idle[:min(len(idle), l.most/32+1)] {
		_ = c.Close()
	}
	return len(idle) > 0
}

const refusalBody = `{"error":"The server has too many connections; try again shortly","code":"` + string(enrollment.Unavailable) + `","retryAfter":1}`

var refusal = fmt.Appendf(nil,
	"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\nRetry-After: 1\r\nContent-Length: %d\r\n\r\n%s",
	len(refusalBody), refusalBody)

// refuse waits a moment for the request. A client discards an answer that comes before it, and closing with it
// unread would reset the connection.
func (l *Listener) refuse(c net.Conn) {
	select {
	case l.refusing <- struct{}{}:
	default:
		_ = c.Close()
		return
	}
	go func() {
		_ = c.SetDeadline(time.Now().Add(idleEnough / 2))
		if _, err := c.Read(make([]byte, 8<<10)); err == nil {
			_, _ = c.Write(refusal)
		}
		_ = c.Close()
		<-l.refusing
	}()
}

// Note is the server's ConnState.
func (*Listener) Note(accepted net.Conn, state http.ConnState) {
	c, ok := accepted.(*conn)
	if ok && (state == http.StateNew || state == http.StateIdle) {
		c.idleSince.Store(time.Now().UnixNano())
	} else if ok {
		c.idleSince.Store(0)
	}
}

type connKey struct{}

// Context is the server's ConnContext.
func (*Listener) Context(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, c)
}

// CapStreams refuses the streams that would leave no room for other requests.
func (l *Listener) CapStreams(next http.Handler, fail func(http.ResponseWriter, *http.Request, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/notifications/stream") {
			w.Header().Set("Connection", "close") // It counts as a stream until it closes.
			if c, ok := r.Context().Value(connKey{}).(*conn); ok && !l.addStream(c) {
				refusal := enrollment.Refuse(enrollment.Unavailable, "The server has too many streams open; try again later")
				refusal.RetryAfterSeconds = 30
				fail(w, r, refusal)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func (l *Listener) addStream(c *conn) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, open := l.conns[c]; !open || l.streams >= l.mostStreams {
		return false
	}
	c.stream = true
	l.streams++
	return true
}
