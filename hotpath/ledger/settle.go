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
	for len(news) > 0 {
		for userIDs := range slices.Chunk(slices.Collect(maps.Keys(news)), MaxBatch) {
			madeDue, err := l.settleStudents(ctx, userIDs, news)
			if due = due || madeDue; err != nil {
				return 0, due, err
			}
		}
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

// settleStudents deletes from news the students whom it settles, and leaves those whose plans were stale.
func (l *Ledger) settleStudents(ctx context.Context, userIDs []string, news map[string][]enrollment.PairRow) (due bool, err error) {
	v, err := l.read(ctx, len(userIDs), func(v *view) {
		for _, userID := range userIDs {
			for _, row := range news[userID] {
				v.askPair(userID, row.CourseID)
			}
		}
	})
	if err != nil {
		return false, err
	}
	c := v.newCommit()
	for _, s := range v.order {
		if s.damage != nil {
			return false, s.damage
		}
		c.settle(s, news[s.ID])
	}
	results, due, err := l.send(ctx, commitScript, c)
	for i, result := range results {
		if number(result) != stale {
			delete(news, v.order[i].ID)
		}
	}
	return due, err
}

// settle releases only what the stored pairs hold, on the student's version, so no counter falls twice.
func (c *commit) settle(s *student, rows []enrollment.PairRow) {
	c.checkStudent(s)
	var h heading
	var terms []string
	for _, row := range rows {
		pair, m := s.pair(row.CourseID)
		final := max(row.Stamp.Rank(), row.Voided.Rank())
		switch {
		case pair.Status == "" || (m.rank == row.Stamp.Rank() && row.Status != enrollment.Cancelled):
			continue
		case final >= m.rank:
			pair, m = rules.PairOf(row.CourseID, row.Row), mark{term: m.term, rank: row.Stamp.Rank(), taken: row.Stamp.Rank()}
			if row.Status == enrollment.Cancelled {
				pair.Status = ""
			}
		case final >= m.taken && row.Status != enrollment.Confirmed && len(pair.Holds) > 0:
			pair.Holds = nil // A later drop is pending, but Postgres can no longer come to count this seat.
		default:
			continue
		}
		c.setPair(s, pair, m)
		c.add(writeDue, row.CourseID, 0)
		h.writesTo, terms = s.ID, union(terms, m.term)
	}
	c.saveSchedules(s, terms...)
	c.end(h)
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
