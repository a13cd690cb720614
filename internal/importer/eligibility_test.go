package importer_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/export"
	"registrar/internal/importer"
)

// eligibilityAfter applies a file's one edit to a course that has every rule, and shows those that differ afterwards.
func eligibilityAfter(t *testing.T, edits []enrollment.CourseEdit) string {
	t.Helper()
	require.Len(t, edits, 1)
	old := enrollment.Course{ID: edits[0].ID, Name: "Old", Capacity: 30, Eligibility: enrollment.Eligibility{
		Prerequisites: enrollment.Prerequisite{Code: "OLD 1"}, RestrictedTo: []string{"OLD"}, Consent: true, Reserves: []enrollment.Reserve{{Tag: "OLD", Seats: 1}},
	}}
	course, err := edits[0].Apply(&old)
	require.NoError(t, err)
	before, after := export.Course(old), export.Course(course)
	var changes []string
	for i := slices.Index(export.CourseHeader, "prerequisites"); i < len(after); i++ {
		if before[i] != after[i] {
			changes = append(changes, export.CourseHeader[i]+"="+after[i])
		}
	}
	return strings.Join(changes, ", ")
}

func TestEligibilityInACourseFile(t *testing.T) {
	const all = "courseId,totalCapacity,prerequisites,restrictedTo,consent,reserves\n"
	for _, c := range []struct{ file, want, warning string }{
		{all + `A,20,B 1 & B 2,X|Y,no,"X=15, Y: 5 until 2027-04-01 08:00 -04:00"`, "prerequisites=B 1 and B 2, restrictedTo=X; Y, consent=, reserves=X: 15; Y: 5 until 2027-04-01T12:00:00Z", ""},
		{all + "A,20,None,none,,", "prerequisites=, restrictedTo=, consent=, reserves=", ""},
		{"courseId,reserves\nA,X: 30", "reserves=X: 30", ""},
		{"courseId,totalCapacity\nA,20", "", ""},
		{"courseId,prerequisites\nA,B 1 or equivalent", "", `"B 1 or equivalent" is not just course codes joined by "and" and "or", so the course's prerequisites are left as they were`},
		{"courseId,prerequisites\nA,B 1 or B 2 and B 3", "", "is ambiguous"},
		{"courseId,consent,reserves\nA,ask,5", "", "left as it was"},
		// Another system's columns refuse nothing.
		{"Course,Seats,Prerequisites\nCS 1,9,cs1", "", "must not name the course itself"},
		{"Course,Seats,Prereqs\nCS 1,9,CS 2 >= 70", "", "no passing grade"},
		{"Course,Seats,Reserves\nCS 1,9,X: 10", "", "more than the capacity"},
		{"Course,Seats,Restricted To\nCS 1,9,Majors only", "", "does not look like restrictedTo"},
		{"Course,Seats,Prereq,PREREQ\nCS 1,9,CS 2,CS 3", "", "Two columns"},
		{"Course,Seats,Prereq\nCS 1,9,CS 2\nCS 1,9,CS 3", "", "differs from row 2"},
		{"Course,Seats,Prereq,Consent\nCS 1,9,,No Special Consent Required\nCS 1,9,CS 3,", "prerequisites=CS 3, consent=", ""},
	} {
		result := readCourses(t, c.file)
		assert.Equal(t, c.want, eligibilityAfter(t, result.Edits), c.file)
		if c.warning == "" {
			assert.Empty(t, result.Warnings, c.file)
		} else {
			assert.Contains(t, strings.Join(result.Warnings, " "), c.warning, c.file)
		}
	}
}

