package prereq

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/export/list"
)

// These errors are for text that is no tree. They read on from the text.
var (
	ErrProse     = errors.New(`is not just course codes joined by "and" and "or"`)
	ErrAmbiguous = errors.New(`is ambiguous: it mixes "and" with "or" without parentheses`)
)

const (
	grade = `[\pL\d][\pL\d.]{0,9}[-+−–]?`
	// letterGrade is for phrases, where any other word could be prose.
	letterGrade = `[a-d][-+−–]?`
	orBetter    = `(?:an? )?(?:grade of )?(` + letterGrade + `) or (?:better|higher|above)`
	concurrent  = `(?:(?:may|can) be (?:taken )?)?concurrent(?:ly)?`
)

var (
	label      = regexp.MustCompile(`(?i)^pre-?req(?:uisite)?(?:s|\(s\))? ?: ?`)
	and        = regexp.MustCompile(`(?i)^(?:and\b|&&?)`)
	or         = regexp.MustCompile(`(?i)^(?:or\b|\|\|?)`)
	wholeGrade = regexp.MustCompile(`^` + grade + `$`)
	gradeMark  = regexp.MustCompile(`^(?:>=|≥) ?(` + grade + `)`)
	gradeNote  = regexp.MustCompile(`(?i)^\(` + orBetter + `\)`)
	withGrade  = regexp.MustCompile(`(?i)^with ` + orBetter + `\b`)
	sameTerm   = regexp.MustCompile(`(?i)^(?:\(` + concurrent + `\)|` + concurrent + `\b)`)
)

// Parse reads a cell, in the short form or as JSON. The error for a tree that is malformed or past a limit is an InvalidError.
func Parse(text string) (enrollment.Prerequisite, error) {
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "{") {
		return parseJSON(text)
	}
	p := parser{rest: strings.TrimSuffix(label.ReplaceAllString(oneSpace(text), ""), ".")}
	if list.IsNone(p.rest) || strings.EqualFold(p.rest, "no prerequisites") {
		return tree{}, nil
	}
	parsed, err := p.list(0)
	switch {
	case err != nil:
		return tree{}, err
	case p.rest != "":
		return tree{}, ErrProse
	case p.mixed:
		return tree{}, ErrAmbiguous
	}
	return parsed, parsed.Check()
}

// oneSpace leaves the spaces between quotes as they are.
func oneSpace(text string) string {
	return spaces.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " "
	})
}

var spaces = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[\s\pZ]+`)

func parseJSON(text string) (p tree, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p); err != nil || decoder.InputOffset() < int64(len(text)) {
		return tree{}, enrollment.Invalid("prerequisites", "must be one JSON tree of all, any, code, minGrade and concurrent, with a depth of at most %d levels",
			enrollment.MaxPrerequisiteDepth)
	}
	if repeatsField(json.NewDecoder(strings.NewReader(text))) {
		return tree{}, enrollment.Invalid("prerequisites", "must not have a field twice in one JSON object")
	}
	return p, p.Check()
}

// repeatsField reads one value of valid JSON. Of a repeated field, decoding would keep only the last.
func repeatsField(decoder *json.Decoder) bool {
	opening, _ := decoder.Token()
	if _, nests := opening.(json.Delim); !nests {
		return false
	}
	var names []string
	for decoder.More() {
		if opening == json.Delim('{') {
			token, _ := decoder.Token()
			name, _ := token.(string)
			if slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) }) {
				return true
			}
			names = append(names, name)
		}
		if repeatsField(decoder) {
			return true
		}
	}
	_, _ = decoder.Token()
	return false
}

type parser struct {
	rest  string
	codes int
	mixed bool
}

// take passes over a pattern, if it is next, and returns its last group.
func (p *parser) take(pattern *regexp.Regexp) (group string, found bool) {
	m := pattern.FindStringSubmatch(p.rest)
	if m == nil {
		return "", false
	}
	p.skip(len(m[0]))
	return m[len(m)-1], true
}

func (p *parser) skip(bytes int) { p.rest = strings.TrimPrefix(p.rest[bytes:], " ") }

// list reads terms with and, or with or, between them. open counts the parentheses around it.
func (p *parser) list(open int) (tree, error) {
	var terms []tree
	var all, either bool
	for {
		term, err := p.term(open, len(terms) == 0)
		if err != nil {
			return tree{}, err
		}
		terms = append(terms, term)
		if _, found := p.take(and); found {
			all = true
		} else if _, found := p.take(or); found {
			either = true
		} else {
			break
		}
	}
	switch p.mixed = p.mixed || all && either; {
	case all:
		return tree{All: terms}, nil
	case either:
		return tree{Any: terms}, nil
	}
	return terms[0], nil
}

func (p *parser) term(open int, first bool) (term tree, err error) {
	switch {
	case !strings.HasPrefix(p.rest, "("):
		term.Code, err = p.code()
	case open == enrollment.MaxPrerequisiteDepth:
		err = enrollment.Invalid("prerequisites", "must have a depth of at most %d levels", enrollment.MaxPrerequisiteDepth)
	default:
		p.skip(1)
		if term, err = p.list(open + 1); err == nil && !strings.HasPrefix(p.rest, ")") {
			err = ErrProse
		} else if err == nil {
			p.skip(1)
		}
	}
	if err != nil {
		return tree{}, err
	}
	_, before := p.take(sameTerm)
	least, found := p.take(gradeMark)
	if !found {
		least, found = p.take(gradeNote)
	}
	// After a later term, the phrase could be about the earlier ones too.
	if !found && first {
		least, _ = p.take(withGrade)
	}
	_, after := p.take(sameTerm)
	qualify(&term, enrollment.GradeKey(least), before || after)
	return term, nil
}

// qualify gives what follows a term to each of its codes. One that has a grade keeps it.
func qualify(p *tree, least string, concurrent bool) {
	if p.Code != "" {
		p.MinGrade, p.Concurrent = cmp.Or(p.MinGrade, least), p.Concurrent || concurrent
	}
	for i := range p.Branches() {
		qualify(&p.Branches()[i], least, concurrent)
	}
}

func (p *parser) code() (string, error) {
	code := bareCode(p.rest)
	written := code
	if strings.HasPrefix(p.rest, `"`) {
		written, _ = strconv.QuotedPrefix(p.rest) // A bad one leaves no code.
		code, _ = strconv.Unquote(written)
	}
	if code == "" {
		return "", ErrProse
	}
	if p.codes++; p.codes > enrollment.MaxPrerequisiteCodes {
		return "", enrollment.Invalid("prerequisites", "must name at most %d codes", enrollment.MaxPrerequisiteCodes)
	}
	p.skip(len(written))
	return code, nil
}
