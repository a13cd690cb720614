// Package prereq keeps a tree of prerequisites in one CSV cell, as in `(CS 1110 or CS 1111) and MATH 1310 >= C-`.
package prereq

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"registrar/internal/enrollment"
)

type tree = enrollment.Prerequisite

// Format returns the cell that Parse reads as the same tree.
func Format(p tree) string {
	if needsJSON(p) {
		text, _ := json.Marshal(p) // It holds only strings and flags.
		return string(text)
	}
	return format(p)
}

// needsJSON finds what the short form can't say: a list of one, or an odd grade.
func needsJSON(p tree) bool {
	return len(p.Branches()) == 1 || p.MinGrade != "" && !isPlainGrade(p.MinGrade) || slices.ContainsFunc(p.Branches(), needsJSON)
}

func format(p tree) string {
	if p.Code != "" {
		return formatCode(p)
	}
	var parts []string
	for _, branch := range p.Branches() {
		if branch.Code == "" {
			parts = append(parts, "("+format(branch)+")")
		} else {
			parts = append(parts, formatCode(branch))
		}
	}
	if len(p.All) > 0 {
		return strings.Join(parts, " and ")
	}
	return strings.Join(parts, " or ")
}

func formatCode(p tree) string {
	text := p.Code
	if bareCode(text) != text {
		text = strconv.Quote(text)
	}
	if p.MinGrade != "" {
		text += " >= " + p.MinGrade
	}
	if p.Concurrent {
		text += " (concurrent)"
	}
	return text
}

func isPlainGrade(grade string) bool {
	return wholeGrade.MatchString(grade) && grade == enrollment.GradeKey(grade) && !strings.HasSuffix(grade, ".")
}
