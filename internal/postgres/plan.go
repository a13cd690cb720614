package postgres

import (
	"cmp"
	"context"
	"strings"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// plan is what some changes come to: the last row of each pair that they move, and the journal's
// account of every step on the way.
type plan struct {
	rows    map[enrollment.Pair]plannedRow
	order   []enrollment.Pair
	journal []event.Journaled
	applied int
}

type plannedRow struct {
	enrollment.Row
	// began is when the student took the seat or joined the list. It is zero to keep the stored time.
	began  time.Time
	exists bool
}

// planChanges plays changes, oldest first, over the stored rows.
func planChanges(changes []logged, stored Rows) plan {
	p := plan{rows: make(map[enrollment.Pair]plannedRow, len(changes))}
	for _, change := range changes {
		effects := make([]event.Effect, len(change.Moves))
		applied, repeat := false, false
		for i, move := range change.Moves {
			pair := change.Pair(move)
			before, planned := p.rows[pair]
			if !planned {
				before = plannedRow{Row: stored[pair], exists: stored[pair].Status != ""}
			}
			repeat = repeat || before.Stamp == change.Stamp
			effects[i] = effectOn(before.Row, change.Stamp)
			if !before.Admits(change.Stamp) {
				continue
			}
			if !planned {
				p.order = append(p.order, pair)
			}
			after := plannedRow{change.RowAfter(move), before.began, before.exists}
			after.Voided = before.Voided
			kept := move.Status == enrollment.Cancelled || (move.Restates && move.Status == before.Status)
			if !kept || before.Status == "" {
				after.began = change.Time
			}
			p.rows[pair], applied = after, true
		}
		if applied {
			p.applied++
		}
		if applied || !repeat {
			p.journal = append(p.journal, event.Journaled{Record: change.Record, Effects: effects})
		}
	}
	return p
}

func effectOn(row enrollment.Row, stamp enrollment.Stamp) event.Effect {
	switch {
	case !stamp.After(row.Stamp):
		return event.Superseded
	case !stamp.After(row.Voided):
		return event.Parked
	case row.Status == "":
		return event.Created
	}
	return event.Effect(row.Status)
}

func (p plan) write(ctx context.Context, q *db.Queries) error {
	var inserts, updates db.InsertRowsParams
	for _, pair := range p.order {
		row, to := p.rows[pair], &inserts
		if row.exists {
			to = &updates
		}
		to.CourseIds = append(to.CourseIds, pair.CourseID)
		to.UserIds = append(to.UserIds, pair.UserID)
		to.Statuses = append(to.Statuses, string(row.Status))
		to.Epochs = append(to.Epochs, row.Stamp.Epoch)
		to.Seqs = append(to.Seqs, row.Stamp.Seq)
		to.Replaces = append(to.Replaces, row.Replaces)
		to.Times = append(to.Times, row.began)
		to.Credits = append(to.Credits, row.Credits)
		to.Withs = append(to.Withs, strings.Join(row.With, "\x1f"))
		to.Reserves = append(to.Reserves, row.Reserve)
		to.OverCapacityBys = append(to.OverCapacityBys, row.OverCapacityBy)
		to.OfferEnds = append(to.OfferEnds, *cmp.Or(row.OfferExpiresAt, &time.Time{}))
	}
	// Updates go first: they are what frees seats.
	if len(updates.UserIds) > 0 {
		if err := q.UpdateRows(ctx, db.UpdateRowsParams(updates)); err != nil {
			return err
		}
	}
	if len(inserts.UserIds) == 0 {
		return nil
	}
	return q.InsertRows(ctx, inserts)
}
