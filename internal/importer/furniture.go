package importer

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	totalLabel = regexp.MustCompile(`(?i)^(?:(?:(?:.* )?(?:sub-?)?totals?|sum)` +
		`(?: (?:seats|courses|sections|students|users|rows|records|enrollment|capacity|credits))?` +
		`(?: ?[:(].*| for .*)?)$`)
	noteLabel = regexp.MustCompile(`^[#*(]|:$|: |^\d+ (?:rows?|records?)\b|^Page \d`)
)

// notData says why a row is a report's furniture, or returns "" for a row of data. In doubt a row
// is data, where a fault is refused and not passed over. afterBreak says that the row follows a
// blank row or other furniture, which is where footers are.
func (t *table) notData(r row, afterBreak bool) string {
	if r.number < t.header.number {
		return "above the header"
	}
	if r.badQuotes {
		return ""
	}
	var first, last string
	firstColumn := 0
	filled, words, rules, repeats := 0, 0, 0, 0
	for i, cell := range r.cells {
		if cell == "" {
			continue
		}
		last = cell
		if filled++; filled == 1 {
			first, firstColumn = cell, i
		} else if strings.ContainsFunc(cell, unicode.IsLetter) {
			words++
		}
		if len(cell) > 1 && strings.Trim(cell, "-=_+~` ") == "" {
			rules++
		}
		if oneLine(cell) == t.header.cell(i) {
			repeats++
		}
	}
	id := r.cell(t.columns[t.idField])
	wide := len(t.header.cells) > 2
	switch {
	case repeats == filled && filled > 1:
		return "the header again"
	case rules == filled:
		return "a line of dashes"
	case words == 0 && totalLabel.MatchString(first):
		return "a total: " + quote(first)
	case filled == 1 && isProse(first),
		filled == 1 && (afterBreak || len(r.cells) == 1) && wide && !isMisseparated(first) && !strings.ContainsFunc(first, unicode.IsDigit),
		wide && (filled == 1 || filled == 2 && isProse(last) && (id == last || id == "")) && t.isMisfit(firstColumn, first),
		filled == 2 && strings.HasSuffix(first, ":"),
		filled == 2 && afterBreak && wide && (isProse(id) || id == "" && words == 1 && isProse(first)):
		return "a note: " + quote(first)
	}
	return ""
}

// isMisfit knows words in a column whose full rows have numbers or codes.
func (t *table) isMisfit(column int, cell string) bool {
	if !strings.ContainsFunc(cell, unicode.IsLower) || isMisseparated(cell) {
		return false
	}
	like := hasDigit
	if hasDigit(cell) {
		if !strings.Contains(cell, " ") {
			return false
		}
		like = isNumber
	}
	lead := 0
	for _, r := range t.sample {
		switch other := r.cell(column); {
		case other == "" || r.filled() < 3:
		case like(other):
			lead++
		default:
			lead--
		}
	}
	return lead > 0
}

// isMisseparated knows a whole row that was written with another separator.
func isMisseparated(cell string) bool { return strings.Count(cell, ";")+strings.Count(cell, "\t") > 1 }

// isProse tells a remark from an id.
func isProse(cell string) bool {
	if isMisseparated(cell) {
		return false
	}
	return noteLabel.MatchString(cell) || len(strings.Fields(cell)) > 2 && strings.ContainsFunc(cell, unicode.IsLower)
}
