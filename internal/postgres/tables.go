package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// Revised is a row of the catalog with its revision.
type Revised[T any] struct {
	Value    T
	Revision int64
}

// Table is one of the parts of the catalog, which are all edited and mirrored in the same way.
type Table[T any] struct {
	// ID is a row's key.
	ID func(T) string

	lockNumber int
	lock       func(*db.Queries, context.Context, []string) ([]Revised[T], error)
	after      func(*db.Queries, context.Context, string) ([]Revised[T], error)
	save       func(*db.Queries, context.Context, int64, []byte) error
}

// The parts of the catalog.
var (
	Courses = table(2, func(c enrollment.Course) string { return c.ID }, revisedCourse,
		(*db.Queries).LockCourses, (*db.Queries).CoursesAfter, (*db.Queries).SaveCourses)
	Users = table(3, func(u enrollment.User) string { return u.ID }, revisedUser,
		(*db.Queries).LockUsers, (*db.Queries).UsersAfter, (*db.Queries).SaveUsers)
	Terms = table(4, func(t enrollment.Term) string { return t.ID }, revisedTerm,
		(*db.Queries).LockTerms, (*db.Queries).TermsAfter, (*db.Queries).SaveTerms)
	Standings = table(5, enrollment.Standing.ID, revisedStanding,
		(*db.Queries).LockStandings, (*db.Queries).StandingsAfter, (*db.Queries).SaveStandings)
	// Pools take turns with the courses, since an edit of either depends on both.
	Pools = table(2, func(p enrollment.Pool) string { return p.ID }, revisedPool,
		(*db.Queries).LockPools, (*db.Queries).PoolsAfter, (*db.Queries).SavePools)
)

// What the ledger mirrors in place of whole tables. None of these can be saved.
var (
	LiveCourses   = table(2, Courses.ID, revisedCourse, (*db.Queries).LockLiveCourses, (*db.Queries).LiveCoursesAfter, nil)
	LivePools     = table(2, Pools.ID, revisedPool, (*db.Queries).LockLivePools, (*db.Queries).LivePoolsAfter, nil)
	LiveStandings = table(5, Standings.ID, revisedStanding, (*db.Queries).LockLiveStandings, (*db.Queries).LiveStandingsAfter, nil)
	Archives      = table(4, func(a enrollment.Archive) string { return a.TermID }, revisedArchive, (*db.Queries).ArchivesByID, archivesAfter, nil)
)

func table[T, Row any](
	lockNumber int, id func(T) string, revised func(Row) Revised[T],
	lock func(*db.Queries, context.Context, []string) ([]Row, error),
	after func(*db.Queries, context.Context, string, int32) ([]Row, error),
	save func(*db.Queries, context.Context, int64, []byte) error,
) Table[T] {
	return Table[T]{
		ID: id, lockNumber: lockNumber, save: save,
		lock: func(q *db.Queries, ctx context.Context, ids []string) ([]Revised[T], error) {
			rows, err := lock(q, ctx, ids)
			return convert(rows, revised), err
		},
		after: func(q *db.Queries, ctx context.Context, id string) ([]Revised[T], error) {
			rows, err := after(q, ctx, id, pageSize)
			return convert(rows, revised), err
		},
	}
}

// Edit runs work with the rows of ids locked, and gives it those that exist.
// Edits of one table take turns, since a row that does not exist yet has no lock to hold.
func (t Table[T]) Edit(ctx context.Context, s *Store, ids []string, work func(tx Tx, found map[string]Revised[T]) error) error {
	// Those of this process wait here, where they hold no connection that persistence or a search could use.
	select {
	case s.editing[t.lockNumber] <- struct{}{}:
		defer func() { <-s.editing[t.lockNumber] }()
	case <-ctx.Done():
		return ctx.Err()
	}
	start := begin(30*time.Second, fmt.Sprintf(lockCatalog, t.lockNumber))
	return s.transact(ctx, start, func(tx Tx) error {
		found, err := t.Lock(ctx, tx, ids)
		if err != nil {
			return err
		}
		return work(tx, found)
	})
}

// Lock locks rows, and returns those that exist.
func (t Table[T]) Lock(ctx context.Context, tx Tx, ids []string) (map[string]Revised[T], error) {
	rows, err := t.lock(tx.q, ctx, ids)
	found := make(map[string]Revised[T], len(rows))
	for _, row := range rows {
		found[t.ID(row.Value)] = row
	}
	return found, err
}

// Exclude keeps every edit of the table waiting until the transaction ends. Only an edit of terms may call it.
func (t Table[T]) Exclude(ctx context.Context, tx Tx) error {
	_, err := tx.tx.Exec(ctx, fmt.Sprintf(lockCatalog, t.lockNumber))
	return err
}

