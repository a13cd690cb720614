package ledger

import (
	"cmp"
	"context"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// askCart has the read find all that the rules need to judge a student's wishes.
func (v *view) askCart(userID string, wishes []enrollment.Wish) {
	for id := range enrollment.Courses(wishes) {
		v.askDecision(userID, id)
	}
	for i := range wishes {
		if id := wishes[i].Replaces; id != "" {
			v.askPair(userID, id)
		}
	}
}

// CheckCart judges a cart on one read, and commits nothing.
func (l *Ledger) CheckCart(ctx context.Context, userID string, checkout *rules.Checkout) ([]rules.Finding, error) {
	v, err := l.read(ctx, 1, func(v *view) {
		v.askAll(userID)
		v.askCart(userID, checkout.Wishes)
	})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(v.damage(), l.stillIn(ctx, v.catalog.version.epoch)); err != nil {
		return nil, err
	}
	return v.Check(&v.students[userID].Student, checkout), nil
}

// Snapshot reads a term, and the students of some carts. It leaves out whoever is no longer a student. It is not atomic,
// but while a draw marks the term, nothing can take a seat there.
func (l *Ledger) Snapshot(ctx context.Context, termID string, carts []enrollment.Cart) (*rules.World, []rules.Entrant, error) {
	term, err := l.read(ctx, 0, func(v *view) {
		for id, course := range v.Courses {
			if course.TermID == termID {
				v.askCounters(id)
			}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	entrants := make([]rules.Entrant, 0, len(carts))
	for some := range slices.Chunk(carts, chunkSize) {
		v, err := l.read(ctx, len(some), func(v *view) {
			for _, cart := range some {
				s := v.askUser(cart.UserID)
				s.terms, s.standings, s.judged, s.graded = v.catalog.everyTerm, []string{termID}, true, true
			}
		})
		if err != nil {
			return nil, nil, err
		}
		if err := v.damage(); err != nil {
			return nil, nil, err
		}
		for _, cart := range some {
			if e := (rules.Entrant{Student: v.students[cart.UserID].Student, Wishes: cart.Wishes}); e.Role == enrollment.Student {
				e.Narrow(&term.Catalog)
				entrants = append(entrants, e)
			}
		}
	}
	return &term.World, entrants, l.stillIn(ctx, term.catalog.version.epoch)
}
