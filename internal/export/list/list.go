// Package list keeps several texts in one CSV cell, as in `Hall 1; "Annex; east"`.
package list

import (
	"strconv"
	"strings"
)

// Join returns the cell for some items. It is empty if they all are.
func Join(items []string) string {
	cells := make([]string, len(items))
	for i, item := range items {
		if cells[i] = item; strings.ContainsAny(item, `;"`) || item != strings.TrimSpace(item) {
			cells[i] = strconv.Quote(item)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return strings.Join(cells, "; ")
}

// Split returns the items of a cell, without the empty ones at its end.
func Split(cell string) []string {
	var items []string
	for cell = strings.TrimSpace(cell); cell != ""; cell = strings.TrimSpace(cell) {
		item, rest, _ := strings.Cut(cell, ";")
		item = strings.TrimSpace(item)
		if quoted, err := strconv.QuotedPrefix(cell); err == nil && cell[0] == '"' {
			if after := strings.TrimSpace(cell[len(quoted):]); after == "" || after[0] == ';' {
				item, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it.
				rest = strings.TrimPrefix(after, ";")
			}
		}
		items, cell = append(items, item), rest
	}
	for len(items) > 0 && items[len(items)-1] == "" {
		items = items[:len(items)-1]
	}
	return items
}