// HoldFence returns the fence, which no rebuild can then raise until the transaction ends.
func (tx Tx) HoldFence(ctx context.Context) (int64, error) {
	if _, err := tx.tx.Exec(ctx, lockFenceShared); err != nil {
		return 0, err
	}
	epochs, err := tx.Epochs(ctx)
	return epochs.Fence, err
}

// NextRevision returns a revision above that of every row which the transaction has locked.
func (tx Tx) NextRevision(ctx context.Context) (int64, error) { return tx.q.NextRevision(ctx) }

// Save adds or replaces rows.
func (t Table[T]) Save(ctx context.Context, tx Tx, values []T, revision int64) error {
	for chunk := range slices.Chunk(values, pageSize) {
		err := t.save(tx.q, ctx, revision, event.Encode(chunk))
		if sqlState(err) == uniqueViolation {
			return enrollment.Refuse(enrollment.AlreadyExists, "An id or an email is already in use")
		}
		if broken, ok := errors.AsType[*pgconn.PgError](err); ok && broken.ConstraintName == "pools_never_overbooked" {
			return enrollment.Refuse(enrollment.CapacityBelowEnrolled, "%s", broken.Message)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Each passes every row to visit, some at a time, in the order of their ids.
func (t Table[T]) Each(ctx context.Context, r Reader, visit func([]Revised[T]) error) error {
	return scan(func(last Revised[T]) ([]Revised[T], error) { return t.after(r.q, ctx, t.ID(last.Value)) }, visit)
}

// EmailOwners maps each of the emails that is in use, in any letter case, to its user.
func (r Reader) EmailOwners(ctx context.Context, emails []string) (map[string]string, error) {
	rows, err := r.q.EmailOwners(ctx, emails)
	owners := make(map[string]string, len(rows))
	for _, row := range rows {
		owners[row.Email] = row.UserID
	}
	return owners, err
}

// AdminExists reports whether any admin is active.
func (r Reader) AdminExists(ctx context.Context) (bool, error) { return r.q.AdminExists(ctx) }

// KnownUsers returns those of the ids that belong to a user.
func (r Reader) KnownUsers(ctx context.Context, ids []string) ([]string, error) {
	return r.q.KnownUsers(ctx, ids)
}

func revisedCourse(row db.Course) Revised[enrollment.Course] {
	c := enrollment.Course{
		ID: row.CourseID, Name: row.CourseName, Department: row.Department, Description: row.Description,
		Capacity: row.TotalCapacity, Active: row.IsActive, TermID: row.TermID, Credits: row.Credits,
		WaitlistCapacity: row.WaitlistCapacity, OfferHours: row.OfferHours, Meetings: listOf[enrollment.Meeting](row.Meetings),
		Code: row.Code, Component: row.Component, Number: row.ClassNumber, Section: row.Section, Topic: row.Topic,
		Group: row.LinkGroup, Repeatable: row.Repeatable, PoolID: row.PoolID, CreditsMax: row.CreditsMax,
		Instructors: listOf[enrollment.Instructor](row.Instructors), Needs: orNil(row.Needs), Eligibility: eligibilityOf(row),
	}
	return Revised[enrollment.Course]{c, row.Revision}
}

func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

// listOf takes a list that plain SQL wrote in another shape as empty, rather than hide its course.
func listOf[T any](stored []byte) (list []T) {
	if len(stored) > len("[]") && json.Unmarshal(stored, &list) != nil {
		return nil
	}
	return list
}

func revisedUser(row db.User) Revised[enrollment.User] {
	u := enrollment.User{
		ID: row.UserID, Name: row.Username, Email: row.Email, Role: enrollment.Role(row.Role), Active: row.IsActive,
		Tags: orNil(row.Tags), Grants: orNil(convert(row.Grants, func(grant string) enrollment.Grant { return enrollment.Grant(grant) })),
	}
	return Revised[enrollment.User]{u, row.Revision}
}

func revisedTerm(row db.Term) Revised[enrollment.Term] {
	t := enrollment.Term{
		ID: row.TermID, MaxCredits: row.MaxCredits, TimeZone: row.TimeZone, OfferHours: row.OfferHours,
		OpensAt: enrollment.Moment(row.OpensAt), ClosesAt: enrollment.Moment(row.ClosesAt), DropDeadline: enrollment.Moment(row.DropDeadline),
		Name: row.TermName, StartsOn: dateOf(row.StartsOn), EndsOn: dateOf(row.EndsOn), State: enrollment.TermState(row.ArchiveState), DrawID: row.DrawID,
	}
	return Revised[enrollment.Term]{t, row.Revision}
}

func revisedStanding(row db.Standing) Revised[enrollment.Standing] {
	s := enrollment.Standing{TermID: row.TermID, UserID: row.UserID, OpensAt: enrollment.Moment(row.OpensAt), MaxCredits: row.MaxCredits, Hold: row.Hold}
	return Revised[enrollment.Standing]{s, row.Revision}
}
