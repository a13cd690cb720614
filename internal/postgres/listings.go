package postgres

import (
	"context"

	"registrar/internal/enrollment"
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
	// Course has what places a course in its offering and in the week. It is nil for a user.
	Course *enrollment.Course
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

// UserListings are those of every user.
var UserListings = Listings{"users", func(ctx context.Context, r Reader, listed int64) ([]Listing, error) {
	rows, err := r.q.UserListings(ctx, listed)
	return convert(rows, func(row db.UserListingsRow) Listing {
		return Listing{ID: row.ID, Name: row.Name, Detail: row.Detail, Kind: row.Kind, Active: row.Active, Listed: row.Listed}
	}), err
}}

// Scope picks the courses of one term, or else of all. The zero Scope is those that are not archived.
type Scope struct {
	TermID       string
	WithArchived bool
}

// CourseListings are those of some courses.
func CourseListings(scope Scope) Listings {
	return Listings{"courses", func(ctx context.Context, r Reader, listed int64) ([]Listing, error) {
		rows, err := r.q.CourseListings(ctx, listed, scope.TermID, scope.WithArchived)
		return convert(rows, func(row db.CourseListingsRow) Listing {
			return Listing{row.CourseID, row.CourseName, row.Department, row.TermID, row.IsActive, row.Listed, &enrollment.Course{
				ID: row.CourseID, Name: row.CourseName, TermID: row.TermID, Code: row.Code, Component: row.Component, Number: row.ClassNumber,
				Section: row.Section, Topic: row.Topic, Needs: row.Needs, Group: row.LinkGroup, PoolID: row.PoolID,
				Instructors: listOf[enrollment.Instructor](row.Instructors), Meetings: listOf[enrollment.Meeting](row.Meetings),
			}}
		}), err
	}}
}

// Version reads the table's version.
func (l Listings) Version(ctx context.Context, r Reader) (ListingVersion, error) {
	row, err := r.q.ListingVersion(ctx, l.table)
	return ListingVersion(row), err
}

// FullCourses lists the courses that have no free seat, or whose pool has none.
func (r Reader) FullCourses(ctx context.Context, scope Scope) ([]string, error) {
	return r.q.FullCourses(ctx, scope.TermID, scope.WithArchived)
}

// LookUpTerm says whether a term is set up or named by a course, and whether its courses are archived.
func (r Reader) LookUpTerm(ctx context.Context, termID string) (known, archived bool, err error) {
	row, err := r.q.LookUpTerm(ctx, termID)
	return row.Known, row.Archived, err
}
