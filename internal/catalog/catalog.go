// Package catalog edits courses, pools, users, terms, standings, completions, holds and permits, and keeps the
// ledger's copy of them equal to Postgres's.
// What gives goes to Postgres first, and what takes away to the ledger first, so the
// ledger never offers what Postgres would refuse.
package catalog

import (
	"context"
	"slices"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// Catalog reaches both stores.
type Catalog struct {
	store  *postgres.Store
	ledger *ledger.Ledger
}

// New returns a Catalog.
func New(store *postgres.Store, l *ledger.Ledger) *Catalog { return &Catalog{store, l} }

// part ties a table to its copy in the ledger.
type part[T any] struct {
	kind ledger.Kind
	// table is what is edited, and live the rows of it that the ledger should have.
	table, live postgres.Table[T]
	entry       func(T, int64) ledger.Entry
}

var (
	courses   = part[enrollment.Course]{ledger.Courses, postgres.Courses, postgres.LiveCourses, ledger.CourseEntry}
	users     = part[enrollment.User]{ledger.Users, postgres.Users, postgres.Users, ledger.UserEntry}
	terms     = part[enrollment.Term]{ledger.Terms, postgres.Terms, postgres.Terms, ledger.TermEntry}
	standings = part[enrollment.Standing]{ledger.Standings, postgres.Standings, postgres.LiveStandings, ledger.StandingEntry}
	pools     = part[enrollment.Pool]{ledger.Pools, postgres.Pools, postgres.LivePools, ledger.PoolEntry}
	archives  = part[enrollment.Archive]{kind: ledger.Archives, live: postgres.Archives, entry: ledger.ArchiveEntry}

	completions = part[enrollment.List[completion]]{ledger.Completions, postgres.Completions, postgres.Completions, ledger.CompletionsEntry}
	holds       = part[enrollment.List[hold]]{ledger.Holds, postgres.Holds, postgres.Holds, ledger.HoldsEntry}
	permits     = part[enrollment.List[permit]]{ledger.Permits, postgres.Permits, postgres.Permits, ledger.PermitsEntry}
)

// mirror is a part, whatever its rows are.
type mirror interface {
	each(ctx context.Context, r postgres.Reader, visit func(ledger.Kind, []ledger.Entry) error) error
	compare(ctx context.Context, c *Catalog, comparison *Comparison) error
}

var (
	// ofCourses depend on which terms are archived. Each of ofPeople has one entry for a user, which depends on nothing else.
	ofCourses = []mirror{pools, courses, terms, archives, standings}
	ofPeople  = []mirror{users, completions, holds, permits}
	mirrors   = slices.Concat(ofCourses, ofPeople)
)

// each passes the entries that the ledger should have to visit, some at a time.
func (p part[T]) each(ctx context.Context, r postgres.Reader, visit func(ledger.Kind, []ledger.Entry) error) error {
	return p.live.Each(ctx, r, func(rows []postgres.Revised[T]) error {
		entries := make([]ledger.Entry, len(rows))
		for i, row := range rows {
			entries[i] = p.entry(row.Value, row.Revision)
		}
		return visit(p.kind, entries)
	})
}

func (p part[T]) entries(revisions []revision[T], number int64) []ledger.Entry {
	entries := make([]ledger.Entry, len(revisions))
	for i, r := range revisions {
		entries[i] = p.entry(r.after, number)
	}
	return entries
}

// LoadCourses copies the terms, with their courses, pools and standings, from a snapshot into a closed ledger. It counts the entries.
func LoadCourses(ctx context.Context, snapshot postgres.Reader, loader ledger.Loader) (int, error) {
	return load(ctx, snapshot, loader, ofCourses)
}

// LoadPeople does the same for the rest of the catalog: the users, with their completions, holds and permits.
func LoadPeople(ctx context.Context, snapshot postgres.Reader, loader ledger.Loader) (int, error) {
	return load(ctx, snapshot, loader, ofPeople)
}

func load(ctx context.Context, snapshot postgres.Reader, loader ledger.Loader, parts []mirror) (int, error) {
	loaded := 0
	for _, m := range parts {
		err := m.each(ctx, snapshot, func(kind ledger.Kind, entries []ledger.Entry) error {
			loaded += len(entries)
			return loader.Entries(ctx, kind, entries)
		})
		if err != nil {
			return loaded, err
		}
	}
	return loaded, nil
}
