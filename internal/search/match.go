package search

import (
	"slices"
	"strings"
	"unicode"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// The lines of an entry's text. Those up to instructorWords have a space after their last word.
const (
	idWords = iota
	codeWords
	nameWords
	topicWords
	detailWords
	numberWords
	instructorWords
	unspacedID
	unspacedCode
	// written has the id, code, name, topic and detail as they were written, folded.
	written
)

// entry is a listing, prepared for matching.
type entry struct {
	pairs pairs
	text  string
	// starts has the place of each line, and first that of the first word that counts.
	starts [written + 1]uint32
	first  uint32
	// termLength is that of the term which opens the unspaced id, if one does.
	termLength uint32
	active     bool
	full       bool
	id         string
	kind       string
	detail     string
	// course is nil for a user.
	course *rules.Course
}

func entryOf(l postgres.Listing) entry {
	e := entry{active: l.Active, id: l.ID, kind: l.Kind, detail: l.Detail}
	var c enrollment.Course
	if l.Course != nil {
		c, e.course = *l.Course, rules.NewCourse(*l.Course)
	}
	var instructors []string
	for _, instructor := range c.Instructors {
		instructors = append(instructors, instructor.Name)
	}
	var lines [written + 1]string
	for i, field := range []string{l.ID, c.Code, l.Name, c.Topic, l.Detail, c.Number, strings.Join(instructors, " ")} {
		folded := fold(field)
		if lines[i] = words(folded) + " "; i <= detailWords {
			lines[written] += folded + "\n"
		}
	}
	// The term in an id such as 2027-SPRING:15463 tells no course from another, so "spring" must not find them all by it.
	if c.TermID != "" && strings.HasPrefix(l.ID, c.TermID+":") {
		term := fold(c.TermID)
		e.first, e.termLength = uint32(len(words(term))), uint32(len(unspaced(words(term))))
		lines[written] = strings.TrimPrefix(lines[written], term)
	}
	lines[unspacedID], lines[unspacedCode] = unspaced(lines[idWords]), unspaced(lines[codeWords])
	for i, line := range lines[:written] {
		e.pairs.add(line)
		e.starts[i+1] = e.starts[i] + uint32(len(line)) + 1
	}
	e.text = strings.Join(lines[:], "\n")
	return e
}

func (e *entry) line(n int) string { return e.text[e.starts[n] : e.starts[n+1]-1] }

// through returns the words up to the end of a line.
func (e *entry) through(n int) string { return e.text[e.first:e.starts[n+1]] }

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
	byInstructor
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
	opensID := len(q.code) > int(e.termLength) && strings.HasPrefix(e.line(unspacedID), q.code)
	opensCode := strings.HasPrefix(e.line(unspacedCode), q.code)
	name, topic, begun := e.line(nameWords), e.line(topicWords), q.phrase[:len(q.phrase)-1]
	switch {
	case opensID && q.spells(e, unspacedID, idWords), opensCode && q.spells(e, unspacedCode, codeWords), e.line(numberWords) == q.phrase:
		return sameID
	case !opensID && !opensCode && !containsAll(e.through(instructorWords), q.starts):
		return q.rankAsWritten(e)
	case name == q.phrase, topic == q.phrase:
		return sameName
	case strings.HasPrefix(e.through(idWords), q.phrase), strings.HasPrefix(e.line(codeWords), q.phrase):
		return idOpensWithWords
	case strings.HasPrefix(name, q.phrase), strings.HasPrefix(topic, q.phrase):
		return nameOpensWithWords
	case e.line(detailWords) == q.phrase:
		return sameDetail
	case containsAll(e.through(topicWords), q.wholes):
		return wholeWords
	case containsAll(e.line(instructorWords), q.wholes):
		return byInstructor
	case opensCode, opensID:
		return idOpens
	case strings.HasPrefix(name, begun), strings.HasPrefix(topic, begun):
		return nameOpens
	case containsAll(e.through(topicWords), q.starts):
		return wordStarts
	}
	return withDetail
}

// spells reports whether the query is the whole of an id or code that it opens.
func (q *query) spells(e *entry, unspacedLine, wordsLine int) bool {
	return len(e.line(unspacedLine)) == len(q.code) && sameNumbers(e.line(wordsLine), q.phrase)
}

func (q *query) rankAsWritten(e *entry) rank {
	if strings.Contains(e.text[e.starts[written]:], q.written) {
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
