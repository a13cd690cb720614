package catalog

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

type hold = enrollment.Hold

var (
	errOwnHold     = enrollment.Refuse(enrollment.Forbidden, "Nobody may lift their own hold")
	errNotAdvising = enrollment.Refuse(enrollment.Forbidden, "Advisers may place and lift only holds from the source %s", enrollment.AdvisingSource)
)

func holdEditor(actor enrollment.Actor, liftedBecause string) listEditor[hold] {
	return listEditor[hold]{
		part: holds, limit: enrollment.MaxHolds, freeText: true, same: func(a, b hold) bool { return a.ID == b.ID },
		replaces: func(a, b hold) bool { return a.Source == b.Source && a.TermID == b.TermID },
		text:     func(h hold) string { return h.Source + ", " + cmp.Or(h.TermID, "every term") + ": " + h.Reason },
		events: func(userID string, placed, lifted []hold) (events []event.Event) {
			for _, h := range lifted {
				events = append(events, event.New(event.HoldLifted, actor, userID, h, nil).Because(cmp.Or(liftedBecause, "Lifted: "+h.Reason)))
			}
			for _, h := range placed {
				events = append(events, event.New(event.HoldPlaced, actor, userID, nil, h).Because(h.Reason))
			}
			return events
		},
	}
}

// maySource holds anyone but an admin to the advisers' source. The route lets nobody else in.
func maySource(actor enrollment.Actor, source string) error {
	if actor.ID != "" && actor.Role != enrollment.Admin && source != enrollment.AdvisingSource {
		return errNotAdvising
	}
	return nil
}

// placed is a hold as it is stored. One that the student has already keeps its id, so a retry adds nothing.
func placed(h hold, actor enrollment.Actor, old []hold) hold {
	if i := slices.IndexFunc(old, h.Says); i >= 0 {
		return old[i]
	}
	h.ID, h.PlacedBy, h.PlacedAt = uuid.NewString(), actor.ID, *enrollment.Moment(new(time.Now()))
	return h
}

// checkHold refuses a mistyped term too, in which the hold would stop nothing.
func (c *Catalog) checkHold(ctx context.Context, h hold, known map[string]bool) error {
	if err := h.Check(); err != nil || h.TermID == "" {
		return err
	}
	if _, asked := known[h.TermID]; !asked {
		exists, _, err := c.store.LookUpTerm(ctx, h.TermID)
		if err != nil {
			return err
		}
		known[h.TermID] = exists
	}
	return Update.permit(known[h.TermID], "Term", h.TermID, enrollment.NotFound)
}

// PlaceHold adds a hold to a student's others.
func (c *Catalog) PlaceHold(ctx context.Context, actor enrollment.Actor, h enrollment.Hold) (enrollment.Hold, error) {
	h.Source = enrollment.SourceKey(h.Source)
	if err := cmp.Or(maySource(actor, h.Source), c.checkHold(ctx, h, map[string]bool{})); err != nil {
		return h, err
	}
	_, err := holdEditor(actor, "").run(ctx, c, Options{Actor: actor}, listEdit[hold]{userID: h.UserID, apply: func(old []hold) ([]hold, error) {
		if h = placed(h, actor, old); slices.ContainsFunc(old, h.Says) {
			return old, nil
		}
		return append(old, h), nil
	}})
	return h, err
}

// LiftHold takes one hold away, and leaves the student's others.
func (c *Catalog) LiftHold(ctx context.Context, actor enrollment.Actor, userID, id, reason string) error {
	if actor.ID == userID {
		return errOwnHold
	}
	if termID, ofStanding := enrollment.TermOfStandingHold(id); ofStanding {
		return c.liftStandingHold(ctx, actor, userID, termID, reason)
	}
	errUnknown := enrollment.Refuse(enrollment.NotFound, "User %s has no hold %s", userID, id)
	_, err := holdEditor(actor, reason).run(ctx, c, Options{Actor: actor}, listEdit[hold]{userID: userID, apply: func(old []hold) ([]hold, error) {
		i := slices.IndexFunc(old, func(h hold) bool { return h.ID == id })
		if i < 0 {
			return nil, errUnknown
		}
		err := maySource(actor, old[i].Source)
		return slices.Delete(old, i, i+1), err
	}})
	if errors.Is(err, errUnknown) { // It may be the retry of a lifting that the ledger missed.
		return cmp.Or(holds.mend(ctx, c, userID), err)
	}
	return err
}

