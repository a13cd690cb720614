package importer

import (
	"cmp"
	"errors"
	"reflect"
	"strings"

	"registrar/internal/enrollment"
)

// Enrollment is a row of a file of enrollments. It has a CourseID, a Number, or both.
type Enrollment struct {
	Row      int
	UserID   string
	CourseID string
	// Number is a class number, which means something only within a term.
	Number string
	TermID string
	Status enrollment.Status
	// Credits is nil for the course's own.
	Credits *float64
}

// Enrollments reads who has, waits for, or has dropped which course.
func Enrollments(file []byte, o Options) (Result[Enrollment], error) {
	e := enrollments{since: -1, lastSince: map[string]string{}}
	s := schema{fields: enrollmentFields, fillers: "of", member: "enrollments.csv", review: e.review}
	result, err := read(file, o, s, &e.editList, e.add)
	if err == nil {
		result.Edits = append(result.Edits, e.dropped...)
		result.Warnings = append(result.Warnings, e.doubts()...)
	}
	return result, err
}

// The fields of files whose rows are about a student.
var (
	// Not a roster's keys: here "sourcedId" is the row's own.
	studentID = field{
		name: "userId", keys: "userid usersourcedid studentid studentnumber studentno sisuserid sisid emplid idnumber netid id student user",
		words: "student id, user id, student number, user number, student code, campus id", fillers: "number campus", needed: true,
	}
	rowTerm   = field{name: "termId", keys: "termid term termcode strm semester", words: "term", fillers: "id code"}
	rowStatus = field{name: "status", keys: "status enrollmentstatus enrolmentstatus enrlstatus stdntenrlstatus registrationstatus regstatus statuscode state"}
)

var enrollmentFields = []field{
	studentID,
	{name: "courseId", keys: "courseid classsourcedid sectionid classid coursecode course", words: "course id, course code", needed: true},
	{name: "number", keys: "number classnumber classnbr crn", words: classNumbers, fillers: "course", needed: true},
	rowTerm,
	rowStatus,
	{
		name: "credits", keys: "credits credit units credithours unitstaken unttaken hours", words: "credits", fillers: "hours enrolled",
		fits: parses(parseCredits),
	},
}

type enrollments struct {
	editList[Enrollment]
	// dropped is apart, since a pair may be dropped many times, and taken again.
	dropped []Enrollment
	// since is the column of an export that tells when a student joined, or -1. lastSince has each waitlist's latest.
	since     int
	lastSince map[string]string
}

func (e *enrollments) review(t *table, mapped map[string]string) error {
	if !t.has("courseId") && !t.has("number") {
		return enrollment.Invalid("courseId", "has no column; name one %s, or one of class numbers%s; %s", t.byMap("courseId", "Column"), t.as("number=Column"), t.found())
	}
	// Without it, those who dropped a course would get it back.
	if _, chosen := mapped["status"]; !chosen && !t.has("status") {
		for i, name := range t.header.cells {
			if name != "" && !t.bound(i) && t.mostly(i, isStatusWord) {
				return enrollment.Invalid("status", "may be in %s; if so, %s, and if every row is a seat, %s", quote(name), t.mapIt("status", name), t.goWithout("status"))
			}
		}
	}
	e.since = t.find("since")
	return nil
}

func (e *enrollments) add(r *record) string {
	row := Enrollment{
		Row: r.row.number, UserID: r.id(), CourseID: r.idIn("courseId"), Number: r.idIn("number"), TermID: r.idIn("termId"),
		Status:  *cmp.Or(value(r, "status", parseStatus), new(enrollment.Confirmed)),
		Credits: filledValue(r, "credits", parseChosenCredits),
	}
	if r.fail(row.check()); r.err != nil {
		return ""
	}
	if row.Status == enrollment.Cancelled {
		e.dropped = append(e.dropped, row)
		return ""
	}
	if earlier, _ := e.put(r, row.pair(), row); earlier != nil {
		row.Row = earlier.Row
		return r.repeats(row.UserID+" in "+cmp.Or(row.Number, row.CourseID), earlier.Row, reflect.DeepEqual(*earlier, row), false)
	}
	if since := r.row.cell(e.since); row.Status == enrollment.Waitlisted && strings.HasSuffix(since, "Z") {
		if since < e.lastSince[row.CourseID] {
			r.warn("Waitlists are joined in the file's order, which is not that of %s. Sort the file by that column to keep each student's place.", quote(r.header.cells[e.since]))
		}
		e.lastSince[row.CourseID] = max(since, e.lastSince[row.CourseID])
	}
	return ""
}

// doubts finds a file that is a log of adds and drops, where the last row of a pair would be the one that counts.
func (e *enrollments) doubts() []string {
	var doubts enrollment.Warnings
	for _, row := range e.dropped {
		if i, taken := e.index[row.pair()]; taken && e.edits[i].Row < row.Row {
			doubts.Add(row.Row, "This drop is skipped, and row %d gives the student the same course. If the drop came later, delete that row.", e.edits[i].Row)
		}
	}
	return doubts.Sentences()
}

func (e *Enrollment) pair() string {
	return e.UserID + "\x00" + e.CourseID + "\x00" + e.Number + "\x00" + e.TermID
}

func (e *Enrollment) check() error {
	err := enrollment.CheckUserID("userId", e.UserID)
	if e.CourseID != "" || e.Number == "" {
		err = cmp.Or(err, enrollment.CheckID("courseId", e.CourseID))
	}
	if e.Number != "" {
		err = cmp.Or(err, enrollment.CheckID("number", e.Number))
	}
	if e.TermID != "" {
		err = cmp.Or(err, enrollment.CheckID("termId", e.TermID))
	}
	if e.Credits != nil && err == nil {
		err = enrollment.Move{CourseID: cmp.Or(e.CourseID, e.Number), Status: e.Status, Credits: *e.Credits}.Check()
	}
	return err
}

// statuses has the words and codes of student systems. "W" is left out: it is waiting in one, and withdrawn in another.
var statuses = func() map[string]enrollment.Status {
	words := map[string]enrollment.Status{}
	for status, keys := range map[enrollment.Status]string{
		enrollment.Confirmed:  "confirmed enrolled enroled enrl registered webregistered active e r re rw",
		enrollment.Waitlisted: "waitlisted waitlist onwaitlist waitinglist waiting wait wl offered",
		enrollment.Cancelled:  "cancelled canceled dropped drop webdrop dropdelete withdrawn withdrew deleted tobedeleted inactive d dd dw wd",
	} {
		for k := range strings.FieldsSeq(keys) {
			words[k] = status
		}
	}
	return words
}()

// isStatusWord leaves out the codes, which could be sections or grades.
func isStatusWord(cell string) bool { return len(cell) > 2 && statuses[key(cell)] != "" }

func parseStatus(text string) (enrollment.Status, error) {
	switch status, known := statuses[key(text)]; {
	case known:
		return status, nil
	case text == "":
		return enrollment.Confirmed, nil
	case key(text) == "w":
		return "", errors.New("could be waitlisted or withdrawn; write the word")
	}
	return "", errors.New("must be enrolled, waitlisted or dropped")
}

func parseChosenCredits(text string) (float64, error) {
	credits, err := parseCredits(text)
	if err != nil || credits.least != credits.most {
		return 0, errors.New("must be one number, such as 3 or 1.5")
	}
	return credits.least, nil
}
