package postgres

import (
	"context"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// Cart is a cart as it was last saved. One that never was is empty, at revision 0.
type Cart struct {
	enrollment.Cart
	UpdatedAt time.Time
	Revision  int64
}

// wishesOf takes what plain SQL wrote in another shape as empty, rather than stop a draw.
func wishesOf(stored []byte) []enrollment.Wish {
	if wishes := listOf[enrollment.Wish](stored); wishes != nil && enrollment.CheckWishes(wishes) == nil {
		return wishes
	}
	return []enrollment.Wish{}
}

func cartOf(row db.Cart) Cart {
	return Cart{enrollment.Cart{UserID: row.UserID, TermID: row.TermID, Wishes: wishesOf(row.Items), EnterDraw: row.EnterDraw}, row.UpdatedAt.UTC(), row.Revision}
}

// Cart reads a student's cart in a term.
func (r Reader) Cart(ctx context.Context, termID, userID string) (Cart, error) {
	rows, err := r.q.Cart(ctx, termID, userID)
	if len(rows) == 0 {
		return cartOf(db.Cart{TermID: termID, UserID: userID}), err
	}
	return cartOf(rows[0]), err
}

// LockCart reads a cart, and keeps other saves of it waiting. It refuses a user who is no student.
func (tx Tx) LockCart(ctx context.Context, termID, userID string) (Cart, error) {
	role, err := tx.q.LockCartOwner(ctx, userID)
	if err == nil && role != string(enrollment.Student) {
		err = enrollment.Refuse(enrollment.UserNotFound, "Student %s was not found", userID)
	}
	if err != nil {
		return Cart{}, orNotFound(err, enrollment.UserNotFound, "Student", userID)
	}
	return tx.Cart(ctx, termID, userID)
}

// SaveCart replaces a cart.
func (tx Tx) SaveCart(ctx context.Context, c enrollment.Cart) (Cart, error) {
	row, err := tx.q.SaveCart(ctx, db.SaveCartParams{
		TermID: c.TermID, UserID: c.UserID, Items: event.Encode(c.Wishes), EnterDraw: c.EnterDraw,
		CourseIds: append([]string{}, slices.Compact(slices.Sorted(enrollment.Courses(c.Wishes)))...),
	})
	return cartOf(row), err
}

// EnteredCarts lists the carts that are in a term's draw.
func (r Reader) EnteredCarts(ctx context.Context, termID string) ([]enrollment.Cart, error) {
	rows, err := r.q.EnteredCarts(ctx, termID)
	return convert(rows, func(row db.EnteredCartsRow) enrollment.Cart {
		return enrollment.Cart{UserID: row.UserID, TermID: termID, Wishes: wishesOf(row.Items), EnterDraw: true}
	}), err
}

// CountCarts counts a term's carts that have items, and those of them that are in its draw.
func (r Reader) CountCarts(ctx context.Context, termID string) (saved, entered int64, err error) {
	row, err := r.q.CountCarts(ctx, termID)
	return row.Saved, row.Entered, err
}

// Demand is how much a course is wanted.
type Demand db.DemandRow

// DemandInTerm lists a term's active courses, those that turned the most students away first.
func (r Reader) DemandInTerm(ctx context.Context, termID string) ([]Demand, error) {
	rows, err := r.q.Demand(ctx, termID, convert(enrollment.NoSeatCodes, func(c enrollment.Code) string { return string(c) }))
	return convert(rows, func(row db.DemandRow) Demand { return Demand(row) }), err
}
