// Package guard marks the edges of a CSV cell with apostrophes, so that a spreadsheet does not run
// it as a formula and an import does not trim it. Text that merely starts or ends with an
// apostrophe, such as 'Tis, is left alone in both directions.
package guard

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const mark = "'"

// Add returns the cell that stands for text.
func Add(text string) string {
	if riskyStart(text) {
		text = mark + text
	}
	if riskyEnd(text) {
		text += mark
	}
	return text
}

// Remove returns the text that a cell stands for.
func Remove(cell string) string {
	if strings.HasPrefix(cell, mark) && riskyStart(cell) {
		cell = cell[len(mark):]
	}
	if strings.HasSuffix(cell, mark) && riskyEnd(cell) {
		cell = cell[:len(cell)-len(mark)]
	}
	return cell
}

// riskyStart looks past apostrophes, so that text which already looks guarded is guarded again.
func riskyStart(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, mark))
	return unicode.IsSpace(first) || strings.ContainsRune("=+-@＝＋－＠", first)
}

func riskyEnd(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, mark))
	return unicode.IsSpace(last)
}
