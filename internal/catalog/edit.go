package catalog

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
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
	// Reason goes into the events.
	Reason string
	// ReleaseSeats lets an import remove users who hold seats. Any other edit may do so anyway.
	ReleaseSeats bool
	// Wording is for an import's advice.
	Wording enrollment.Wording
	// IfRevision, if set, says whether a row may be changed at its revision, which is 0 if there is no row yet.
	IfRevision func(int64) bool
}

// Result says what edits did, or would do. Its JSON form is the state in an import's event.
type Result struct {
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	// Removed counts those of the updated that were removed.
	Removed int `json:"removed"`
	// Warnings say what looks like a mistake.
	Warnings []string `json:"-"`
	// A dry run also gives Samples, and counts the rows in which a value is Cleared.
	Samples []Sample `json:"-"`
	Cleared int      `json:"-"`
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
	// events, if set, tells of a revision in place of the one event that describe names.
	events func(r revision[T]) []event.Event
	// counts, if set, is what the edits tally as they are applied, in place of a count of rows.
	counts *Result
	// fields names the cells that show a row in a dry run.
	fields []string
	cells  func(T) []string
	// mayWait says that a ledger which misses the edit admits nobody whom it should refuse. If it is nil, none may wait.
	mayWait func(before *T, after T) bool
	// frozen, if set, knows the rows of archived terms, which an edit must not put back in the ledger.
	frozen func(T) bool
	// prepare runs first, once it is this edit's turn.
	prepare func(tx postgres.Tx) error
	// check refuses revisions that clash with other rows.
	check func(tx postgres.Tx, revisions []revision[T], refuse func(row int, err error)) error
	// review sees the rows saved. It refuses what they add up to, or notes what looks like a mistake.
	review func(tx postgres.Tx, revisions []revision[T], w *enrollment.Warnings, refuse func(row int, err error)) error
	// finish runs after the rows are saved and before they commit. It takes away what must go first.
	finish func(tx postgres.Tx, revisions []revision[T], number int64, refuse func(row int, err error)) error
}

var (
	errDryRun     = errors.New("a dry run is rolled back")
	errNotInForce = enrollment.Retry("The edit is saved, but may not be in force yet; send it again")

	errEditedMeanwhile = enrollment.Refuse(enrollment.EditedMeanwhile, "This was edited after you read it; read it again")
)

// outcome is what an edit's transaction leaves for the ledger.
type outcome struct {
	Result
	changed []ledger.Entry
	// unchanged are put too: an earlier try may have committed them, and died before it told the ledger.
	unchanged []ledger.Entry
	fence     int64
	// urgent means that the ledger must not go on without these entries.
	urgent bool
}

func (e editor[T]) run(ctx context.Context, c *Catalog, o Options, edits []edit[T]) (Result, error) {
	ids := make([]string, len(edits))
	for i, edit := range edits {
		ids[i] = edit.id
	}
	var out outcome
	var revisions []revision[T]
	err := e.table.Edit(ctx, c.store, ids, func(tx postgres.Tx, found map[string]postgres.Revised[T]) error {
		if e.prepare != nil {
			if err := e.prepare(tx); err != nil {
				return err
			}
		}
		refused := refusals{mode: o.Mode}
		revisions = e.revise(o, edits, found, &out, refused.add)
		if e.counts != nil {
			out.Result = *e.counts
		}
		if e.check != nil {
			if err := e.check(tx, revisions, refused.add); err != nil {
				return err
			}
		}
		if err := refused.err(); err != nil {
			return err
		}
		return e.write(ctx, tx, o, revisions, &out, &refused)
	})
	ctx, cancel := afterward(ctx, len(edits))
	defer cancel()
	var mirrorErr error
	switch {
	case errors.Is(err, errDryRun):
		out.Samples, out.Cleared = e.sample(revisions)
		return out.Result, nil
	case err == nil:
		if mirrorErr = c.put(ctx, e.kind, append(out.changed, out.unchanged...), out.fence); mirrorErr != nil && out.urgent {
			err = errNotInForce
		}
	case len(out.changed) > 0:
		mirrorErr = e.mend(ctx, c, idsOf(out.changed)...)
	}
	if mirrorErr != nil {
		slog.WarnContext(ctx, "the ledger missed an edit; the next rebuild or catalog pass brings it", "kind", e.kind, "error", mirrorErr)
	}
	return out.Result, err
}

