// Package guard marks the edges of a CSV cell with apostrophes, so that a spreadsheet does not run
// it as a formula and an import does not trim it. Text that merely starts or ends with an
// apostrophe, such as 'Tis, is left alone in both directions.
package guard

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const mark = "'"

var mangled = regexp.MustCompile(`^(?:\d+\.0|\d[.,]\d+E\+\d\d|#N/A|#(?:REF|VALUE|DIV/0|NUM)!|#NAME\?)$`)

// Mangled reports whether a cell looks like what a spreadsheet makes of an id: 1001.0, 1.2E+11 or
// #N/A. Text that really looks so is guarded, which tells the two apart.
func Mangled(cell string) bool {
	return cell != "" && cell[0] <= '9' && mangled.MatchString(cell) // Digits and # sort before letters.
}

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
	text = strings.TrimLeft(text, mark)
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(first) || strings.ContainsRune("=+-@＝＋－＠", first) || Mangled(text)
}

func riskyEnd(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, mark))
	return unicode.IsSpace(last)
}
