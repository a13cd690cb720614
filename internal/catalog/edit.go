package catalog

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// Mode says which rows an edit may name.
type Mode int

// The modes.
const (
	// Put adds a row or changes it.
	Put Mode = iota
	// Create refuses a row that exists.
	Create
	// Update refuses a row that does not.
	Update
	// Import is Put for the rows of a file: it names every bad row, and is itself an event.
	Import
)

// Options go with a list of edits, which take effect all together or not at all.
type Options struct {
	Actor  enrollment.Actor
	Mode   Mode
	DryRun bool
	// ReleaseSeats lets an import remove users who hold seats. Any other edit may do so anyway.
	ReleaseSeats bool
}

// Result counts what edits did, or would do.
type Result struct {
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	// Removed counts those of the updated that were removed.
	Removed int `json:"removed"`
}

// edit makes the new content of one row from the old, which is nil if there is none.
type edit[T any] struct {
	row   int
	id    string
	apply func(old *T) (T, error)
}

// revision is an edit that changes something.
type revision[T any] struct {
	row    int
	before *T
	after  T
}

// editor is what is particular to editing one part.
type editor[T any] struct {
	part[T]
	equal    func(a, b T) bool
	describe func(r revision[T]) (kind event.Kind, entityID string)
	// check refuses revisions that clash with other rows.
	check func(tx postgres.Tx, revisions []revision[T], refuse func(row int, err error)) error
	// finish runs after the rows are saved and before they commit. It takes away what must go first.
	finish func(tx postgres.Tx, revisions []revision[T], number int64, refuse func(row int, err error)) error
}

var errDryRun = errors.New("a dry run is rolled back")

func (e editor[T]) run(ctx context.Context, c *Catalog, o Options, edits []edit[T]) (Result, error) {
	ids := make([]string, len(edits))
	for i, edit := range edits {
		ids[i] = edit.id
	}
	var result Result
	var entries []ledger.Entry
	err := e.table.Edit(ctx, c.store, ids, func(tx postgres.Tx, found map[string]postgres.Revised[T]) (err error) {
		refused := refusals{mode: o.Mode}
		revisions := e.revise(edits, found, &result, refused.add)
		if e.check != nil {
			if err := e.check(tx, revisions, refused.add); err != nil {
				return err
			}
		}
		if err := refused.err(); err != nil || len(revisions) == 0 {
			return err
		}
		if entries, err = e.save(ctx, tx, o, revisions, &result, &refused); err == nil && o.DryRun {
			return errDryRun
		}
		return err
	})
	// Whatever the client does now, the ledger has to learn how this ended.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second+time.Duration(len(entries))*100*time.Microsecond)
	defer cancel()
	var mirrorErr error
	switch {
	case errors.Is(err, errDryRun):
		return result, nil
	case err == nil:
		mirrorErr = c.ledger.Put(ctx, e.kind, entries)
	case len(entries) > 0:
		_, mirrorErr = e.recheck(ctx, c, idsOf(entries), true)
	}
	if mirrorErr != nil {
		slog.WarnContext(ctx, "the ledger missed an edit; the next rebuild or catalog pass brings it", "kind", e.kind, "error", mirrorErr)
	}
	return result, err
}

func (e editor[T]) revise(edits []edit[T], found map[string]postgres.Revised[T], result *Result, refuse func(int, error)) []revision[T] {
	var revisions []revision[T]
	for _, edit := range edits {
		var before *T
		if row, exists := found[edit.id]; exists {
			before = &row.Value
		}
		after, err := edit.apply(before)
		switch {
		case err != nil:
			refuse(edit.row, err)
			continue
		case before == nil:
			result.Created++
		case e.equal(*before, after):
			result.Unchanged++
			continue
		default:
			result.Updated++
		}
		revisions = append(revisions, revision[T]{edit.row, before, after})
	}
	return revisions
}

// save writes the rows and their events, and returns their entries, some of which the ledger may
// already have, even if it fails.
func (e editor[T]) save(ctx context.Context, tx postgres.Tx, o Options, revisions []revision[T], result *Result, refused *refusals) ([]ledger.Entry, error) {
	number, err := tx.NextRevision(ctx)
	if err != nil {
		return nil, err
	}
	entries := make([]ledger.Entry, 0, len(revisions))
	for chunk := range slices.Chunk(revisions, 4000) {
		values, events := make([]T, len(chunk)), make([]event.Event, len(chunk))
		for i, r := range chunk {
			kind, entityID := e.describe(r)
			if kind == event.CourseRemoved || kind == event.UserRemoved {
				result.Removed++
			}
			values[i], events[i] = r.after, event.New(kind, o.Actor, entityID, r.before, r.after)
			entries = append(entries, e.entry(r.after, number))
		}
		if err := e.table.Save(ctx, tx, values, number); err != nil {
			return nil, err
		}
		if err := tx.Journal(ctx, events...); err != nil {
			return nil, err
		}
	}
	if o.Mode == Import {
		if err := tx.Journal(ctx, event.New(event.Imported, o.Actor, string(e.kind), nil, *result)); err != nil {
			return nil, err
		}
	}
	if e.finish != nil {
		err = e.finish(tx, revisions, number, refused.add)
	}
	return entries, cmp.Or(err, refused.err())
}

// permit refuses an edit whose row is there when it should not be, or missing when it should.
func (m Mode) permit(exists bool, entity, id string, missing enrollment.Code) error {
	if exists && m == Create {
		return enrollment.Refuse(enrollment.AlreadyExists, "%s %s already exists", entity, id)
	}
	if !exists && m == Update {
		return enrollment.Refuse(missing, "%s %s was not found", entity, id)
	}
	return nil
}

// refusals collects why edits are refused.
type refusals struct {
	mode  Mode
	first error
	rows  []enrollment.RowNote
}

func (r *refusals) add(row int, err error) {
	const mostNamed = 1000
	if r.first = cmp.Or(r.first, err); len(r.rows) < mostNamed {
		r.rows = append(r.rows, enrollment.RowNote{Row: row, Reason: err.Error()})
	}
}

func (r *refusals) err() error {
	if r.first == nil || r.mode != Import {
		return r.first
	}
	slices.SortStableFunc(r.rows, func(a, b enrollment.RowNote) int { return a.Row - b.Row })
	code := enrollment.InvalidRequest
	if refusal, ok := errors.AsType[*enrollment.Refusal](r.first); ok {
		code = refusal.Code
	}
	return &enrollment.RowsError{Code: code, Rows: r.rows}
}

// withdraw takes entries away from the ledger before their rows commit.
func (c *Catalog) withdraw(ctx context.Context, tx postgres.Tx, kind ledger.Kind, entries []ledger.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	if err := c.ledger.Put(ctx, kind, entries); err != nil {
		return err
	}
	// A closed ledger admits nobody, and the entries are put again after the commit.
	status, err := c.ledger.Status(ctx)
	if err != nil || !status.Open() {
		return err
	}
	return checkEpoch(ctx, tx, status.Epoch)
}

// checkEpoch refuses a ledger that a newer one has replaced: what it agreed to counts for nothing.
func checkEpoch(ctx context.Context, tx postgres.Tx, epoch int64) error {
	epochs, err := tx.Epochs(ctx)
	if err == nil && epochs.Fence != epoch {
		return ledger.ErrClosed
	}
	return err
}