// afterward gives time to tell the ledger how an edit of some rows ended, whatever the client does now.
func afterward(ctx context.Context, rows int) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second+time.Duration(rows)*100*time.Microsecond)
}

// write leaves in out the entries that the ledger may already have, even if it fails.
func (e editor[T]) write(ctx context.Context, tx postgres.Tx, o Options, revisions []revision[T], out *outcome, refused *refusals) (err error) {
	var number int64
	if len(revisions) > 0 {
		if number, err = e.save(ctx, tx, o, revisions, out); err != nil {
			return err
		}
	}
	if len(revisions) > 0 && e.review != nil {
		var warnings enrollment.Warnings
		if err := cmp.Or(e.review(tx, revisions, &warnings, refused.add), refused.err()); err != nil {
			return err
		}
		out.Warnings = warnings.Sentences()
	}
	// Only now, or a rebuild would wait for the whole of a long import.
	if out.fence, err = tx.HoldFence(ctx); err != nil {
		return err
	}
	if e.finish != nil {
		err = e.finish(tx, revisions, number, refused.add)
	}
	if err = cmp.Or(err, refused.err()); err == nil && o.DryRun {
		return errDryRun
	}
	return err
}

func (e editor[T]) revise(o Options, edits []edit[T], found map[string]postgres.Revised[T], out *outcome, refuse func(int, error)) []revision[T] {
	revisions := make([]revision[T], 0, len(edits))
	for _, edit := range edits {
		var before *T
		row, exists := found[edit.id]
		if exists {
			before = &row.Value
		}
		after, err := edit.apply(before)
		if err != nil {
			refuse(edit.row, err)
			continue
		}
		out.urgent = out.urgent || e.mayWait == nil || !e.mayWait(before, after)
		switch {
		case before == nil:
			out.Created++
		case e.equal(*before, after):
			if out.Unchanged++; e.frozen == nil || !e.frozen(after) {
				out.unchanged = append(out.unchanged, e.entry(after, row.Revision))
			}
			continue
		default:
			out.Updated++
		}
		// An edit that changes nothing is let through: it may be the retry of one whose own write raised the revision.
		if o.IfRevision != nil && !o.IfRevision(row.Revision) {
			refuse(edit.row, errEditedMeanwhile)
			continue
		}
		revisions = append(revisions, revision[T]{edit.row, before, after})
	}
	return revisions
}

// save writes the rows and their events, and returns their revision.
func (e editor[T]) save(ctx context.Context, tx postgres.Tx, o Options, revisions []revision[T], out *outcome) (int64, error) {
	number, err := tx.NextRevision(ctx)
	if err != nil {
		return 0, err
	}
	termIDs := map[string]bool{}
	for chunk := range slices.Chunk(revisions, 4000) {
		values, events := make([]T, len(chunk)), make([]event.Event, 0, len(chunk))
		for i, r := range chunk {
			kind, entityID := e.describe(r)
			if isRemoval(kind) {
				out.Removed++
			}
			if values[i] = r.after; e.events != nil {
				events = append(events, e.events(r)...)
			} else {
				events = append(events, event.New(kind, o.Actor, entityID, r.before, r.after).Because(o.Reason))
			}
		}
		for i := range events {
			termIDs[events[i].Payload.TermID] = true
		}
		if err := e.table.Save(ctx, tx, values, number); err != nil {
			return 0, err
		}
		if err := tx.Journal(ctx, events...); err != nil {
			return 0, err
		}
	}
	if !o.DryRun {
		out.changed = e.entries(revisions, number)
	}
	if o.Mode == Import {
		imported := event.New(event.Imported, o.Actor, string(e.kind), nil, out.Result)
		if len(termIDs) == 1 {
			imported = imported.In(slices.Collect(maps.Keys(termIDs))[0])
		}
		err = tx.Journal(ctx, imported)
	}
	return number, err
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
