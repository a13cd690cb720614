package rules

import (
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// Completion is one whose code is ready to compare.
type Completion struct{ CodeKey, Grade, TermID string }

// CompletionOf prepares a completion.
func CompletionOf(c enrollment.Completion) Completion {
	return Completion{enrollment.CodeKey(c.Code), c.Grade, c.TermID}
}

// Grades reports whether a completion is the outcome of a seat in a term. One with no term is taken to be.
func (c Completion) Grades(codeKey, termID string) bool {
	return c.CodeKey == codeKey && c.Grade != enrollment.InProgress && (c.TermID == "" || c.TermID == termID)
}

// Before reports whether one term starts before another. A term with no first day is before none, and after none.
func (c *Catalog) Before(termID, laterID string) bool {
	start := c.Terms[termID].StartsOn
	return start != "" && start < c.Terms[laterID].StartsOn
}

// Lacks says what a student with a seat in a course lacks of its prerequisites, or "" if nothing, or if a permit excused them.
func (w *World) Lacks(student *Student, courseID string) string {
	j := &judge{World: w, student: student, request: &Request{}}
	j.consider(Item{CourseID: courseID})
	excuses := func(p enrollment.Permit) bool {
		return slices.Contains(p.Waives, enrollment.WaivePrerequisite) && p.Covers(&j.course.Course)
	}
	if j.course == nil || j.meets(&j.course.Prerequisites) || slices.ContainsFunc(student.Permits, excuses) {
		return ""
	}
	return "Needs " + j.describeLack("the student has")
}

var prerequisiteMissing = &Code{
	Name: enrollment.PrerequisiteMissing, letter: 'O',
	Meaning: "The student does not meet the course's prerequisites.",
	Example: "Needs CS 1110 or CS 1111 with a C- or better; you have a D in CS 1110",
}

var errPrerequisiteMissing = prerequisiteMissing.refuse("A prerequisite is missing")

func prerequisitesMet(j *judge) *enrollment.Refusal {
	switch {
	case j.meets(&j.course.Prerequisites):
		return nil
	case j.terse:
		return errPrerequisiteMissing
	case j.id != j.item.CourseID:
		return prerequisiteMissing.refuse("%s needs %s", j.course.Label(), j.describeLack("you have"))
	}
	return prerequisiteMissing.refuse("Needs %s", j.describeLack("you have"))
}

func (j *judge) meets(p *enrollment.Prerequisite) bool {
	if p.Code != "" {
		return j.meetsCode(p)
	}
	for i := range p.Any {
		if j.meets(&p.Any[i]) {
			return true
		}
	}
	for i := range p.All {
		if !j.meets(&p.All[i]) {
			return false
		}
	}
	return len(p.Any) == 0
}

func (j *judge) meetsCode(leaf *enrollment.Prerequisite) bool {
	key := j.course.codeKeys[leaf.Code]
	for _, c := range j.student.Completions {
		if c.CodeKey == key && (c.Grade == enrollment.InProgress || j.Grades.Meets(c.Grade, leaf.MinGrade)) {
			return true
		}
	}
	if leaf.Concurrent && slices.ContainsFunc(j.hoped, func(c *Course) bool { return c.offering.CodeKey == key }) {
		return true
	}
	return j.seatMeets(leaf)
}

func (j *judge) seatMeets(leaf *enrollment.Prerequisite) bool {
	return j.hasUngradedSeat(j.course.codeKeys[leaf.Code], func(termID string) bool {
		return j.Before(termID, j.course.TermID) || (leaf.Concurrent && termID == j.course.TermID)
	})
}

func (j *judge) hasUngradedSeat(codeKey string, inTerm func(string) bool) bool {
	counts := func(c *Course) bool {
		return c.offering.CodeKey == codeKey && inTerm(c.TermID) &&
			!slices.ContainsFunc(j.student.Completions, func(done Completion) bool { return done.Grades(codeKey, c.TermID) })
	}
	return j.adds(counts) || j.keeps(counts)
}

// lack is a tree that is not met, without the branches that are.
func (j *judge) lack(p enrollment.Prerequisite) enrollment.Prerequisite {
	var branches []enrollment.Prerequisite
	for _, branch := range p.Branches() {
		if !j.meets(&branch) {
			branches = append(branches, j.lack(branch))
		}
	}
	switch {
	case len(branches) == 1:
		return branches[0]
	case len(p.All) > 0:
		p.All = branches
	case len(p.Any) > 0:
		p.Any = branches
	}
	return p
}

func (j *judge) describeLack(has string) string {
	lack := j.lack(j.course.Prerequisites)
	var instead []string
	for _, leaf := range lack.Leaves() {
		if had := j.nearest(leaf); had != "" && !slices.Contains(instead, had) {
			instead = append(instead, had)
		}
	}
	if len(instead) == 0 {
		return lack.Words()
	}
	return lack.Words() + "; " + has + " " + strings.Join(instead, " and ")
}

func (j *judge) bestGrade(codeKey string) (best string) {
	bestRank := -1
	for _, c := range j.student.Completions {
		if rank, _ := j.Grades.Rank(c.Grade); c.CodeKey == codeKey && rank > bestRank {
			best, bestRank = c.Grade, rank
		}
	}
	return best
}

// nearest says what the student has of a code that they don't meet, or "" if nothing.
func (j *judge) nearest(leaf enrollment.Prerequisite) string {
	key := j.course.codeKeys[leaf.Code]
	switch best := j.bestGrade(key); {
	case j.hasUngradedSeat(key, func(termID string) bool { return termID == j.course.TermID }):
		return leaf.Code + " only in the same term"
	case best != "":
		return enrollment.WithArticle(best) + " in " + leaf.Code
	}
	return ""
}
