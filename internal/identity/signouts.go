package identity

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"registrar/internal/enrollment"
)

// SignOutStore carries sign-outs from one gateway to the others, and across restarts.
type SignOutStore interface {
	RecordSignOuts(ctx context.Context, sessions []enrollment.Session) error
	// SignOuts returns the sessions recorded since a time of the store's clock, and when the last of them was.
	SignOuts(ctx context.Context, since time.Time) (sessions []enrollment.Session, last time.Time, err error)
}

const (
	// signOutsPoll is how soon a gateway hears of another's sign-out.
	signOutsPoll = 250 * time.Millisecond
	// signOutsOverlap is read again at each poll, since writes don't commit in the order of their times.
	signOutsOverlap = 5 * time.Second
	// signOutsAudit is how soon a store that was emptied or restored gets back what it lost.
	signOutsAudit   = time.Minute
	signOutsTimeout = 2 * time.Second
)

// signOuts holds every unexpired session that was signed out of, so that no request waits for a store.
// One store that answers is enough to spread a sign-out, and the others catch up when they are back.
type signOuts struct {
	feeds []*signOutFeed
	mutex sync.RWMutex
	ended map[sessionKey]bool
}

type sessionKey struct {
	userID  string
	expires int64
}

func keyOf(s enrollment.Session) sessionKey { return sessionKey{s.UserID, s.Expires.UnixMicro()} }

// signOutFeed is a gateway's place in one store.
type signOutFeed struct {
	name          string
	store         SignOutStore
	last, audited time.Time
	// failed means that the store and the gateway may each know what the other does not.
	failed atomic.Bool
}

// loadSignOuts goes on without a store that does not answer, as a gateway must start during an outage.
func loadSignOuts(ctx context.Context, stores map[string]SignOutStore) *signOuts {
	s := &signOuts{ended: map[sessionKey]bool{}}
	for name, store := range stores {
		s.feeds = append(s.feeds, &signOutFeed{name: name, store: store})
	}
	s.eachFeed(func(f *signOutFeed) { s.poll(ctx, f) })
	return s
}

func (s *signOuts) eachFeed(work func(*signOutFeed)) {
	var group sync.WaitGroup
	for _, f := range s.feeds {
		group.Go(func() { work(f) })
	}
	group.Wait()
}

func (s *signOuts) has(session enrollment.Session) bool {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.ended[keyOf(session)]
}

func (s *signOuts) add(sessions ...enrollment.Session) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, session := range sessions {
		s.ended[keyOf(session)] = true
	}
}

// end revokes a session, and returns once the other gateways have had time to hear of it.
func (s *signOuts) end(ctx context.Context, session enrollment.Session) {
	s.add(session)
	s.eachFeed(func(f *signOutFeed) {
		// The browser may leave without waiting for the answer.
		writing, cancel := context.WithTimeout(context.WithoutCancel(ctx), signOutsTimeout)
		defer cancel()
		if err := f.store.RecordSignOuts(writing, []enrollment.Session{session}); err != nil {
			f.failed.Store(true)
			slog.WarnContext(ctx, "left a sign-out to be recorded later", "store", f.name, "error", err)
		}
	})
	time.Sleep(2 * signOutsPoll)
}

func (s *signOuts) follow(ctx context.Context) {
	s.eachFeed(func(f *signOutFeed) { every(ctx, signOutsPoll, func() { s.poll(ctx, f) }) })
}

func (s *signOuts) poll(ctx context.Context, f *signOutFeed) {
	wasFailing := f.failed.Swap(false)
	if err := s.read(ctx, f, wasFailing || time.Since(f.audited) > signOutsAudit); err != nil {
		f.failed.Store(true)
		if !wasFailing && ctx.Err() == nil {
			slog.WarnContext(ctx, "can't read sign-outs; the known ones stay in force", "store", f.name, "error", err)
		}
	}
}

// read takes a store's news. An audit takes all that it has, and gives it what it lacks.
func (s *signOuts) read(ctx context.Context, f *signOutFeed, audit bool) error {
	ctx, cancel := context.WithTimeout(ctx, signOutsTimeout)
	defer cancel()
	var since time.Time
	if !audit {
		since = f.last.Add(-signOutsOverlap)
	}
	stored, last, err := f.store.SignOuts(ctx, since)
	if err != nil {
		return err
	}
	s.add(stored...)
	if audit || last.After(f.last) {
		f.last = last
	}
	if !audit {
		return nil
	}
	f.audited = time.Now()
	if missing := s.pruneAndCompare(stored); len(missing) > 0 {
		return f.store.RecordSignOuts(ctx, missing)
	}
	return nil
}

// pruneAndCompare forgets the sessions that have expired, and returns those of the rest that are not stored.
func (s *signOuts) pruneAndCompare(stored []enrollment.Session) (missing []enrollment.Session) {
	now := time.Now().UnixMicro()
	s.mutex.Lock()
	maps.DeleteFunc(s.ended, func(key sessionKey, _ bool) bool { return key.expires < now })
	known := maps.Clone(s.ended)
	s.mutex.Unlock()
	for _, session := range stored {
		delete(known, keyOf(session))
	}
	for key := range known {
		missing = append(missing, enrollment.Session{UserID: key.userID, Expires: time.UnixMicro(key.expires)})
	}
	return missing
}
