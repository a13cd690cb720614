package ledger

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// Census checks the counters against the schedules, while someone walks through all the students. A counter
// that stood still from start to finish had the same holders throughout, so it holds even in a rush.
type Census struct {
	ledger           *Ledger
	epoch            int64
	releases, counts map[string]int
	tally            map[string]int
	// strangers have a pending change and were not yet visited. Postgres may not know them.
	strangers map[string]bool
}

// StartCensus notes the counters of the ledger's present epoch.
func (l *Ledger) StartCensus(ctx context.Context, epoch int64) (c *Census, err error) {
	c = &Census{ledger: l, epoch: epoch, tally: map[string]int{}, strangers: map[string]bool{}}
	if c.releases, err = l.numbers(ctx, keyReleases); err != nil {
		return nil, err
	}
	if c.counts, err = l.numbers(ctx, keyCounters); err != nil {
		return nil, err
	}
	return c, l.EachPending(ctx, func(records []event.Record) error {
		for _, record := range records {
			c.strangers[record.UserID] = true
		}
		return nil
	})
}

// Glance is what a cheap look finds of a pair. One that holds the wrong counters, or is there twice, gets a status
// that no live row has.
type Glance struct {
	Status  enrollment.Status
	Credits float64
	Seat    enrollment.Seat
}

// Visit reads the pairs of students who were not visited before. It is not atomic: Inspect has the last word.
func (c *Census) Visit(ctx context.Context, userIDs []string) (map[enrollment.Pair]Glance, error) {
	v, err := c.ledger.readWhole(ctx, userIDs...)
	if err != nil {
		return nil, err
	}
	found := map[enrollment.Pair]Glance{}
	for _, s := range v.order {
		delete(c.strangers, s.ID)
		var counted []rules.Counter
		for _, pair := range s.Pairs {
			counted = union(counted, pair.Counted()...)
			key, glance := enrollment.Pair{CourseID: pair.CourseID, UserID: s.ID}, Glance{pair.Status, pair.Credits, pair.Seat}
			right := rules.PairOf(pair.CourseID, v.catalog.poolOf(pair.CourseID), enrollment.Row{Status: pair.Status, Seat: pair.Seat})
			if _, twice := found[key]; twice || !slices.Equal(pair.Holds, right.Holds) {
				glance.Status = enrollment.Cancelled
			}
			found[key] = glance
		}
		for _, counter := range counted {
			c.tally[string(counter)]++
		}
	}
	return found, nil
}

// Finish describes each counter that differs from the schedules, and each waitlist that differs from its counter.
func (c *Census) Finish(ctx context.Context) (differences []string, err error) {
	for ids := range slices.Chunk(slices.Collect(maps.Keys(c.strangers)), chunkSize) {
		if _, err := c.Visit(ctx, ids); err != nil {
			return nil, err
		}
	}
	lengths, err := c.ledger.waitlistLengths(ctx)
	if err != nil {
		return nil, err
	}
	counts, err := c.ledger.numbers(ctx, keyCounters)
	if err != nil {
		return nil, err
	}
	releases, err := c.ledger.numbers(ctx, keyReleases)
	if err != nil {
		return nil, err
	}
	for counter := range counts {
		c.tally[counter] += 0
	}
	for counter, tally := range c.tally {
		count := counts[counter]
		unheld := strings.HasPrefix(counter, string(rules.Unseen)) || strings.HasPrefix(counter, string(rules.Released))
		if unheld || count != c.counts[counter] || releases[counter] != c.releases[counter] {
			continue
		}
		if tally != count {
			differences = append(differences, fmt.Sprintf("%q: the ledger counts %d, and its schedules have %d", counter, count, tally))
		} else if length := lengths[counter]; length != count && strings.HasPrefix(counter, string(rules.Waiting)) {
			differences = append(differences, fmt.Sprintf("%q: the ledger counts %d, and its waitlist has %d", counter, count, length))
		}
	}
	return differences, c.ledger.stillIn(ctx, c.epoch)
}

func (l *Ledger) numbers(ctx context.Context, key string) (map[string]int, error) {
	numbers := map[string]int{}
	return numbers, l.scanHash(ctx, key, func(page []string) error {
		for field := range slices.Chunk(page, 2) {
			numbers[field[0]] = int(integer(field[1]))
		}
		return nil
	})
}

// waitlistLengths goes by the names of the lists' counters.
func (l *Ledger) waitlistLengths(ctx context.Context) (map[string]int, error) {
	courseIDs, err := l.redis.SMembers(ctx, keyWaitlisted).Result()
	if err != nil {
		return nil, wrap(err)
	}
	cmds, err := l.redis.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		for _, id := range courseIDs {
			pipe.ZCard(ctx, keyWaitlist+id)
		}
		return nil
	})
	lengths := make(map[string]int, len(cmds))
	for i, cmd := range cmds {
		lengths[string(rules.Waiting.Of(courseIDs[i]))] = int(cmd.(*redis.IntCmd).Val())
	}
	return lengths, wrap(err)
}
