package catalog

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// SaveCart replaces a student's cart. A cart holds no seat, so the ledger knows nothing of it, and a course that can't be
// had is only a warning.
func (c *Catalog) SaveCart(ctx context.Context, o Options, cart enrollment.Cart) (saved postgres.Cart, warnings []string, err error) {
	if err := enrollment.CheckWishes(cart.Wishes); err != nil {
		return saved, nil, err
	}
	if warnings, err = c.reviewCart(ctx, cart); err != nil {
		return saved, nil, err
	}
	err = c.store.Transact(ctx, func(tx postgres.Tx) error {
		old, err := tx.LockCart(ctx, cart.TermID, cart.UserID)
		if saved = old; err != nil || bytes.Equal(event.Encode(old.Cart), event.Encode(cart)) {
			return err
		}
		if o.IfRevision != nil && !o.IfRevision(old.Revision) {
			return errEditedMeanwhile
		}
		if saved, err = tx.SaveCart(ctx, cart); err != nil {
			return err
		}
		return tx.Journal(ctx, event.New(event.CartSaved, o.Actor, cart.UserID, old.Cart, cart).In(cart.TermID))
	})
	return saved, warnings, err
}

func (c *Catalog) reviewCart(ctx context.Context, cart enrollment.Cart) (warnings []string, err error) {
	terms, err := c.store.TermsByID(ctx)
	if err != nil {
		return nil, err
	}
	if err := checkLive(terms[cart.TermID]); err != nil {
		return nil, err
	}
	if terms[cart.TermID].DrawID != "" {
		warnings = append(warnings, "The draw is running, and goes by the cart as it was when it began.")
	}
	ids := slices.Compact(slices.Sorted(enrollment.Courses(cart.Wishes)))
	courses, err := c.store.CoursesByID(ctx, ids)
	for _, id := range ids {
		switch i := slices.IndexFunc(courses, func(c postgres.Course) bool { return c.ID == id && c.Active }); {
		case i < 0:
			warnings = append(warnings, fmt.Sprintf("Course %s is not in the catalog.", id))
		case courses[i].TermID != cart.TermID:
			warnings = append(warnings, fmt.Sprintf("Course %s is in %s, and the cart is for %s.", id, termName(courses[i].Course), cart.TermID))
		}
	}
	for i, wish := range cart.Wishes {
		if slices.ContainsFunc(cart.Wishes[:i], func(w enrollment.Wish) bool { return w.CourseID == wish.CourseID }) {
			warnings = append(warnings, fmt.Sprintf("Course %s is the first choice of two items.", wish.CourseID))
		}
	}
	return warnings, err
}
