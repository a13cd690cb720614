package importer

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/export/guard"
)

// A record reads one row of data by field, and keeps the first fault that it meets.
type record struct {
	*table
	row row
	err error
}

func (r *record) load(next row) {
	r.row, r.err = next, nil
	width := min(len(r.header.cells), len(next.cells))
	switch {
	case next.badQuotes:
		r.err = errors.New(`a quote is misplaced or never closed; inside a quoted cell, write " as ""`)
	case r.delimited && len(next.cells) == 1 && len(r.header.cells) > 2:
		r.err = fmt.Errorf("has one cell, but the header has %d; is it cut short, or separated another way?", len(r.header.cells))
	case r.delimited && strings.Join(next.cells[width:], "") != "":
		r.err = fmt.Errorf("has %d cells, but the header has %d; put quotes around text that holds the separator", len(next.cells), width)
	}
}

// warn notes something about the row. The text reads on from "Row 7: ".
func (r *record) warn(format string, args ...any) { r.warnings.Add(r.row.number, format, args...) }

func (r *record) fail(err error) { r.err = cmp.Or(r.err, err) }

// text returns a field's cell, or "" if the file has no such column.
func (r *record) text(field string) string {
	i, ok := r.columns[field]
	if !ok {
		return ""
	}
	return guard.Remove(r.row.cell(i))
}

func (r *record) id() string { return r.idIn(r.idField) }

// idIn reads a field that holds an id, or returns "" if the file has no such column.
func (r *record) idIn(field string) string {
	if !r.has(field) {
		return ""
	}
	cell := r.row.cell(r.columns[field])
	if !guard.Mangled(cell) {
		return guard.Remove(cell)
	}
	whole, ok := strings.CutSuffix(cell, ".0")
	if !ok {
		r.fail(enrollment.Invalid(field, "%s is what a spreadsheet shows in place of an id; format the column as text", quote(cell)))
	}
	return whole
}

// value parses a field. It returns nil, which leaves the stored value alone, if there is no column.
func value[T any](r *record, field string, parse func(string) (T, error)) *T {
	if !r.has(field) {
		return nil
	}
	text := r.text(field)
	v, err := parse(text)
	if err != nil {
		r.fail(enrollment.Invalid(field, "%s %v", quote(text), err))
	}
	return &v
}

// filledValue is value for a field that cannot be empty: a blank cell leaves it alone too.
func filledValue[T any](r *record, field string, parse func(string) (T, error)) *T {
	if r.text(field) == "" {
		return nil
	}
	return value(r, field, parse)
}

// quote shows a user's text in a message: escaped, and cut short.
func quote(text string) string {
	const shown = 60
	if len(text) > shown {
		return fmt.Sprintf("%q…", strings.ToValidUTF8(text[:shown], ""))
	}
	return fmt.Sprintf("%q", text)
}

// editList holds one edit for each id, in the file's order.
type editList[T any] struct {
	edits []T
	index map[string]int
	// rests holds a hash of the unused cells of each edit's row.
	rests []uint64
}

var restSeed = maphash.MakeSeed()

// put adds an edit, unless its id has one: then it returns that one, and whether their rows differ
// in the columns that are not read.
func (l *editList[T]) put(r *record, id string, edit T) (earlier *T, restDiffers bool) {
	var rest uint64
	for _, i := range r.spare {
		if i >= len(r.row.cells) {
			break
		}
		if cell := r.row.cells[i]; cell != "" {
			rest = rest*31 + maphash.String(restSeed, cell) + maphash.Comparable(restSeed, i)
		}
	}
	if i, ok := l.index[id]; ok {
		return &l.edits[i], l.rests[i] != rest
	}
	if l.index == nil {
		l.index = map[string]int{}
	}
	l.index[id] = len(l.edits)
	l.edits, l.rests = append(l.edits, edit), append(l.rests, rest)
	return nil, false
}

// repeats judges a row whose id an earlier row has. It is skipped if it asks for the same, and is a fault if not.
func (r *record) repeats(id string, earlierRow int, same, restDiffers bool) (skipped string) {
	switch {
	case !same:
		r.fail(enrollment.Invalid(r.idField, "%s is also in row %d, with other values", quote(id), earlierRow))
	case restDiffers:
		r.warn("%s is also in row %d, and differs only in unused columns, so this row is skipped. "+
			"If they are two, map %s to a column that tells them apart.", quote(id), earlierRow, r.idField)
		return fmt.Sprintf("has the id of row %d, and differs from it in unused columns", earlierRow)
	}
	return fmt.Sprintf("the same as row %d", earlierRow)
}
