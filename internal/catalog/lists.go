package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres"
)

// listEditor is what is particular to editing students' completions, holds or permits.
type listEditor[T any] struct {
	part[enrollment.List[T]]
	limit int
	same  func(a, b T) bool
	// replaces, if set, pairs a new item with an old one that it is an update of.
	replaces func(added, gone T) bool
	// text shows an item in a dry run.
	text   func(T) string
	events func(userID string, added, gone []T) []event.Event
	// withdraws gives the ledger the edit before it commits.
	withdraws bool
	// freeText means that an item could name its student, so an erased one gets none.
	freeText bool
}

// listEdit makes one student's new items from a copy of the old.
type listEdit[T any] struct {
	row    int
	userID string
	// named counts the items that the edit asks for.
	named int
	apply func(old []T) ([]T, error)
}

// without lists the items that others lacks.
func (l listEditor[T]) without(items, others []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(a T) bool { return slices.ContainsFunc(others, func(b T) bool { return l.same(a, b) }) })
}

func itemsOf[T any](list *enrollment.List[T]) []T {
	if list == nil {
		return nil
	}
	return list.Items
}

// run's Result counts items, where an editor's own would count students.
func (l listEditor[T]) run(ctx context.Context, c *Catalog, o Options, listEdits ...listEdit[T]) (Result, error) {
	type listRevision = revision[enrollment.List[T]]
	var counts Result
	edits := make([]edit[enrollment.List[T]], len(listEdits))
	for i, e := range listEdits {
		edits[i] = edit[enrollment.List[T]]{e.row, e.userID, func(old *enrollment.List[T]) (enrollment.List[T], error) {
			items, err := l.revise(e, itemsOf(old), &counts)
			return enrollment.List[T]{UserID: e.userID, Items: append([]T{}, items...)}, err
		}}
	}
	return editor[enrollment.List[T]]{
		part: l.part, counts: &counts,
		equal:    func(a, b enrollment.List[T]) bool { return slices.EqualFunc(a.Items, b.Items, l.same) },
		describe: func(r listRevision) (event.Kind, string) { return event.Kind{}, r.after.UserID },
		events: func(r listRevision) []event.Event {
			return l.events(r.after.UserID, l.without(r.after.Items, itemsOf(r.before)), l.without(itemsOf(r.before), r.after.Items))
		},
		fields: []string{"userId", string(l.kind)}, cells: l.cells,
		check: func(tx postgres.Tx, revisions []listRevision, refuse func(int, error)) error {
			given := func(r listRevision) []string {
				if !l.freeText || len(r.after.Items) == 0 {
					return nil
				}
				return []string{r.after.UserID}
			}
			if err := refuseErased(ctx, tx, revisions, given, refuse); err != nil {
				return err
			}
			return checkUsers(ctx, tx, o.Mode, revisions, func(list enrollment.List[T]) string { return list.UserID }, refuse)
		},
		finish: func(tx postgres.Tx, revisions []listRevision, number int64, _ func(int, error)) error {
			if !l.withdraws || len(revisions) == 0 {
				return nil
			}
			return c.withdraw(ctx, tx, l.kind, l.entries(revisions, number))
		},
	}.run(ctx, c, o, edits)
}

func (l listEditor[T]) revise(e listEdit[T], old []T, counts *Result) ([]T, error) {
	tooMany := enrollment.Invalid(string(l.kind), "of %s must be at most %d", e.userID, l.limit)
	if e.named > l.limit {
		return nil, tooMany
	}
	items, err := e.apply(slices.Clone(old))
	if len(items) > max(l.limit, len(old)) {
		return nil, cmp.Or(err, tooMany)
	}
	added, gone := l.without(items, old), l.without(old, items)
	counts.Unchanged += max(0, e.named-len(added))
	for _, item := range added {
		if i := slices.IndexFunc(gone, func(g T) bool { return l.replaces != nil && l.replaces(item, g) }); i >= 0 {
			counts.Updated, gone = counts.Updated+1, slices.Delete(gone, i, i+1)
		} else {
			counts.Created++
		}
	}
	counts.Updated, counts.Removed = counts.Updated+len(gone), counts.Removed+len(gone)
	return items, err
}

func (l listEditor[T]) cells(list enrollment.List[T]) []string {
	texts := make([]string, len(list.Items))
	for i, item := range list.Items {
		texts[i] = l.text(item)
	}
	return []string{list.UserID, strings.Join(texts, "; ")}
}

// byStudent gathers a file's rows into an edit for each student, who is refused under their first row.
func byStudent[Row, T any](rows []Row, read func(Row) (row int, userID string, item T), merge func(old, named []T) ([]T, error)) []listEdit[T] {
	var edits []listEdit[T]
	named := map[string][]T{}
	for _, r := range rows {
		row, userID, item := read(r)
		if named[userID] == nil {
			edits = append(edits, listEdit[T]{row: row, userID: userID, apply: func(old []T) ([]T, error) { return merge(old, named[userID]) }})
		}
		named[userID] = append(named[userID], item)
	}
	for i := range edits {
		edits[i].named = len(named[edits[i].userID])
	}
	return edits
}
