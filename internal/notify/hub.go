package notify

import (
	"context"
	"slices"
	"sync"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

const (
	tailEvery   = 250 * time.Millisecond
	tailPage    = 5000
	readTimeout = 3 * time.Second
	// mostReads keeps streams that all open at once, as after a restart, from taking the whole pool.
	mostReads      = 4
	streamsPerUser = 20
	streamPage     = 200
)

// Hub gives a process's streams their users' news. It follows the table, with one query for all streams and none
// while there are none, so no consumer pushes and no push can be lost. Only a stream that is behind reads for itself.
type Hub struct {
	store *postgres.Store
	reads chan struct{}
	// stopping ends the streams. It is a channel for those that wait to read, which a hung Postgres would hold for minutes.
	stopping chan struct{}

	mutex   sync.Mutex
	streams map[string][]*Stream
	// last is the id that the hub has followed the table to.
	last int64
	open sync.WaitGroup
}

// NewHub returns a hub that is yet to run.
func NewHub(store *postgres.Store) *Hub {
	return &Hub{store: store, reads: make(chan struct{}, mostReads), stopping: make(chan struct{}), streams: map[string][]*Stream{}}
}

// Run follows the table until ctx ends, and then ends the streams.
func (h *Hub) Run(ctx context.Context) {
	for ticks := time.Tick(tailEvery); ; {
		select {
		case <-ticks:
			for more := true; more; {
				more = h.tail(ctx)
			}
		case <-ctx.Done():
			h.stop()
			return
		}
	}
}

// tail hands out a page of notifications, and reports whether there may be more. A failure is left to the next tick.
func (h *Hub) tail(ctx context.Context) (more bool) {
	h.mutex.Lock()
	last, idle := h.last, len(h.streams) == 0
	h.mutex.Unlock()
	if idle {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	next, err := h.store.NotifiedAfter(ctx, last, tailPage)

	h.mutex.Lock()
	defer h.mutex.Unlock()
	if err != nil || h.last != last {
		return false
	}
	for _, n := range next {
		for _, stream := range h.streams[n.UserID] {
			stream.hand(n.Notification)
		}
		h.last = n.ID
	}
	return len(next) == tailPage
}

func (h *Hub) stopped() bool {
	select {
	case <-h.stopping:
		return true
	default:
		return false
	}
}

func (h *Hub) stop() {
	close(h.stopping)
	h.mutex.Lock()
	for _, streams := range h.streams {
		for _, stream := range streams {
			stream.wake()
		}
	}
	h.mutex.Unlock()
	h.open.Wait()
}

// read runs one of the few queries that streams may have going. The wait for its turn is not timed.
func (h *Hub) read(ctx context.Context, query func(context.Context) error) error {
	select {
	case h.reads <- struct{}{}:
		defer func() { <-h.reads }()
	case <-h.stopping:
		return errStopped
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	return query(ctx)
}

var errStopped = enrollment.Retry("The process is stopping")

// Stream is one user's notifications, in order. It is for one goroutine.
type Stream struct {
	hub    *Hub
	userID string
	after  int64

	// The hub's mutex guards these.
	wake   func()
	handed []postgres.Notification
	behind bool
}

// Open starts a stream after a notification, or from now if that id is past the newest.
func (h *Hub) Open(ctx context.Context, userID string, after int64) (*Stream, error) {
	var newest int64
	if err := h.read(ctx, func(ctx context.Context) (err error) {
		newest, err = h.store.NewestNotification(ctx)
		return err
	}); err != nil {
		return nil, err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.stopped() {
		return nil, errStopped
	}
	if len(h.streams[userID]) >= streamsPerUser {
		refusal := enrollment.Refuse(enrollment.RateLimited, "A user may have at most %d streams open", streamsPerUser)
		refusal.RetryAfterSeconds = 30
		return nil, refusal
	}
	// Going back is safe, and needed if Postgres has lost its latest ids in a failover.
	if len(h.streams) == 0 || newest < h.last {
		h.last = newest
	}
	s := &Stream{hub: h, userID: userID, after: min(after, newest), wake: func() {}}
	s.behind = s.after < h.last
	h.streams[userID] = append(h.streams[userID], s)
	h.open.Add(1)
	return s, nil
}

// OnNews sets what is called when there may be news since Next last returned none. It must not block.
func (s *Stream) OnNews(wake func()) {
	s.hub.mutex.Lock()
	defer s.hub.mutex.Unlock()
	s.wake = wake
}

func (s *Stream) hand(n postgres.Notification) {
	if s.behind = s.behind || len(s.handed) == streamPage; s.behind {
		s.handed = nil
	} else {
		s.handed = append(s.handed, n)
	}
	s.wake()
}

// Close ends the stream.
func (s *Stream) Close() {
	h := s.hub
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.streams[s.userID] = slices.DeleteFunc(h.streams[s.userID], func(other *Stream) bool { return other == s })
	if len(h.streams[s.userID]) == 0 {
		delete(h.streams, s.userID)
	}
	h.open.Done()
}

// Position is the id that the stream has come to.
func (s *Stream) Position() int64 { return s.after }

// Next returns notifications that the stream has not yet had, without waiting for any. An error ends the stream.
func (s *Stream) Next(ctx context.Context) (next []postgres.Notification, err error) {
	h := s.hub
	h.mutex.Lock()
	next, behind := s.handed, s.behind
	s.handed, s.behind = nil, false
	h.mutex.Unlock()
	if h.stopped() {
		return nil, errStopped
	}
	if behind {
		next, err = s.catchUp(ctx)
	}
	next = slices.DeleteFunc(next, func(n postgres.Notification) bool { return n.ID <= s.after })
	if len(next) > 0 {
		s.after = next[len(next)-1].ID
	}
	return next, err
}

func (s *Stream) catchUp(ctx context.Context) (next []postgres.Notification, err error) {
	err = s.hub.read(ctx, func(ctx context.Context) error {
		next, err = s.hub.store.NotificationsAfter(ctx, s.userID, s.after, streamPage)
		return err
	})
	if len(next) == streamPage {
		s.hub.mutex.Lock()
		defer s.hub.mutex.Unlock()
		s.behind = true
	}
	return next, err
}
