package search

import (
	"slices"
	"strings"
	"unicode"

	"registrar/internal/postgres"
)

// entry is a listing, prepared for matching.
type entry struct {
	pairs pairs
	// text has these lines: the words of the id, the name and the detail, each with a space after the last; the id's
	// words unspaced; and the three as they were written, folded.
	text string
	// ends has the place after each of the first four lines.
	ends   [4]uint16
	active bool
	full   bool
	id     string
	kind   string
	detail string
}

func entryOf(l postgres.Listing) entry {
	e := entry{active: l.Active, id: l.ID, kind: l.Kind, detail: l.Detail}
	id, name, detail := fold(l.ID), fold(l.Name), fold(l.Detail)
	idWords := words(id)
	lines := []string{idWords + " ", words(name) + " ", words(detail) + " ", unspaced(idWords), id, name, detail}
	e.text = strings.Join(lines, "\n")
	end := 0
	for i := range e.ends {
		e.pairs.add(lines[i])
		end += len(lines[i]) + 1
		e.ends[i] = uint16(end)
	}
	return e
}

func (e *entry) idWords() string     { return e.text[:e.ends[0]-1] }
func (e *entry) nameWords() string   { return e.text[e.ends[0] : e.ends[1]-1] }
func (e *entry) detailWords() string { return e.text[e.ends[1] : e.ends[2]-1] }
func (e *entry) code() string        { return e.text[e.ends[2] : e.ends[3]-1] }
func (e *entry) written() string     { return e.text[e.ends[3]:] }

// query is what someone typed, in the forms that entries have.
type query struct {
	pairs   pairs
	written string
	code    string
	// phrase is all its words, with a space after the last.
	phrase string
	// starts are its parts, which may come in any order. The words of a part, such as "cs1110", stay together.
	starts []string
	wholes []string
}

func parse(typed string) *query {
	q := &query{written: strings.TrimSpace(fold(typed))}
	all := words(q.written)
	q.pairs.add(all)
	q.code, q.phrase = unspaced(all), all+" "
	for part := range strings.FieldsFuncSeq(q.written, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		if start := words(part); start != "" && !slices.Contains(q.starts, start) {
			q.starts, q.wholes = append(q.starts, start), append(q.wholes, start+" ")
		}
	}
	return q
}

// rank says how well an entry matches. Lower is better.
type rank uint8

const (
	sameID rank = iota
	sameName
	idOpensWithWords
	nameOpensWithWords
	sameDetail
	wholeWords
	idOpens
	nameOpens
	wordStarts
	withDetail
	insideAWord
	noMatch
)

func (q *query) rank(e *entry) rank {
	if len(q.starts) == 0 {
		return q.rankAsWritten(e)
	}
	idAndName, opensID := e.text[:e.ends[1]], strings.HasPrefix(e.code(), q.code)
	switch {
	case opensID && len(e.code()) == len(q.code) && sameNumbers(e.idWords(), q.phrase):
		return sameID
	case !opensID && !containsAll(e.text[:e.ends[2]], q.starts):
		return q.rankAsWritten(e)
	case e.nameWords() == q.phrase:
		return sameName
	case strings.HasPrefix(e.idWords(), q.phrase):
		return idOpensWithWords
	case strings.HasPrefix(e.nameWords(), q.phrase):
		return nameOpensWithWords
	case e.detailWords() == q.phrase:
		return sameDetail
	case containsAll(idAndName, q.wholes):
		return wholeWords
	case opensID:
		return idOpens
	case strings.HasPrefix(e.nameWords(), q.phrase[:len(q.phrase)-1]):
		return nameOpens
	case containsAll(idAndName, q.starts):
		return wordStarts
	}
	return withDetail
}

func (q *query) rankAsWritten(e *entry) rank {
	if strings.Contains(e.written(), q.written) {
		return insideAWord
	}
	return noMatch
}

// sameNumbers tells "geo 1 1" from "geo 11", which are the same unspaced.
func sameNumbers(a, b string) bool {
	isNot := func(r rune) bool { return !unicode.IsDigit(r) }
	return slices.Equal(strings.FieldsFunc(a, isNot), strings.FieldsFunc(b, isNot))
}

func containsAll(text string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}
