package importer

import (
	"cmp"
	"fmt"
	"strings"

	"registrar/internal/enrollment"
)

// maxCompletionRows has room for 50,000 students with 40 courses each.
const maxCompletionRows = 2_000_000

// Completions reads the courses that students have taken, or are taking.
func Completions(file []byte, o Options) (Result[enrollment.CompletionEdit], error) {
	t := transcripts{scale: o.Grades, termID: o.TermID, attempts: map[string][]attempt{}, codes: map[[2]string]courseCode{}}
	return read(file, o, completionSchema, &t.editList, t.add)
}

var completionSchema = schema{
	fields: []field{
		studentID, codeField, subjectField,
		{
			name: "grade", keys: "grade finalgrade officialgrade lettergrade finallettergrade coursegrade gradeearned gradereceived gradecode " +
				"crsegradeoff grdecode grdecodefinal finalmark mark result",
		},
		rowTerm, rowStatus,
	},
	fillers: "course student of", maxRows: maxCompletionRows, prefer: placeCode,
	review: func(t *table, mapped map[string]string) error {
		if !t.has("code") {
			return enrollment.Invalid("code", "has no column; name one %s, or two%s; %s",
				t.byMap("code", "Column"), t.as("subject=Column and code=Column"), t.found())
		}
		if mapped["code"] == "" && !t.has("subject") && t.mostly(t.columns["code"], isNumber) {
			return enrollment.Invalid("code", "is only a number in %s; name its subject %s, or, if those are whole codes, %s; %s",
				t.nameOf("code"), t.byMap("subject", "Column"), t.wording.Pick("map code to it", "choose that column for the code"), t.found())
		}
		// Without it, a failed course would count as one in progress.
		if t.lacks("grade", mapped) {
			return t.missing("grade", "or, if every course is in progress")
		}
		if !t.has("grade") {
			t.warn("No column has grades, so every course is in progress, and counts as passed.")
		}
		return nil
	},
}

type transcripts struct {
	editList[enrollment.CompletionEdit]
	scale  enrollment.Grades
	termID string
	// attempts has each student's rows so far.
	attempts map[string][]attempt
	// codes is by the cells of subject and code.
	codes map[[2]string]courseCode
}

type courseCode struct {
	text, key string
	sectioned bool
}

type attempt struct {
	codeKey string
	edit    int
}

func (t *transcripts) add(r *record) string {
	code := t.readCode(r)
	e := enrollment.CompletionEdit{
		Row: r.row.number, UserID: r.id(),
		Completion: enrollment.NewCompletion(code.text, t.grade(r.text("grade")), cmp.Or(r.idIn("termId"), t.termID)),
	}
	if r.fail(cmp.Or(enrollment.CheckUserID("userId", e.UserID), e.Check(t.scale))); r.err != nil {
		return ""
	}
	if status := r.text("status"); e.Grade == enrollment.InProgress && cmp.Or(statuses[key(status)], enrollment.Confirmed) != enrollment.Confirmed {
		return "has no grade, and its status is " + quote(status)
	}
	return t.addAttempt(r, code.key, e)
}

// addAttempt lets a term's grade outweigh a blank one, which its lab may have, and which would count as a pass.
func (t *transcripts) addAttempt(r *record, codeKey string, e enrollment.CompletionEdit) (skipped string) {
	attempts := t.attempts[e.UserID]
	for _, a := range attempts {
		switch earlier := &t.edits[a.edit]; {
		case a.codeKey != codeKey || earlier.TermID != e.TermID:
		case earlier.Grade == e.Grade:
			return fmt.Sprintf("the same as row %d", earlier.Row)
		case e.TermID != "" && e.Grade == enrollment.InProgress:
			return fmt.Sprintf("row %d has its grade", earlier.Row)
		case e.TermID != "" && earlier.Grade == enrollment.InProgress:
			earlier.Grade = e.Grade
			return fmt.Sprintf("joined to row %d, which has no grade", earlier.Row)
		}
	}
	if len(attempts) == enrollment.MaxCompletions {
		r.fail(enrollment.Invalid("completions", "of %s must be at most %d", quote(e.UserID), enrollment.MaxCompletions))
		return ""
	}
	t.attempts[e.UserID], t.edits = append(attempts, attempt{codeKey, len(t.edits)}), append(t.edits, e)
	return ""
}

// readCode works out each spelling once, since a large file has few.
func (t *transcripts) readCode(r *record) courseCode {
	cells := [2]string{r.text("subject"), r.idIn("code")}
	code, known := t.codes[cells]
	if !known {
		code.text = r.code()
		if m := wholeCode.FindStringSubmatch(code.text); m != nil {
			if code.sectioned = hasDigit(m[2]); m[2] == "" {
				code.text = strings.ReplaceAll(m[1], "*", " ")
			}
		}
		code.key = enrollment.CodeKey(code.text)
		t.codes[cells] = code
	}
	if code.sectioned {
		r.warn("%s may end in a section. It is kept whole, and meets only a prerequisite that names all of it.", quote(code.text))
	}
	if r.has("subject") && cells[0] == "" && isDigits(code.text) {
		r.fail(enrollment.Invalid("subject", "must not be empty"))
	}
	return code
}

// gradeWords gives the grades that systems spell out.
var gradeWords = map[string]string{
	"inprogress": enrollment.InProgress, "inprog": enrollment.InProgress, "inp": enrollment.InProgress,
	"enrolled": enrollment.InProgress, "registered": enrollment.InProgress, "current": enrollment.InProgress,
	"pass": "P", "passed": "P", "satisfactory": "S", "credit": "CR", "fail": "F", "failed": "F", "nopass": "NP", "nocredit": "NC",
	"unsatisfactory": "U", "withdrawn": "W", "withdrew": "W", "withdrawal": "W", "incomplete": "I", "audit": "AU",
}

// grade returns the scale's spelling, or else the cell, for the refusal to show.
func (t *transcripts) grade(cell string) string {
	known := func(grade string) bool { return t.scale.Check("grade", enrollment.GradeKey(grade)) == nil }
	if cell == "" || known(cell) {
		return cell
	}
	for _, grade := range []string{strings.ReplaceAll(plain(cell), " ", ""), gradeWords[key(cell)]} {
		if known(grade) {
			return grade
		}
	}
	return cell
}