func TestRefusedEligibility(t *testing.T) {
	for file, want := range map[string]string{
		"courseId,prerequisites\nCS-1,CS 2 or cs 1":                      "must not name the course itself",
		"courseId,code,component,prerequisites\nA,CS 1,,CS 1":            "must not name the course itself",
		"courseId,prerequisites\nA,CS 1 >= F":                            "no passing grade",
		"courseId,prerequisites\nA," + strings.Repeat("(", 100_000):      "6 levels",
		"courseId,totalCapacity,reserves\nA,9,X: 5; Y: 5":                "more than the capacity of 9",
		"courseId,reserves\nA,X: 5 until 2027-04-01":                     "needs a time with its offset",
		"courseId,totalCapacity,prerequisites\nA,9,CS 1\nA,9,CS 2":       "differs from row 2",
		"courseId,restrictedTo\nA," + strings.Repeat("long", 20) + "; X": "at most 50 characters",
	} {
		assert.Contains(t, badRows(t, courseError(file))[0].Reason, want)
	}
	assert.ErrorContains(t, courseError("courseId,Kept\nA,five", "reserves=Kept"), "must be tags with their seats")
}

func TestEligibilityInASectionFile(t *testing.T) {
	o := importer.SectionOptions{Term: enrollment.Term{ID: "T", TimeZone: "America/New_York"}}
	const header = "CRN,Subject,Number,Seats,Days,prerequisites,reserves\n"
	result, err := importer.Sections([]byte(header+"1,CS,2110,9,M 9-10am,CS 1110 >= c,X: 2 until 2027-04-01\n,,,,W 9-10am,,"), o)
	require.NoError(t, err)
	assert.Equal(t, "prerequisites=CS 1110 >= C, reserves=X: 2 until "+time.Date(2027, 4, 1, 4, 0, 0, 0, time.UTC).Format(time.RFC3339), eligibilityAfter(t, result.Edits))
	_, err = importer.Sections([]byte(header+"1,CS,2110,9,,CS 2110,"), o)
	assert.ErrorContains(t, err, "must not name the course itself")
}

func TestTagsGrantsAndStaff(t *testing.T) {
	const roster = "userId,name,email,role\n"
	for file, want := range map[string]string{
		"userId,tags\nS,A;B;C;D;a":                          "STUDENT,true,A; B; C; D,VIEWER",
		"Student ID,Tags\nS,\"A, B|C\"\nS,D\nS,":            "STUDENT,true,A; B; C; D,VIEWER",
		"userId,tags,Checked By\nS,A,me":                    "STUDENT,true,A,VIEWER",
		"userId,tags,grants\nS,,":                           "STUDENT,true,,",
		"userId,role,grants\nS,STAFF,operator|Advisor":      "STAFF,true,OLD,ADVISER; OPERATOR",
		"userId,grants\nS,Pell Grant":                       "STUDENT,true,OLD,VIEWER",
		"userId,name,email,Grants\nS,N,s@x,\nT,N,t@x,PELL":  "STUDENT,true,OLD,VIEWER",
		"userId,name,email,Rights\nS,N,s@x,ADVISER":         "STUDENT,true,OLD,VIEWER",
		"userId,Tags\nS," + strings.Repeat("long", 20):      "STUDENT,true,OLD,VIEWER",
		roster + "T,N,t@x,staff\nU,N,,STAFF\nS,N,s@x,STAFF": "STAFF,true,OLD,VIEWER",
		roster + "S,N,s@x,STAFF\nS,N,s@x,STUDENT":           "STUDENT,true,OLD,VIEWER",
	} {
		result, err := readUsers(file)
		require.NoError(t, err, file)
		u, err := result.Edits[0].Apply(&enrollment.User{
			ID: "S", Name: "N", Email: "s@x", Role: enrollment.Student, Active: true, Tags: []string{"OLD"}, Grants: []enrollment.Grant{enrollment.Viewer},
		})
		require.NoError(t, err)
		assert.Equal(t, "S", result.Edits[0].ID, file)
		assert.Equal(t, want, strings.Join(export.User(u)[3:], ","), file)
	}
	_, err := readUsers("userId,grants\nS,ROOT")
	require.ErrorContains(t, err, "row 2: grants must each be")
	_, err = readUsers("userId,Rights\nS,everything", "grants=Rights")
	require.ErrorContains(t, err, "must each be")
	_, err = readUsers("userId,tags\nS," + strings.Repeat("long", 20))
	require.ErrorContains(t, err, "row 2: tags must be at most 50 characters")
}
