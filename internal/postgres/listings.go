package postgres

import (
	"context"

	"registrar/internal/postgres/db"
)

// Listing is what search knows of a course or a user.
type Listing struct {
	ID   string
	Name string
	// Detail is a course's department, or a user's email.
	Detail string
	// Kind is a course's term, or a user's role.
	Kind   string
	Active bool
	// Listed numbers the writes of a table in the order of their commits.
	Listed int64
}

// ListingVersion changes whenever a table's listings may have.
type ListingVersion struct {
	Version int64
	// Deleted is the last version that deleted a row.
	Deleted int64
}

// Listings are those of one table.
type Listings struct {
	table string
	// Since returns the listings whose number is at least listed.
	Since func(ctx context.Context, r Reader, listed int64) ([]Listing, error)
}

// What can be searched.
var (
	CourseListings = Listings{"courses", func(ctx context.Context, r Reader, listed int64) ([]Listing, error) {
		rows, err := r.q.CourseListings(ctx, listed)
		return convert(rows, func(row db.CourseListingsRow) Listing { return Listing(row) }), err
	}}
	UserListings = Listings{"users", func(ctx context.Context, r Reader, listed int64) ([]Listing, error) {
		rows, err := r.q.UserListings(ctx, listed)
		return convert(rows, func(row db.UserListingsRow) Listing { return Listing(row) }), err
	}}
)

// Version reads the table's version.
func (l Listings) Version(ctx context.Context, r Reader) (ListingVersion, error) {
	row, err := r.q.ListingVersion(ctx, l.table)
	return ListingVersion(row), err
}

// FullCourses lists the courses that have no free seat.
func (r Reader) FullCourses(ctx context.Context) ([]string, error) { return r.q.FullCourses(ctx) }
