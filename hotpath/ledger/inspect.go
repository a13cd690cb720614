package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// readWhole reads students in every term.
func (l *Ledger) readWhole(ctx context.Context, userIDs ...string) (*view, error) {
	v, err := l.read(ctx, len(userIDs), func(v *view) {
		for _, id := range userIDs {
			v.askWhole(id)
		}
	})
	if err != nil {
		return nil, err
	}
	return v, v.damage()
}

func (v *view) damage() error {
	for _, s := range v.order {
		if s.damage != nil {
			return s.damage
		}
	}
	return nil
}

// follow sends what a view leads to asking, and checks that the view's ledger was, and is still, open.
func (l *Ledger) follow(ctx context.Context, v *view, pipe redis.Pipeliner) error {
	cmds, _ := pipe.Exec(ctx)
	for _, cmd := range cmds {
		if err := cmd.Err(); err != nil && !errors.Is(err, redis.Nil) {
			return wrap(err)
		}
	}
	return l.stillIn(ctx, v.catalog.version.epoch)
}

// Places lists a student's pairs, with every change that was accepted. A pair that is leaving shows as
// Cancelled.
func (l *Ledger) Places(ctx context.Context, userID string) ([]enrollment.Place, error) {
	for {
		v, err := l.readWhole(ctx, userID)
		if err != nil {
			return nil, err
		}
		s, pipe := v.students[userID], l.redis.Pipeline()
		ranks, ahead := make([]string, len(s.Pairs)), make([]*redis.IntCmd, len(s.Pairs))
		for i, pair := range s.Pairs {
			if ranks[i] = decimal(s.marks[i].rank); pair.Status == enrollment.Waitlisted {
				ahead[i] = pipe.ZRank(ctx, keyWaitlist+pair.CourseID, userID)
			}
		}
		pending, version := ask(ctx, pipe, keyPending, ranks...), ask(ctx, pipe, keyVersions, userID)
		if err := l.follow(ctx, v, pipe); err != nil {
			return nil, err
		}
		if integer(version.next()) != s.version {
			continue
		}
		places := make([]enrollment.Place, len(s.Pairs))
		for i, pair := range s.Pairs {
			places[i] = enrollment.Place{
				CourseID: pair.CourseID, Status: pair.Status, Pending: pending.next() != "", Replaces: pair.Replaces, PassedOver: s.marks[i].passedOver,
				With: pair.With, Credits: pair.Credits, Seat: pair.Seat, OfferExpiresAt: pair.OfferExpiresAt,
			}
			if ahead[i] != nil {
				places[i].Position = int(ahead[i].Val()) + 1
			}
		}
		v.Describe(places)
		return places, nil
	}
}

// Archived lists the terms whose pairs Places may lack, as of the last read.
func (l *Ledger) Archived() []string { return slices.Collect(maps.Keys(l.copy.Load().Archives)) }

// Statuses maps pairs to the status that the ledger gives them.
type Statuses map[enrollment.Pair]enrollment.Status

// ByStudent reads the pairs of students. It is not atomic.
func (l *Ledger) ByStudent(ctx context.Context, userIDs []string) (Statuses, error) {
	v, err := l.readWhole(ctx, userIDs...)
	if err != nil {
		return nil, err
	}
	found := Statuses{}
	for _, s := range v.order {
		for _, pair := range s.Pairs {
			found[enrollment.Pair{CourseID: pair.CourseID, UserID: s.ID}] = pair.Status
		}
	}
	return found, nil
}

// Inspection is all that the ledger holds about a pair at one moment.
type Inspection struct {
	// Pending means that the pair may be ahead of its row, or is on its way into the ledger or out of it.
	Pending bool
	// Misplaced means that its seat is counted in another pool than its course has.
	Misplaced bool
	pair      rules.Pair
	rank      int64
}

// Agrees reports whether the ledger holds exactly what a row says, whatever the pool.
func (i Inspection) Agrees(row enrollment.Row) bool {
	want, wantRank := rules.PairOf(i.pair.CourseID, "", row), int64(0)
	if row.Status == enrollment.Waitlisted {
		wantRank = row.Stamp.Rank()
	}
	if !row.Status.Waits() {
		want.Replaces, want.With = "", nil
	}
	if row.Status == enrollment.Cancelled {
		want.Status, want.Credits = "", 0
	}
	holds := slices.DeleteFunc(slices.Clone(i.pair.Holds), func(c rules.Counter) bool { return strings.HasPrefix(string(c), string(rules.PoolSeats)) })
	return i.pair.Status == want.Status && i.pair.Replaces == want.Replaces && slices.Equal(i.pair.With, want.With) &&
		i.pair.Credits == want.Credits && i.pair.Seat == want.Seat && slices.Equal(holds, want.Holds) && i.rank == wantRank &&
		millis(i.pair.OfferExpiresAt) == millis(want.OfferExpiresAt)
}

func (i Inspection) String() string {
	return fmt.Sprintf("listed for the student: %t, holds a seat: %t, on the waitlist: %t", i.pair.Status != "", len(i.pair.Holds) > 0, i.rank != 0)
}

// Inspect reads each pair as of one moment.
func (l *Ledger) Inspect(ctx context.Context, pairs []enrollment.Pair) ([]Inspection, error) {
	found := make([]Inspection, 0, len(pairs))
	for chunk := range slices.Chunk(pairs, chunkSize) {
		v, err := l.read(ctx, len(chunk), func(v *view) {
			for _, pair := range chunk {
				v.askPair(pair.UserID, pair.CourseID)
			}
		})
		if err != nil {
			return nil, err
		}
		pipe := l.redis.Pipeline()
		ranks, userIDs, scores := make([]string, len(chunk)), make([]string, len(chunk)), make([]*redis.FloatCmd, len(chunk))
		for i, pair := range chunk {
			_, m := v.students[pair.UserID].pair(pair.CourseID)
			ranks[i], userIDs[i], scores[i] = decimal(m.rank), pair.UserID, pipe.ZScore(ctx, keyWaitlist+pair.CourseID, pair.UserID)
		}
		// The versions come last: if they are still the same, all the rest held together.
		pending, versions := ask(ctx, pipe, keyPending, ranks...), ask(ctx, pipe, keyVersions, userIDs...)
		if err := cmp.Or(l.follow(ctx, v, pipe), v.damage()); err != nil {
			return nil, err
		}
		for i, p := range chunk {
			s := v.students[p.UserID]
			pair, _ := s.pair(p.CourseID)
			pair.CourseID = p.CourseID
			unsettled, moved := pending.next() != "", integer(versions.next()) != s.version
			state := v.Terms[v.TermOf(p.CourseID)].State
			inTransit := state == enrollment.Archived || state == enrollment.Restoring
			found = append(found, Inspection{unsettled || moved || inTransit, v.misplaced(pair), pair, int64(scores[i].Val())})
		}
	}
	return found, nil
}

// Counts reads one kind of counter for each course or pool. It counts settled and pending changes alike.
func (l *Ledger) Counts(ctx context.Context, kind rules.Counter, ids []string) (map[string]int, error) {
	counters := make([]string, len(ids))
	for i, id := range ids {
		counters[i] = string(kind.Of(id))
	}
	stored, err := l.values(ctx, keyCounters, counters)
	counts := make(map[string]int, len(stored))
	for i, count := range stored {
		counts[ids[i]] = int(integer(count))
	}
	return counts, err
}

// Held counts the seats held in each course.
func (l *Ledger) Held(ctx context.Context, courseIDs []string) (map[string]int, error) {
	return l.Counts(ctx, rules.Seats, courseIDs)
}
