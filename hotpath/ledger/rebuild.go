package ledger

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Close closes the ledger and returns the nonce with which it can be loaded and opened. Closing it
// again voids the nonce.
func (l *Ledger) Close(ctx context.Context) (nonce string, err error) {
	nonce = rand.Text()
	_, err = l.run(ctx, rebuildScript, "close", nonce, 0)
	return nonce, err
}

// Condemn closes the ledger if it is still open in an epoch, so that it gets rebuilt.
func (l *Ledger) Condemn(ctx context.Context, epoch int64) error {
	_, err := l.run(ctx, rebuildScript, "close", rand.Text(), epoch)
	return err
}

// Loader writes to a closed ledger. Each call fails once its nonce is void.
type Loader struct {
	ledger *Ledger
	nonce  string
}

// Loader returns the loader for the nonce that Close returned.
func (l *Ledger) Loader(nonce string) Loader { return Loader{l, nonce} }

// Wipe deletes the ledger's own keys, and leaves the buckets and whatever else shares the server.
func (w Loader) Wipe(ctx context.Context) error {
	for cursor := uint64(0); ; {
		keys, next, err := w.ledger.redis.Scan(ctx, cursor, prefix+"*", 4*chunkSize).Result()
		if err != nil {
			return wrap(err)
		}
		var doomed []any
		for _, key := range keys {
			if key != keyState && !strings.HasPrefix(key, keyBuckets) {
				doomed = append(doomed, key)
			}
		}
		if err := w.step(ctx, "wipe", 1, doomed); err != nil {
			return err
		}
		if cursor = next; cursor == 0 {
			return nil
		}
	}
}

// Entries loads catalog entries.
func (w Loader) Entries(ctx context.Context, kind Kind, entries []Entry) error {
	return w.ledger.putAll(ctx, kind, w.nonce, entries)
}

// Rows loads pairs that agree with their rows.
func (w Loader) Rows(ctx context.Context, rows []enrollment.PairRow) error {
	args := make([]any, 0, 6*len(rows))
	for _, r := range rows {
		if r.Status != enrollment.Cancelled {
			args = append(args, r.CourseID, r.UserID, stateOf(r.Row), flag(r.Status == enrollment.Confirmed), r.Stamp.Rank(), "")
		}
	}
	return w.step(ctx, "pairs", 6, args)
}

// Parked loads the changes of open dead letters as pending, on top of their pairs' rows: a parked
// change keeps its seat. Those pairs must not be loaded by Rows as well.
func (w Loader) Parked(ctx context.Context, changes []*enrollment.Change, rows map[enrollment.Pair]enrollment.Row) error {
	type place struct {
		row     enrollment.Row
		holder  bool
		pending string
	}
	places := map[enrollment.Pair]place{}
	for pair, row := range rows {
		places[pair] = place{row: row, holder: row.Status == enrollment.Confirmed}
	}
	oldestFirst := func(a, b *enrollment.Change) int { return a.Stamp.Compare(b.Stamp) }
	for _, change := range slices.SortedFunc(slices.Values(changes), oldestFirst) {
		for _, move := range change.Moves() {
			if p := places[move.Pair]; rows[move.Pair].Admits(change.Stamp) {
				places[move.Pair] = place{change.RowAfter(move), p.holder || move.Status == enrollment.Confirmed, encodeChange(change)}
			}
		}
	}
	var args []any
	for pair, p := range places {
		state := stateOf(p.row)
		switch {
		case state != "":
		case p.pending == "":
			continue
		case p.holder:
			state = stateLeavingSeat
		default:
			state = stateLeavingList
		}
		args = append(args, pair.CourseID, pair.UserID, state, flag(p.holder), p.row.Stamp.Rank(), p.pending)
	}
	return w.step(ctx, "pairs", 6, args)
}

// KeyLifetime is how long an idempotency key is remembered. lua/admit.lua has the same figure.
const KeyLifetime = 24 * time.Hour

// Keys loads the idempotency keys of accepted changes.
func (w Loader) Keys(ctx context.Context, changes []*enrollment.Change) error {
	args := make([]any, 0, 3*len(changes))
	for _, c := range changes {
		if c.Key != "" {
			args = append(args, c.Key, join(c.Fingerprint, string(c.Status), ""), c.Time.Add(KeyLifetime).UnixMilli())
		}
	}
	return w.step(ctx, "keys", 3, args)
}

// Open opens the ledger in an epoch, and marks every waitlist as due.
func (w Loader) Open(ctx context.Context, epoch int64) error {
	return w.step(ctx, "open", 2, []any{epoch, enrollment.Stamp{Epoch: epoch}.Rank()})
}

func (w Loader) step(ctx context.Context, name string, argsPerItem int, args []any) error {
	for chunk := range slices.Chunk(args, argsPerItem*chunkSize) {
		if _, err := w.ledger.run(ctx, rebuildScript, append([]any{name, w.nonce}, chunk...)...); err != nil {
			return err
		}
	}
	return nil
}