func (c *Catalog) liftStandingHold(ctx context.Context, actor enrollment.Actor, userID, termID, reason string) error {
	if err := maySource(actor, enrollment.StandingSource); err != nil {
		return err
	}
	_, err := c.EditStandings(ctx, Options{Actor: actor, Reason: reason}, termID, enrollment.StandingEdit{UserID: userID, Hold: new("")})
	return err
}

// ImportHolds gives each student a file's holds, in place of that source's for the same terms. With replace, the source
// keeps no others, of any student.
func (c *Catalog) ImportHolds(ctx context.Context, o Options, source string, replace bool, rows ...enrollment.HoldEdit) (Result, error) {
	source = enrollment.SourceKey(source)
	if err := c.checkHoldRows(ctx, o.Mode, source, rows); err != nil {
		return Result{}, err
	}
	merge := func(old, named []hold) ([]hold, error) {
		kept := slices.DeleteFunc(slices.Clone(old), func(had hold) bool {
			sameTerm := func(h hold) bool { return h.TermID == had.TermID }
			return had.Source == source && !slices.ContainsFunc(named, had.Says) && (replace || slices.ContainsFunc(named, sameTerm))
		})
		if len(kept) < len(old) && old[0].UserID == o.Actor.ID {
			return nil, errOwnHold
		}
		for _, h := range named {
			if !slices.ContainsFunc(kept, h.Says) {
				kept = append(kept, placed(h, o.Actor, nil))
			}
		}
		return kept, nil
	}
	edits := byStudent(rows, func(e enrollment.HoldEdit) (int, string, hold) { return e.Row, e.UserID, e.Hold }, merge)
	if replace {
		unnamed, err := c.heldBeside(ctx, source, rows)
		if err != nil {
			return Result{}, err
		}
		for _, userID := range unnamed {
			edits = append(edits, listEdit[hold]{userID: userID, apply: func(old []hold) ([]hold, error) { return merge(old, nil) }})
		}
	}
	return holdEditor(o.Actor, "A file from "+source+" no longer has it.").run(ctx, c, o, edits...)
}

// checkHoldRows gives each row its source.
func (c *Catalog) checkHoldRows(ctx context.Context, mode Mode, source string, rows []enrollment.HoldEdit) error {
	if err := enrollment.CheckSource(source); err != nil {
		return err
	}
	refused, known := refusals{mode: mode}, map[string]bool{}
	for i := range rows {
		rows[i].Source = source
		err := c.checkHold(ctx, rows[i].Hold, known)
		if refusal, ok := errors.AsType[*enrollment.Refusal](err); ok {
			refused.add(rows[i].Row, enrollment.Refuse(enrollment.InvalidRequest, "%s", refusal.Message))
		} else if _, ok := errors.AsType[*enrollment.InvalidError](err); ok {
			refused.add(rows[i].Row, err)
		} else if err != nil {
			return err
		}
	}
	return refused.err()
}

// heldBeside lists the students with a hold from a source whom a file does not name.
func (c *Catalog) heldBeside(ctx context.Context, source string, rows []enrollment.HoldEdit) ([]string, error) {
	named := make(map[string]bool, len(rows))
	for _, row := range rows {
		named[row.UserID] = true
	}
	held, err := c.store.UsersHeldBy(ctx, source)
	return slices.DeleteFunc(held, func(userID string) bool { return named[userID] }), err
}
