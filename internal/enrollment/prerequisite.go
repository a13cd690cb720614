package enrollment

import (
	"cmp"
	"slices"
	"strings"
)

// Limits on a tree of prerequisites. A lone code has a depth of 1.
const (
	MaxPrerequisiteDepth = 6
	MaxPrerequisiteCodes = 50
)

// Prerequisite is a code, or all or any of some others. The zero Prerequisite asks for nothing.
type Prerequisite struct {
	All      []Prerequisite `json:"all,omitempty"`
	Any      []Prerequisite `json:"any,omitempty"`
	Code     string         `json:"code,omitempty"`
	MinGrade string         `json:"minGrade,omitempty"`
	// Concurrent lets a seat in the same term count.
	Concurrent bool `json:"concurrent,omitempty"`
}

// IsZero reports whether no field is set.
func (p Prerequisite) IsZero() bool {
	return p.All == nil && p.Any == nil && p.Code == "" && p.MinGrade == "" && !p.Concurrent
}

// Equal reports whether two trees are the same, branch for branch.
func (p Prerequisite) Equal(o Prerequisite) bool {
	return p.Code == o.Code && p.MinGrade == o.MinGrade && p.Concurrent == o.Concurrent &&
		slices.EqualFunc(p.All, o.All, Prerequisite.Equal) && slices.EqualFunc(p.Any, o.Any, Prerequisite.Equal)
}

// Branches is All or Any, and empty for a code.
func (p Prerequisite) Branches() []Prerequisite {
	if len(p.All) > 0 {
		return p.All
	}
	return p.Any
}

// Leaves lists the codes of a tree, in order.
func (p Prerequisite) Leaves() (leaves []Prerequisite) {
	if p.Code != "" {
		return []Prerequisite{p}
	}
	for _, branch := range p.Branches() {
		leaves = append(leaves, branch.Leaves()...)
	}
	return leaves
}

func (p Prerequisite) tidy() Prerequisite {
	p.Code, p.MinGrade, p.All, p.Any = strings.TrimSpace(p.Code), GradeKey(p.MinGrade), slices.Clone(p.All), slices.Clone(p.Any)
	for i, branch := range p.Branches() {
		p.Branches()[i] = branch.tidy()
	}
	return p
}

// Check returns an InvalidError for a tree that is malformed or past a limit.
func (p Prerequisite) Check() error {
	if p.IsZero() {
		return nil
	}
	if err := p.checkShape(1); err != nil {
		return err
	}
	if n := len(p.Leaves()); n > MaxPrerequisiteCodes {
		return Invalid("prerequisites", "must name at most %d codes, and name %d", MaxPrerequisiteCodes, n)
	}
	return nil
}

func (p Prerequisite) checkShape(depth int) error {
	isCode := p.Code != ""
	switch {
	case depth > MaxPrerequisiteDepth:
		return Invalid("prerequisites", "must have a depth of at most %d levels", MaxPrerequisiteDepth)
	case isCode == (p.All != nil || p.Any != nil) || (p.All != nil && p.Any != nil):
		return Invalid("prerequisites", "must have just one of all, any and code in each place")
	case isCode:
		return cmp.Or(checkCode("prerequisites.code", p.Code), CheckLine("prerequisites.minGrade", p.MinGrade, maxGrade))
	case len(p.Branches()) == 0:
		return Invalid("prerequisites", "must not have an empty all or any")
	case p.MinGrade != "" || p.Concurrent:
		return Invalid("prerequisites", "must have minGrade and concurrent only beside a code")
	}
	for _, branch := range p.Branches() {
		if err := branch.checkShape(depth + 1); err != nil {
			return err
		}
	}
	return nil
}

// CheckGrades returns an InvalidError for a minGrade that is no passing grade of a scale.
func (p Prerequisite) CheckGrades(scale Grades) error {
	for _, leaf := range p.Leaves() {
		if rank, _ := scale.Rank(leaf.MinGrade); leaf.MinGrade != "" && rank == 0 {
			return Invalid("prerequisites.minGrade", "%q is no passing grade of the scale, which REGISTRAR_GRADES sets", leaf.MinGrade)
		}
	}
	return nil
}

// Words says what a tree asks for, as in "CS 1110 or CS 1111 with a C- or better".
func (p Prerequisite) Words() string {
	branches := p.Branches()
	if len(branches) == 1 {
		return branches[0].Words()
	}
	if len(branches) == 0 {
		branches = []Prerequisite{p}
	}
	grade, joint, with := branches[0].MinGrade, " or ", " with "
	if slices.ContainsFunc(branches, func(b Prerequisite) bool { return b.MinGrade != grade }) {
		grade = ""
	}
	if len(p.All) > 0 {
		joint, with = " and ", ", each with "
	}
	words := make([]string, len(branches))
	for i, branch := range branches {
		words[i] = branch.wordsInList(grade != "")
	}
	if grade == "" {
		return strings.Join(words, joint)
	}
	return strings.Join(words, joint) + with + WithArticle(grade) + " or better"
}

func (p Prerequisite) wordsInList(gradeFollows bool) string {
	if p.Code == "" {
		return "(" + p.Words() + ")"
	}
	var notes []string
	if p.MinGrade != "" && !gradeFollows {
		notes = append(notes, p.MinGrade+" or better")
	}
	if p.Concurrent {
		notes = append(notes, "may be taken in the same term")
	}
	if len(notes) == 0 {
		return p.Code
	}
	return p.Code + " (" + strings.Join(notes, ", ") + ")"
}
