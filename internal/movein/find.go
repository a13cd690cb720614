package movein

import (
	"cmp"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
	"registrar/internal/rules"
)

// finder finds the course that a row names.
type finder struct {
	*campus
	// termID is the one term that the import is for, or empty.
	termID   string
	numbered map[classNumber][]*rules.Course
	// foreign is the first term of the file's that is unknown here, and is taken to mean termID.
	foreign string
}

type classNumber struct{ termID, digits string }

// numberIn ignores the leading zeros that a spreadsheet drops.
func numberIn(termID, number string) classNumber {
	return classNumber{termID, strings.TrimLeft(number, "0")}
}

func newFinder(c *campus, termID string) *finder {
	f := &finder{campus: c, termID: termID, numbered: map[classNumber][]*rules.Course{}}
	for _, course := range c.Courses {
		if course.Active && course.Number != "" && course.TermID != "" {
			number := numberIn(course.TermID, course.Number)
			f.numbered[number] = append(f.numbered[number], course)
		}
	}
	return f
}

// termOf returns the term that a row is in, as far as is known. An error is for the whole file.
func (f *finder) termOf(row importer.Enrollment) (string, error) {
	if _, known := f.Terms[row.TermID]; known {
		return row.TermID, nil
	}
	if f.termID != "" && row.TermID != "" {
		if f.foreign = cmp.Or(f.foreign, row.TermID); f.foreign != row.TermID {
			return "", enrollment.Invalid("termId", "%q could stand for the file's %q or, as in row %d, its %q; import each term from a file of its own",
				f.termID, f.foreign, row.Row, row.TermID)
		}
	}
	return f.termID, nil
}

// find returns a course, a refusal of the row, or an error for the whole file.
func (f *finder) find(row importer.Enrollment) (*rules.Course, *enrollment.Refusal, error) {
	termID, err := f.termOf(row)
	if err != nil {
		return nil, nil, err
	}
	if f.termID != "" && termID != f.termID {
		return nil, enrollment.Refuse(enrollment.InvalidRequest, "The row is for %s, and the import for %s", termID, f.termID), nil
	}
	// Either column may hold either: a file's "course" is often its class number, and a catalog's id often was one.
	id, number := cmp.Or(row.CourseID, row.Number), cmp.Or(row.Number, row.CourseID)
	named, numbered := cmp.Or(f.Courses[id], f.Courses[number]), f.numbered[numberIn(termID, number)]
	inTerm := named != nil && (termID == "" || named.TermID == "" || named.TermID == termID)
	switch {
	case inTerm && (named.ID == row.CourseID || len(numbered) == 0):
		return named, nil, nil
	case len(numbered) == 1:
		return numbered[0], nil, nil
	case len(numbered) > 1:
		return nil, enrollment.Refuse(enrollment.InvalidRequest, "%d courses of %s have the class number %s; name one by its id", len(numbered), termID, number), nil
	case named != nil:
		return nil, enrollment.Refuse(enrollment.CourseNotFound, "Course %s is in %s, not in %s", named.ID, named.TermID, termID), nil
	case termID != "":
		return nil, enrollment.Refuse(enrollment.CourseNotFound, "No course of %s has the id or class number %s", termID, number), nil
	case row.CourseID != "" || len(f.numbered) == 0:
		return nil, enrollment.Refuse(enrollment.CourseNotFound, "Course %s was not found", id), nil
	case row.TermID != "":
		return nil, nil, enrollment.Invalid("termId", "%q of row %d is no term here; give the term that it stands for as the term of the whole import", row.TermID, row.Row)
	}
	return nil, nil, enrollment.Invalid("termId", "is needed, as a column or for the whole import: the class number %q of row %d may be in any term", number, row.Row)
}
