package ledger

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Settled is what came of settling or filling.
type Settled struct {
	Pairs int
	// Promotions are new pending changes, which the caller must produce.
	Promotions []*enrollment.Change
	// Unfilled counts the courses whose fill is still due.
	Unfilled int
}

// Settle tells the ledger what Postgres has committed. It is safe with stale rows. What it returns
// beside an error has happened.
func (l *Ledger) Settle(ctx context.Context, rows map[enrollment.Pair]enrollment.Row) (Settled, error) {
	var total Settled
	for pairs := range slices.Chunk(slices.Collect(maps.Keys(rows)), chunkSize) {
		args := make([]any, 0, 4*len(pairs))
		for _, pair := range pairs {
			row := rows[pair]
			args = append(args, pairField(pair), max(row.Stamp.Rank(), row.Voided.Rank()), stateOf(row), row.Stamp.Rank())
		}
		settled, err := l.settle(ctx, args)
		total = Settled{total.Pairs + settled.Pairs, append(total.Promotions, settled.Promotions...), settled.Unfilled}
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

// Fill takes one bounded step through the waitlists that are due.
func (l *Ledger) Fill(ctx context.Context) (Settled, error) { return l.settle(ctx, nil) }

func (l *Ledger) settle(ctx context.Context, args []any) (Settled, error) {
	reply, err := l.run(ctx, settleScript, args...)
	if err != nil {
		return Settled{}, err
	}
	r := list(reply)
	promotions, err := decodeChanges(r[1])
	return Settled{int(number(r[0])), promotions, int(number(r[2]))}, err
}

// EachPending passes the pending changes to visit, some at a time. A swap may come twice.
func (l *Ledger) EachPending(ctx context.Context, visit func([]*enrollment.Change) error) error {
	return l.scanHash(ctx, keyPending, func(fields []string) error {
		changes := make([]*enrollment.Change, 0, len(fields)/2)
		for field := range slices.Chunk(fields, 2) {
			change, err := decodeChange(field[1])
			if err != nil {
				return err
			}
			changes = append(changes, change)
		}
		return visit(changes)
	})
}

// Pass says that fill passed a waiting student over.
type Pass struct {
	enrollment.Pair
	Joined enrollment.Stamp
	Reason *enrollment.Refusal
	Time   time.Time
}

// TakePasses hands the passes to record, and forgets those that it took without an error.
func (l *Ledger) TakePasses(ctx context.Context, record func([]Pass) error) error {
	return l.scanHash(ctx, keyPasses, func(fields []string) error {
		var passes []Pass
		var names []string
		for field := range slices.Chunk(fields, 2) {
			f := strings.SplitN(join(field...), us, 6)
			if len(f) < 6 {
				return fmt.Errorf("%w: a pass reads %q", ErrDamaged, field)
			}
			names = append(names, field[0])
			passes = append(passes, Pass{
				Pair: enrollment.Pair{CourseID: f[0], UserID: f[1]}, Joined: enrollment.StampOf(integer(f[2])),
				Reason: explain(enrollment.Code(f[3]), f[5]), Time: instant(f[4]),
			})
		}
		if err := record(passes); err != nil {
			return err
		}
		return wrap(l.redis.HDel(ctx, keyPasses, names...).Err())
	})
}

// scanHash passes a hash to visit in pages of alternating names and values.
func (l *Ledger) scanHash(ctx context.Context, key string, visit func(fields []string) error) error {
	for cursor := uint64(0); ; {
		fields, next, err := l.redis.HScan(ctx, key, cursor, "", chunkSize).Result()
		if err != nil {
			return wrap(err)
		}
		if len(fields) > 0 {
			if err := visit(fields); err != nil {
				return err
			}
		}
		if cursor = next; cursor == 0 {
			return nil
		}
	}
}
