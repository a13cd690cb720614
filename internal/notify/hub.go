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
	readTimeout = 3 * time.Second
	// mostReads keeps a course's worth of streams, all woken at once, from taking the whole pool.
	mostReads      = 4
	streamsPerUser = 20
	streamPage     = 200
)

// Hub wakes a process's streams when their users have news. It follows the table, with one query for
// all streams and none while there are none, so no consumer pushes and no push can be lost.
type Hub struct {
	store   *postgres.Store
	reads   chan struct{}
	stopped chan struct{}

	mutex   sync.Mutex
	streams map[string][]*Stream
}

// NewHub returns a hub that is yet to run.
func NewHub(store *postgres.Store) *Hub {
	return &Hub{store: store, reads: make(chan struct{}, mostReads), stopped: make(chan struct{}), streams: map[string][]*Stream{}}
}

// Stopped is closed when the streams should end.
func (h *Hub) Stopped() <-chan struct{} { return h.stopped }

// Run follows the table until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	defer close(h.stopped)
	var last int64
	for following, ticks := false, time.Tick(tailEvery); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		h.mutex.Lock()
		idle := len(h.streams) == 0
		h.mutex.Unlock()
		following = !idle && h.tail(ctx, &last, following) == nil
	}
}

// tail wakes the users who were notified after last. If it has not been following, it wakes everyone.
func (h *Hub) tail(ctx context.Context, last *int64, following bool) (err error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var userIDs []string
	if following {
		userIDs, *last, err = h.store.NotifiedAfter(ctx, *last)
	} else {
		*last, err = h.store.NewestNotification(ctx)
	}
	if err != nil {
		return err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !following {
		for userID := range h.streams {
			userIDs = append(userIDs, userID)
		}
	}
	for _, userID := range userIDs {
		for _, stream := range h.streams[userID] {
			stream.wake()
		}
	}
	return nil
}

// Stream is one user's notifications, in order. It is for one goroutine.
type Stream struct {
	hub    *Hub
	userID string
	after  int64
	news   chan struct{}
}

// Open starts a stream after a notification, or from now if that id is past the newest.
func (h *Hub) Open(ctx context.Context, userID string, after int64) (*Stream, error) {
	newest, err := h.store.NewestNotification(ctx)
	if err != nil {
		return nil, err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if len(h.streams[userID]) >= streamsPerUser {
		refusal := enrollment.Refuse(enrollment.RateLimited, "A user may have at most %d streams open", streamsPerUser)
		refusal.RetryAfterSeconds = 30
		return nil, refusal
	}
	s := &Stream{hub: h, userID: userID, after: min(after, newest), news: make(chan struct{}, 1)}
	h.streams[userID] = append(h.streams[userID], s)
	s.wake()
	return s, nil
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
}

func (s *Stream) wake() {
	select {
	case s.news <- struct{}{}:
	default:
	}
}

// Position is the id that the stream has come to.
func (s *Stream) Position() int64 { return s.after }

// News receives when Next may have something.
func (s *Stream) News() <-chan struct{} { return s.news }

// Next returns notifications that the stream has not yet had, without waiting for any.
func (s *Stream) Next(ctx context.Context) ([]postgres.Notification, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	select {
	case s.hub.reads <- struct{}{}:
		defer func() { <-s.hub.reads }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	next, err := s.hub.store.NotificationsAfter(ctx, s.userID, s.after, streamPage)
	if len(next) > 0 {
		s.after = next[len(next)-1].ID
	}
	if len(next) == streamPage {
		s.wake()
	}
	return next, err
}
