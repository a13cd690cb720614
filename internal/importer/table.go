package importer

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"registrar/internal/enrollment"
)

const (
	// headRows is how many rows are searched for the header, and headSheets how many sheets.
	headRows   = 100
	headSheets = 100
	// headCells ends the search early in a sheet of absurdly wide rows.
	headCells = 100_000
	// maxLabelBytes is the length beyond which a cell is not taken for a column's name.
	maxLabelBytes = 100
)

type row struct {
	number    int
	cells     []string
	badQuotes bool
}

// trim takes the spaces off each cell, and reports whether any text is left.
func (r row) trim() (filled bool) {
	for i, cell := range r.cells {
		r.cells[i] = strings.TrimSpace(cell)
		filled = filled || r.cells[i] != ""
	}
	return filled
}

func (r row) filled() (cells int) {
	for _, cell := range r.cells {
		if cell != "" {
			cells++
		}
	}
	return cells
}

func (r row) cell(i int) string {
	if i < 0 || i >= len(r.cells) {
		return ""
	}
	return r.cells[i]
}

// rows yields the rows that are not blank, from the top each time that it is called.
type rows = iter.Seq2[row, error]

// A sheet is one place where the table may be. Only those of a workbook or a zip have names.
type sheet struct {
	name string
	rows rows
	// delimited means that separators divide the cells, so a row can have too few or too many.
	delimited bool
	// lastRow is set where it is known without reading the rows, for a quick refusal.
	lastRow int
}

type table struct {
	sheet
	header row
	// sample is the first rows below the header.
	sample []row
	// known counts the fields that the header names, and labels its cells that could be names.
	known, labels int
	// columns gives each field's place in a row.
	columns     map[string]int
	idField     string
	maxRows     int
	otherSheets []enrollment.RowNote
	// mapped gives the columns that the user chose.
	mapped map[string]string
	// guessed marks the fields that were bound by their column's words, and unsure those by only some of them.
	guessed, unsure map[string]bool
	// dateOrder rewrites a date such as 01/02/2027 as YYYY-MM-DD, if the file's other dates show how.
	dateOrder string
	// spare lists the columns that feed no field.
	spare []int
	// beside holds the files that came with this one in a zip.
	beside   map[string][]sheet
	warnings enrollment.Warnings
	wording  enrollment.Wording
}

// findTable takes as the header the first row that names the most fields. When no row names two,
// it takes the one with the most labels, so that the user is shown columns to map.
func findTable(sheets []sheet, s schema, mapped map[string]string) (*table, error) {
	fieldOf := s.recogniser(mapped)
	var found []*table
	var failure error
	for _, sh := range sheets[:min(len(sheets), headSheets)] {
		head, err := sh.head()
		failure = cmp.Or(failure, err)
		var best *table
		for i, r := range head {
			t := &table{sheet: sh, header: r, sample: head[i+1:], idField: s.fields[0].name, maxRows: cmp.Or(s.maxRows, maxRows)}
			if t.rate(fieldOf); !r.badQuotes && (best == nil || compareHeaders(t, best) > 0) {
				best = t
			}
		}
		if best != nil {
			found = append(found, best)
		}
	}
	if len(found) == 0 {
		return nil, cmp.Or(failure, enrollment.Invalid("file", "is empty, or has no row that can be read as a header"))
	}
	best := slices.MaxFunc(found, compareHeaders)
	// A name that was wrapped by hand could not be typed in a map.
	for i, name := range best.header.cells {
		best.header.cells[i] = oneLine(name)
	}
	last := ""
	for _, t := range found {
		// Text is offered once for each separator.
		if t.name != best.name && t.name != last {
			last = t.name
			best.otherSheets = append(best.otherSheets, enrollment.RowNote{
				Reason: fmt.Sprintf("sheet %s: only sheet %s is read", quote(t.name), quote(best.name)),
			})
		}
	}
	return best, nil
}

func (s sheet) head() ([]row, error) {
	var head []row
	cells := 0
	for r, err := range s.rows {
		if err != nil {
			return head, err
		}
		head = append(head, r)
		if cells += len(r.cells); len(head) == headRows || cells > headCells {
			break
		}
	}
	return head, nil
}

func (t *table) rate(fieldOf func(string) string) {
	named := map[string]bool{}
	for _, cell := range t.header.cells {
		if cell == "" || len(cell) > maxLabelBytes || unicode.IsDigit(rune(cell[0])) {
			continue
		}
		t.labels++
		if field := fieldOf(cell); field != "" {
			named[field] = true
		}
	}
	t.known = len(named)
}

func compareHeaders(a, b *table) int {
	if a.known < 2 && b.known < 2 {
		return cmp.Compare(a.labels+a.known, b.labels+b.known)
	}
	return cmp.Compare(a.known, b.known)
}

func (t *table) names() []string {
	return slices.DeleteFunc(slices.Clone(t.header.cells), func(name string) bool { return name == "" })
}

func (t *table) fedBy() map[string]string {
	names := make(map[string]string, len(t.columns))
	for field, i := range t.columns {
		names[field] = t.header.cells[i]
	}
	return names
}

// nameOf quotes the name of a field's column.
func (t *table) nameOf(field string) string { return quote(t.header.cells[t.columns[field]]) }

// findSpare notes the columns that feed no field, and returns their names. One with no name counts if it has values.
func (t *table) findSpare() []string {
	var names []string
	for i, name := range t.header.cells {
		if t.bound(i) {
			continue
		}
		t.spare = append(t.spare, i)
		if name != "" {
			names = append(names, name)
		} else if slices.ContainsFunc(t.sample, func(r row) bool { return r.cell(i) != "" && t.notData(r, false) == "" }) {
			names = append(names, fmt.Sprintf("(column %d)", i+1))
		}
	}
	return names
}

// warn notes something about the whole file.
func (t *table) warn(format string, args ...any) { t.warnings.Add(0, format, args...) }

func (t *table) has(field string) bool {
	_, ok := t.columns[field]
	return ok
}

// find returns the place of the first column whose name has the key, or -1.
func (t *table) find(k string) int {
	return slices.IndexFunc(t.header.cells, func(name string) bool { return name != "" && key(name) == k })
}

// mostly reports whether more than half of a column's first values pass the test.
func (t *table) mostly(column int, test func(string) bool) bool {
	lead := 0
	for _, r := range t.sample {
		if cell := r.cell(column); test(cell) {
			lead++
		} else if cell != "" && t.notData(r, false) == "" {
			lead--
		}
	}
	return lead > 0
}
