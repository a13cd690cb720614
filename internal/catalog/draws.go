package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// ScheduleDraw records a draw or a rehearsal, for its workflow to run.
func (c *Catalog) ScheduleDraw(ctx context.Context, d enrollment.Draw) error {
	if err := d.Check(); err != nil {
		return err
	}
	term, err := c.store.Term(ctx, d.TermID)
	if err := cmp.Or(err, checkLive(term), c.checkCapacities(ctx, d)); err != nil {
		return err
	}
	if closes := term.ClosesAt; closes != nil && !d.At.Before(*closes) {
		return enrollment.Refuse(enrollment.RegistrationClosed, "Registration closes at %s, so the draw could give no seat", closes.Format(time.RFC3339))
	}
	return c.store.Transact(ctx, func(tx postgres.Tx) error {
		if err := tx.AddDraw(ctx, d); err != nil || d.Rehearse {
			return err
		}
		return tx.Journal(ctx, event.New(event.DrawScheduled, d.Actor, d.TermID, nil, d))
	})
}

func (c *Catalog) checkCapacities(ctx context.Context, d enrollment.Draw) error {
	if len(d.Capacities) == 0 {
		return nil
	}
	inTerm, err := c.store.CourseIDsOfTerm(ctx, d.TermID)
	for _, id := range slices.Sorted(maps.Keys(d.Capacities)) {
		if _, found := slices.BinarySearch(inTerm, id); !found {
			return cmp.Or(err, enrollment.Invalid("capacities", "name %s, which is no course of term %s", id, d.TermID))
		}
	}
	return err
}

// CancelDraw refuses a draw that has begun. Cancelling one again changes nothing.
func (c *Catalog) CancelDraw(ctx context.Context, actor enrollment.Actor, id, reason string) error {
	return c.store.Transact(ctx, func(tx postgres.Tx) error {
		cancelled, err := tx.MoveDraw(ctx, id, enrollment.DrawScheduled, enrollment.DrawCancelled)
		d, readErr := tx.Draw(ctx, id)
		switch err = cmp.Or(err, readErr); {
		case err == nil && d.State != enrollment.DrawCancelled:
			return enrollment.Refuse(enrollment.TermLocked, "Draw %s has begun, and can no longer be cancelled", id)
		case err != nil || !cancelled || d.Rehearse:
			return err
		}
		return tx.Journal(ctx, event.New(event.DrawCancelled, actor, d.TermID, d.Draw, nil).Because(reason))
	})
}

// BeginDraw marks the term in both stores, unless the draw is cancelled or over. It is safe to repeat.
func (c *Catalog) BeginDraw(ctx context.Context, d *enrollment.Draw) error {
	return c.markTerm(ctx, d, enrollment.DrawScheduled, enrollment.DrawUnderway, event.DrawBegan)
}

// EndDraw lets the term give seats again. It is safe to repeat.
func (c *Catalog) EndDraw(ctx context.Context, d *enrollment.Draw) error {
	return c.markTerm(ctx, d, enrollment.DrawUnderway, enrollment.DrawDone, event.DrawEnded)
}

// markTerm moves a draw and its term's mark in one transaction, so a try that was given up for dead can't mark it again.
func (c *Catalog) markTerm(ctx context.Context, d *enrollment.Draw, from, to enrollment.DrawState, kind event.Kind) error {
	moved := false
	mark := func(old *enrollment.Term) (enrollment.Term, error) {
		if err := Update.permit(old != nil, "Term", d.TermID, enrollment.NotFound); err != nil {
			return enrollment.Term{}, err
		}
		term := *old
		if moved && to == enrollment.DrawUnderway {
			term.DrawID = d.ID
			return term, checkLive(term)
		}
		if moved {
			term.DrawID = ""
		}
		return term, nil
	}
	_, err := editor[enrollment.Term]{
		part: terms, equal: enrollment.Term.Equal,
		describe: func(termRevision) (event.Kind, string) { return kind, d.TermID },
		prepare: func(tx postgres.Tx) (err error) {
			moved, err = tx.MoveDraw(ctx, d.ID, from, to)
			return err
		},
	}.run(ctx, c, Options{Actor: d.Actor}, []edit[enrollment.Term]{{id: d.TermID, apply: mark}})
	return err
}

func checkNotDrawing(term enrollment.Term) error {
	if term.DrawID != "" {
		return enrollment.Refuse(enrollment.TermLocked, "%s", enrollment.ErrDrawing(term.ID).Message)
	}
	return nil
}
