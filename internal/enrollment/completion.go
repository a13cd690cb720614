package enrollment

import (
	"cmp"
	"slices"
	"strings"
)

// Completion is a code on a student's record.
type Completion struct {
	Code string `json:"code"`
	// Grade may be InProgress.
	Grade  string `json:"grade"`
	TermID string `json:"termId,omitempty"`
	// FromSeat marks one that archiving made of a seat, and that unarchiving takes back.
	FromSeat bool `json:"fromSeat,omitempty"`
}

// NewCompletion gives each field its one spelling. No grade means InProgress.
func NewCompletion(code, grade, termID string) Completion {
	return Completion{Code: strings.TrimSpace(code), Grade: cmp.Or(GradeKey(grade), InProgress), TermID: termID}
}

// Check returns an InvalidError for the first field that is out of bounds.
func (c Completion) Check(scale Grades) error {
	err := cmp.Or(checkCode("code", c.Code), scale.Check("grade", c.Grade))
	if c.TermID != "" {
		return cmp.Or(err, CheckID("termId", c.TermID))
	}
	return err
}

// Supersedes reports whether c is newer word of the same attempt: it has that code and term, or it grades one in progress.
func (c Completion) Supersedes(old Completion) bool {
	grades := c.Grade != InProgress && old.Grade == InProgress && (c.TermID == "" || old.TermID == "")
	return (c.TermID == old.TermID || grades) && CodeKey(c.Code) == CodeKey(old.Code)
}

// SortCompletions orders a record by term and code, so that the same completions are always the same list.
func SortCompletions(completions []Completion) []Completion {
	slices.SortFunc(completions, func(a, b Completion) int {
		return cmp.Or(strings.Compare(a.TermID, b.TermID), strings.Compare(a.Code, b.Code), strings.Compare(a.Grade, b.Grade))
	})
	return slices.Compact(completions)
}

// CompletionEdit is a row of an imported file.
type CompletionEdit struct {
	Row    int
	UserID string
	Completion
}
