package search

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/maruel/natural"
	"golang.org/x/sync/singleflight"

	"registrar/internal/postgres"
)

const (
	// loadTimeout is longer than a request's, so that a load which one request gave up on serves the next.
	loadTimeout = time.Minute
	// indexLife gives back the memory of an index that nobody uses, and bounds how long one outlives a restored backup.
	indexLife = 15 * time.Minute
)

// index is a table's listings in memory, in the order of their ids. It loads when it is first asked.
type index struct {
	store    *postgres.Store
	listings postgres.Listings
	loads    singleflight.Group

	mutex   sync.RWMutex
	entries []entry
	// pairs has those of each entry again, side by side, since every search reads them all.
	pairs   []pairs
	loaded  time.Time
	version postgres.ListingVersion
	// next is above the number of every listing that was read.
	next   int64
	expiry *time.Timer
	// full has the ids of the courses with no free seat, as last read.
	full map[string]bool
	// kinds has each that an entry has.
	kinds map[string]bool
	// offerings groups the entries of each term, when it is first called after a load.
	offerings func() map[string][]offering
	// What is remembered is forgotten whenever an entry changes, but for the matches when it only fills.
	remembered        *lru.Cache[filter, found]
	rememberedMatches *lru.Cache[OfferingFilter, []match]

	// checking is a turn to read the version, and guards the last reading.
	checking  chan struct{}
	checked   postgres.ListingVersion
	checkedAt time.Time
}

func newIndex(store *postgres.Store, listings postgres.Listings) *index {
	remembered, _ := lru.New[filter, found](mostRemembered) // It fails only for a size below one.
	matches, _ := lru.New[OfferingFilter, []match](mostRememberedMatches)
	return &index{store: store, listings: listings, remembered: remembered, rememberedMatches: matches, checking: make(chan struct{}, 1)}
}

// check reads the table's version. Callers share a reading that began after they came.
func (x *index) check(ctx context.Context) (postgres.ListingVersion, error) {
	came := time.Now()
	select {
	case x.checking <- struct{}{}:
		defer func() { <-x.checking }()
	case <-ctx.Done():
		return postgres.ListingVersion{}, ctx.Err()
	}
	if began := time.Now(); !x.checkedAt.After(came) {
		version, err := x.listings.Version(ctx, x.store.Reader)
		if err != nil {
			return version, err
		}
		x.checked, x.checkedAt = version, began
	}
	return x.checked, nil
}

// catchUp makes the index hold every edit that was answered before the call, and returns its version.
func (x *index) catchUp(ctx context.Context) (postgres.ListingVersion, error) {
	for {
		version, err := x.check(ctx)
		if err != nil || x.use(version) {
			return version, err
		}
		// A load that had begun already may be too old, so only one's own ends the loop.
		own := make(chan struct{}, 1)
		select {
		case result := <-x.loads.DoChan("", func() (any, error) {
			own <- struct{}{}
			return nil, x.load(context.WithoutCancel(ctx))
		}):
			if result.Err != nil || len(own) > 0 {
				return version, result.Err
			}
		case <-ctx.Done():
			return version, ctx.Err()
		}
	}
}

func (x *index) use(version postgres.ListingVersion) bool {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	return x.version == version && time.Since(x.loaded) < indexLife
}

// load reads what has changed, or everything if that can't be told.
func (x *index) load(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	x.mutex.RLock()
	had, next, young := x.version, x.next, time.Since(x.loaded) < indexLife
	x.mutex.RUnlock()

	version, err := x.listings.Version(ctx, x.store.Reader)
	if err != nil {
		return err
	}
	if !young || version.Version < had.Version || version.Deleted != had.Deleted {
		next = 0
	}
	whole := next == 0
	listings, err := x.listings.Since(ctx, x.store.Reader, next)
	if err != nil {
		return err
	}
	changed := make([]entry, len(listings))
	for i, listing := range listings {
		changed[i], next = entryOf(listing), max(next, listing.Listed+1)
	}
	slices.SortFunc(changed, byID)
	pack(changed)

	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.mark(changed)
	x.forget()
	if x.version, x.next = version, next; whole {
		x.replace(changed)
	} else {
		x.merge(changed)
	}
	x.gather()
	return nil
}

func (x *index) forget() {
	x.remembered.Purge()
	x.rememberedMatches.Purge()
}

// gather renews what is derived from the entries.
func (x *index) gather() {
	x.pairs, x.kinds = slices.Grow(x.pairs[:0], len(x.entries)), map[string]bool{}
	for i := range x.entries {
		x.pairs, x.kinds[x.entries[i].kind] = append(x.pairs, x.entries[i].pairs), true
	}
	x.offerings = sync.OnceValue(x.group)
}

func (x *index) has(kind string) bool {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	return x.kinds[kind]
}

// pack puts the texts side by side in the order in which a search reads them, or each would be a cache miss.
func pack(entries []entry) {
	size := 0
	for i := range entries {
		size += len(entries[i].text)
	}
	var packed strings.Builder
	packed.Grow(size)
	for i := range entries {
		packed.WriteString(entries[i].text)
		entries[i].text = packed.String()[packed.Len()-len(entries[i].text):]
	}
}

func (x *index) replace(entries []entry) {
	x.entries, x.loaded = entries, time.Now()
	if x.expiry != nil {
		x.expiry.Stop()
	}
	// By then no search can be using it, since each reloads an index that is past its life.
	x.expiry = time.AfterFunc(indexLife+2*loadTimeout, func() {
		x.mutex.Lock()
		defer x.mutex.Unlock()
		if time.Since(x.loaded) > indexLife {
			x.entries, x.pairs = nil, nil
			x.gather()
			x.forget()
		}
	})
}

func (x *index) merge(changed []entry) {
	had := len(x.entries)
	for _, e := range changed {
		if i, found := slices.BinarySearchFunc(x.entries[:had], e, byID); found {
			x.entries[i] = e
		} else {
			x.entries = append(x.entries, e)
		}
	}
	// From the back, so that each entry moves once.
	added := slices.Clone(x.entries[had:])
	for n, e := range slices.Backward(added) {
		at, _ := slices.BinarySearchFunc(x.entries[:had], e, byID)
		copy(x.entries[at+n+1:], x.entries[at:had])
		x.entries[at+n], had = e, at
	}
}

// setFull says which entries are full.
func (x *index) setFull(ids []string) {
	full := make(map[string]bool, len(ids))
	for _, id := range ids {
		full[id] = true
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if !maps.Equal(x.full, full) {
		x.full = full
		x.mark(x.entries)
		x.remembered.Purge()
	}
}

func (x *index) mark(entries []entry) {
	for i := range entries {
		entries[i].full = x.full[entries[i].id]
	}
}

func byID(a, b entry) int {
	return cmp.Or(natural.Compare(a.line(idWords), b.line(idWords)), strings.Compare(a.id, b.id))
}
