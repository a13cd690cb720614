// Package importer turns catalogs, rosters and students' records, as registrars' systems and spreadsheets
// write them, into edits. It touches no store. docs/importing.md gives the rules.
package importer

import (
	"fmt"

	"registrar/internal/enrollment"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 64 << 20

const (
	maxUnpackedBytes = 512 << 20
	maxRows          = 1_000_000
	// maxNotes keeps an answer readable when every row has the same fault.
	maxNotes = 1000
)

// Options say how to read a file that does not explain itself.
type Options struct {
	// Map holds entries of the form "field=Column". "field=" leaves a field out.
	Map []string
	// Encoding names the encoding of text that is not UTF-8 and has no byte-order mark.
	Encoding string
	// TermID puts every course in one term, whatever the file says. Completions and holds take it if they name none.
	TermID string
	// DefaultCapacity is for new courses whose capacity the file does not give.
	DefaultCapacity *int
	// Grades is the scale of completions and prerequisites.
	Grades enrollment.Grades
	// Wording says how advice names these options.
	Wording enrollment.Wording
}

// Result is what a file asks for. With an error it has no edits, but keeps Header and Columns as
// far as they are known.
type Result[T any] struct {
	Edits []T
	// Skipped lists the first rows that were skipped, and SkippedCount counts them all.
	Skipped      []enrollment.RowNote
	SkippedCount int
	// Columns names the column that fed each field.
	Columns map[string]string
	// Header names every column that was found, and Unused those that fed no field.
	Header, Unused []string
	// Warnings say what was dropped, merged or guessed.
	Warnings []string
}

// read hands each row of data to add, which puts an edit in the list, returns why the row is
// skipped, or leaves a fault in the record.
func read[T any](file []byte, o Options, s schema, list *editList[T], add func(*record) string) (Result[T], error) {
	var result Result[T]
	if len(file) > MaxBytes {
		return result, enrollment.Refuse(enrollment.TooLarge, "The file is larger than %d MiB.", MaxBytes>>20)
	}
	// A bad map is reported after the header is found, since the header is what mends it.
	mapped, mapErr := s.parseMap(o.Map)
	src, err := open(file, o.Encoding, s)
	if err != nil {
		return result, err
	}
	t, err := findTable(src.sheets, s, mapped)
	if err != nil {
		return result, err
	}
	t.beside, t.wording = src.beside, o.Wording
	for _, name := range src.unread {
		t.otherSheets = append(t.otherSheets, enrollment.RowNote{Reason: fmt.Sprintf("file %s is not read", quote(name))})
	}
	result.Header = t.names()
	if t.lastRow-t.header.number > t.maxRows {
		return result, tooManyRows(t.maxRows)
	}
	if mapErr != nil {
		return result, mapErr
	}
	err = s.bind(t, mapped)
	result.Columns = t.fedBy()
	if err != nil {
		return result, err
	}
	result.Unused = t.findSpare()
	skipped, err := t.walk(add)
	if err != nil {
		return result, err
	}
	result.Edits, result.Warnings = list.edits, t.warnings.Sentences()
	result.Skipped, result.SkippedCount = skipped.list(), skipped.rows
	return result, nil
}

// walk hands each row of data to add, and returns the rows that were skipped.
func (t *table) walk(add func(*record) string) (*skipList, error) {
	var bad []enrollment.RowNote
	skipped := skipList{notes: t.otherSheets}
	last := 0
	afterBreak := false
	r := &record{table: t}
	for row, err := range t.rows {
		if err != nil {
			return nil, err
		}
		if row.number-t.header.number > t.maxRows {
			return nil, tooManyRows(t.maxRows)
		}
		if row.number > last+1 {
			skipped.addBlank(last+1, row.number-1)
			afterBreak = true
		}
		last = row.number
		if row.number == t.header.number {
			afterBreak = false
			continue
		}
		reason := t.notData(row, afterBreak)
		afterBreak = reason != ""
		if reason == "" {
			if r.load(row); r.err == nil {
				reason = add(r)
			}
			if r.err != nil {
				if bad = append(bad, enrollment.RowNote{Row: row.number, Reason: r.err.Error()}); len(bad) == maxNotes {
					break
				}
				continue
			}
		}
		if reason != "" {
			skipped.add(row.number, reason)
		}
	}
	if len(bad) > 0 {
		return nil, &enrollment.RowsError{Code: enrollment.InvalidRequest, Rows: bad}
	}
	return &skipped, nil
}

func tooManyRows(limit int) error {
	return enrollment.Refuse(enrollment.TooLarge, "The file has more than %d,000,000 rows. Split it into several.", limit/1_000_000)
}

// skipList keeps the first notes and counts the rest.
type skipList struct {
	notes []enrollment.RowNote
	more  int
	// rows counts every row, listed or not. One note may stand for many blank ones.
	rows int
}

func (s *skipList) add(row int, reason string) {
	s.rows++
	if len(s.notes) >= maxNotes {
		s.more++
		return
	}
	s.notes = append(s.notes, enrollment.RowNote{Row: row, Reason: reason})
}

func (s *skipList) addBlank(first, last int) {
	if first == last {
		s.add(first, "blank row")
		return
	}
	s.rows += last - first
	s.add(first, fmt.Sprintf("blank rows, through row %d", last))
}

func (s *skipList) list() []enrollment.RowNote {
	if s.more > 0 {
		s.notes[len(s.notes)-1].Reason += fmt.Sprintf("; %d more are skipped and not listed", s.more)
	}
	return s.notes
}
