package ledger

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// PassOver says that fill passed a waiting student over.
type PassOver struct {
	enrollment.Pair
	TermID string
	Joined enrollment.Stamp
	Reason *enrollment.Refusal
	Time   time.Time
}

// TakePassOvers hands the pass-overs to record, and forgets those that it took without an error.
func (l *Ledger) TakePassOvers(ctx context.Context, record func([]PassOver) error) error {
	return l.scanHash(ctx, keyPassOvers, func(fields []string) error {
		var passOvers []PassOver
		var names []string
		for field := range slices.Chunk(fields, 2) {
			f := strings.SplitN(join(field...), us, 7)
			if len(f) < 7 {
				return fmt.Errorf("%w: a pass-over reads %q", ErrDamaged, field)
			}
			names = append(names, field[0])
			passOvers = append(passOvers, PassOver{
				Pair: enrollment.Pair{CourseID: f[0], UserID: f[1]}, Joined: enrollment.StampOf(integer(f[2])),
				Reason: &enrollment.Refusal{Code: enrollment.Code(f[3]), Message: f[6]}, Time: instant(f[4]), TermID: f[5],
			})
		}
		if err := record(passOvers); err != nil {
			return err
		}
		return wrap(l.redis.HDel(ctx, keyPassOvers, names...).Err())
	})
}
