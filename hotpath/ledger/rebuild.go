package ledger

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// Close closes the ledger and returns the nonce with which it can be loaded and opened. Closing it
// again voids the nonce.
func (l *Ledger) Close(ctx context.Context) (nonce string, err error) {
	nonce = rand.Text()
	_, err = l.run(ctx, rebuildScript, "close", nonce, 0)
	return nonce, err
}

// CloseEpoch closes the ledger if it is still open in an epoch, so that it gets rebuilt.
func (l *Ledger) CloseEpoch(ctx context.Context, epoch int64) error {
	_, err := l.run(ctx, rebuildScript, "close", rand.Text(), epoch)
	return err
}

// Loader writes to a closed ledger. Each call fails once its nonce is void. The courses and pairs must come from one
// goroutine, and anything else may come from others.
type Loader struct {
	ledger  *Ledger
	nonce   string
	courses map[string]filing
	// pooled has each pool's counter with each of its students, who count once.
	pooled map[rules.Counter]bool
}

// filing says in which schedules a course's pairs go, and in which pool they count.
type filing struct{ termID, poolID string }

// Loader returns the loader for the nonce that Close returned.
func (l *Ledger) Loader(nonce string) Loader {
	return Loader{l, nonce, map[string]filing{}, map[rules.Counter]bool{}}
}

// Wipe deletes the ledger's own keys, and leaves the buckets, the sign-outs and whatever else shares the server.
func (w Loader) Wipe(ctx context.Context) error {
	for cursor := uint64(0); ; {
		keys, next, err := w.ledger.redis.Scan(ctx, cursor, prefix+"*", 4*chunkSize).Result()
		if err != nil {
			return wrap(err)
		}
		var doomed []any
		for _, key := range keys {
			if key != keyState && key != keyFormat1 && key != keySignOuts && !strings.HasPrefix(key, keyBuckets) {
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

// MarkPrepared notes that the ledger is wiped, and has the keys of the journal up to a row.
func (w Loader) MarkPrepared(ctx context.Context, journalRow int64) error {
	return w.step(ctx, "prepared", 1, []any{journalRow})
}

// Prepared returns what MarkPrepared has noted, if it was called under this nonce.
func (w Loader) Prepared(ctx context.Context) (journalRow int64, found bool, err error) {
	reply, err := w.ledger.run(ctx, rebuildScript, "progress", w.nonce)
	return integer(text(reply)), text(reply) != "", err
}

// Entries loads catalog entries. The courses must come before any pair.
func (w Loader) Entries(ctx context.Context, kind Kind, entries []Entry) error {
	if kind == Courses {
		for _, entry := range entries {
			course := decodeCourse(entry.ID, entry.encode())
			w.courses[entry.ID] = filing{course.TermID, course.PoolID}
		}
	}
	return w.ledger.putAll(ctx, kind, w.nonce, entries)
}

// loadedPair is a pair on its way into a schedule.
type loadedPair struct {
	userID string
	rules.Pair
	mark
}

func (w Loader) pairOf(pair enrollment.Pair, row enrollment.Row) loadedPair {
	course := w.courses[pair.CourseID]
	return loadedPair{pair.UserID, rules.PairOf(pair.CourseID, course.poolID, row), markOf(course.termID, row)}
}

// Rows loads pairs that agree with their rows.
func (w Loader) Rows(ctx context.Context, rows []enrollment.PairRow) error {
	pairs := make([]loadedPair, 0, len(rows))
	for _, r := range rows {
		if r.Status.Seated() || r.Status.Waits() {
			pairs = append(pairs, w.pairOf(r.Pair, r.Row))
		}
	}
	return w.pairs(ctx, pairs)
}

// Parked loads the changes of open dead letters as pending, on top of their pairs' rows: a parked
// change keeps its seat. Those pairs must not be loaded by Rows as well.
func (w Loader) Parked(ctx context.Context, changes []*enrollment.Change, rows map[enrollment.Pair]enrollment.Row) error {
	pairs := map[enrollment.Pair]loadedPair{}
	for pair, row := range rows {
		if row.Status.Seated() || row.Status.Waits() {
			pairs[pair] = w.pairOf(pair, row)
		}
	}
	var fields []any
	oldestFirst := func(a, b *enrollment.Change) int { return a.Stamp.Compare(b.Stamp) }
	for _, change := range slices.SortedFunc(slices.Values(changes), oldestFirst) {
		if change.Alters(rows) {
			fields = append(fields, keyPending, change.Stamp.Rank(), event.Draft(change).Bytes)
		}
		for _, move := range change.Moves {
			pair := change.Pair(move)
			if !rows[pair].Admits(change.Stamp) {
				continue
			}
			before, after := pairs[pair], w.pairOf(pair, change.RowAfter(move))
			if !move.Status.Seated() {
				after.Holds, after.Seat, after.taken = before.Holds, before.Seat, before.taken
			}
			pairs[pair] = after
			// The course may be one that Postgres lacks, and that may be why the change is parked.
			fields = append(fields, keyFilings, join(move.CourseID, w.courses[move.CourseID].termID), 1)
		}
	}
	if err := w.step(ctx, "set", 3, fields); err != nil {
		return err
	}
	return w.pairs(ctx, slices.Collect(maps.Values(pairs)))
}

func (w Loader) pairs(ctx context.Context, pairs []loadedPair) error {
	schedules, counts := map[string][]byte{}, map[rules.Counter]int{}
	var added, counted, waiters []any
	for _, p := range pairs {
		field := scheduleField(p.term, p.userID)
		schedules[field] = appendPair(schedules[field], p.Pair, p.mark)
		for _, counter := range p.Counted() {
			if strings.HasPrefix(string(counter), string(rules.PoolSeats)) {
				if w.pooled[counter+rules.Counter(us+p.userID)] {
					continue
				}
				w.pooled[counter+rules.Counter(us+p.userID)] = true
			}
			counts[counter]++
		}
		if p.Status == enrollment.Waitlisted {
			waiters = append(waiters, p.CourseID, p.userID, p.rank)
		}
	}
	for field, schedule := range schedules {
		added = append(added, field, schedule)
	}
	for counter, count := range counts {
		counted = append(counted, string(counter), count)
	}
	return errors.Join(w.step(ctx, "pairs", 2, added), w.step(ctx, "counts", 2, counted), w.step(ctx, "waiters", 3, waiters))
}

// Keys loads the idempotency keys of accepted changes, oldest first.
func (w Loader) Keys(ctx context.Context, changes []*enrollment.Change) error {
	args := make([]any, 0, 2*len(changes))
	for _, c := range changes {
		if c.Key != "" {
			args = append(args, c.Key, fmt.Sprintf("%0*d%s%d", timeBytes, c.Time.Unix(), acceptedAnswer(c.Fingerprint, c.Outcomes), c.Stamp.Rank()))
		}
	}
	return w.step(ctx, "keys", 2, args)
}

// CountKeys counts those that are loaded.
func (w Loader) CountKeys(ctx context.Context) (int, error) {
	n, err := w.ledger.redis.HLen(ctx, keyOldKeys).Result()
	return int(n), wrap(err)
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
