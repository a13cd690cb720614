package ledger

import (
	"context"
	"maps"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/rules"
)

// Settle tells the ledger what Postgres has committed: some rows, and the changes that it is done with. It is
// safe with stale rows, and to repeat. It counts the changes that were pending, and reports whether a fill
// became due.
func (l *Ledger) Settle(ctx context.Context, rows map[enrollment.Pair]enrollment.Row, done []enrollment.Stamp) (settled int, due bool, err error) {
	// A seat or a place that was taken is in the ledger already. Only a drop or a purge has more to tell it.
	news := map[string][]enrollment.PairRow{}
	for pair, row := range rows {
		if row.Status == enrollment.Cancelled || row.Voided.After(row.Stamp) {
			news[pair.UserID] = append(news[pair.UserID], enrollment.PairRow{Pair: pair, Row: row})
		}
	}
	due, err = l.rewrite(ctx, slices.Collect(maps.Keys(news)), func(v *view, userID string) {
		for _, row := range news[userID] {
			v.askPair(userID, row.CourseID)
			v.askCounters(row.CourseID)
		}
	}, func(c *commit, s *student) ([]rewritten, error) { return c.settle(s, news[s.ID]), nil })
	if err != nil {
		return 0, due, err
	}
	// Last, so that a pair with nothing pending always agrees with its row.
	for stamps := range slices.Chunk(done, 4*chunkSize) {
		ranks := make([]string, len(stamps))
		for i, stamp := range stamps {
			ranks[i] = decimal(stamp.Rank())
		}
		n, err := l.redis.HDel(ctx, keyPending, ranks...).Result()
		if settled += int(n); err != nil {
			return settled, due, wrap(err)
		}
	}
	return settled, due, nil
}

// settle releases only what the stored pairs hold, so no counter falls twice.
func (c *commit) settle(s *student, rows []enrollment.PairRow) (pairs []rewritten) {
	for _, row := range rows {
		pair, m := s.pair(row.CourseID)
		final := max(row.Stamp.Rank(), row.Voided.Rank())
		switch {
		case pair.Status == "" || (m.rank == row.Stamp.Rank() && row.Status != enrollment.Cancelled):
			continue
		case final >= m.rank:
			pair, m = rules.PairOf(row.CourseID, c.view.catalog.poolOf(row.CourseID), row.Row), markOf(m.term, row.Row)
			if row.Status == enrollment.Cancelled {
				pair.Status = ""
			}
		case final >= m.taken && !row.Status.Seated() && len(pair.Holds) > 0:
			pair.Holds, pair.Seat = nil, enrollment.Seat{} // A later drop is pending, but Postgres can no longer come to count this seat.
		default:
			continue
		}
		pairs = append(pairs, rewritten{pair, m, true})
	}
	return pairs
}

// EachPending passes the pending changes to visit, some at a time. One may come twice.
func (l *Ledger) EachPending(ctx context.Context, visit func([]event.Record) error) error {
	return l.scanHash(ctx, keyPending, func(fields []string) error {
		records := make([]event.Record, 0, len(fields)/2)
		for field := range slices.Chunk(fields, 2) {
			record, err := decodePending(field[0], field[1])
			if err != nil {
				return err
			}
			records = append(records, record)
		}
		return visit(records)
	})
}
