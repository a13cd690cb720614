package enrollment

import (
	"fmt"
	"slices"
)

// Warnings collects what looks like a mistake in a write that is taken all the same. However many rows
// earn one, only a few of each kind are spelled out.
type Warnings struct{ list []warning }

type warning struct {
	format, text string
	row, more    int
}

// Add notes a warning, whose kind is its format. row is its row in an imported file, or 0.
func (w *Warnings) Add(row int, format string, args ...any) {
	const spelledOut = 3
	text := fmt.Sprintf(format, args...)
	if i := slices.IndexFunc(w.list, func(had warning) bool { return had.text == text }); i >= 0 {
		w.list[i].more++
		return
	}
	alike := 0
	for i := range w.list {
		if w.list[i].format != format {
			continue
		}
		if alike++; alike == spelledOut {
			w.list[i].more++
			return
		}
	}
	w.list = append(w.list, warning{format: format, text: text, row: row})
}

// Sentences returns the warnings in the order of their arrival, or nil.
func (w *Warnings) Sentences() []string {
	var sentences []string
	for _, each := range w.list {
		switch {
		case each.row > 0 && each.more > 0:
			each.text = fmt.Sprintf("Row %d, and %d more like it: %s", each.row, each.more, each.text)
		case each.row > 0:
			each.text = fmt.Sprintf("Row %d: %s", each.row, each.text)
		case each.more > 0:
			each.text += fmt.Sprintf(" (And %d more like it.)", each.more)
		}
		sentences = append(sentences, each.text)
	}
	return sentences
}
