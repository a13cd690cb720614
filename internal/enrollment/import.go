package enrollment

import (
	"fmt"
	"strings"
)

// RowNote says why a row of an imported file was skipped or refused. Rows count from 1, as a
// spreadsheet shows them.
type RowNote struct {
	Row    int    `json:"row"`
	Reason string `json:"reason"`
}

// RowsError refuses a whole import because of some of its rows.
type RowsError struct {
	Code Code
	Rows []RowNote
}

func (e *RowsError) Error() string {
	const spelledOut = 10
	var b strings.Builder
	b.WriteString("Nothing was imported")
	for i, note := range e.Rows {
		if i == spelledOut {
			fmt.Fprintf(&b, "; and %d more", len(e.Rows)-i)
			break
		}
		fmt.Fprintf(&b, "; row %d: %s", note.Row, note.Reason)
	}
	return b.String()
}
