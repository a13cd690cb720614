package demo

import (
	"fmt"
	"maps"
	"slices"

	"registrar/internal/enrollment"
)

var passingGrades = []string{"A", "A", "A-", "B+", "B+", "B", "B", "B-", "C+", "C"}

// transcript has a student's completions by their codes.
type transcript map[string]enrollment.Completion

func (t transcript) pass(userID, code, termID string) {
	if _, had := t[code]; !had || termID != "" {
		t[code] = enrollment.NewCompletion(code, passingGrades[pick(userID+code, len(passingGrades))], termID)
	}
}

func (t transcript) meet(userID string, p enrollment.Prerequisite) {
	if p.Code != "" {
		t.pass(userID, p.Code, "")
	}
	for _, branch := range slices.Concat(p.All, p.Any[:min(1, len(p.Any))]) {
		t.meet(userID, branch)
	}
}

// transcripts give each student their major's first courses, a grade for each past seat, and what their present seats need.
func transcripts(courses []enrollment.Course, seats []enrollment.Pair) []enrollment.List[enrollment.Completion] {
	records := map[string]transcript{studentID(1): {}}
	for code, grade := range map[string]string{"COMPSCI 10": "A-", "COMPSCI 11": "D", "CLASSIC 10": "B+", "MATH 10": ""} {
		records[studentID(1)][code] = enrollment.NewCompletion(code, grade, "")
	}
	for student := 2; student <= students; student++ {
		id := studentID(student)
		records[id] = transcript{}
		for topic := range 3 {
			records[id].pass(id, fmt.Sprintf("%s %d", majorOf(student).code, 10+topic), "")
		}
	}
	byID := map[string]enrollment.Course{}
	for _, c := range courses {
		byID[c.ID] = c
	}
	for _, seat := range seats {
		if c := byID[seat.CourseID]; c.TermID == PastTerm {
			records[seat.UserID].pass(seat.UserID, c.Code, PastTerm)
		} else {
			records[seat.UserID].meet(seat.UserID, c.Prerequisites)
		}
	}
	var lists []enrollment.List[enrollment.Completion]
	for _, id := range slices.Sorted(maps.Keys(records)) {
		lists = append(lists, enrollment.List[enrollment.Completion]{UserID: id, Items: enrollment.SortCompletions(slices.Collect(maps.Values(records[id])))})
	}
	return lists
}
