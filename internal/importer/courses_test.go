package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/export"
	"registrar/internal/importer"
)

func readCourses(t *testing.T, file string, entries ...string) importer.Result[enrollment.CourseEdit] {
	t.Helper()
	result, err := importer.Courses([]byte(file), importer.Options{Map: entries})
	require.NoError(t, err)
	return result
}

func courseError(file string, entries ...string) error {
	_, err := importer.Courses([]byte(file), importer.Options{Map: entries})
	return err
}

func badRows(t *testing.T, err error) []enrollment.RowNote {
	t.Helper()
	var rows *enrollment.RowsError
	require.ErrorAs(t, err, &rows)
	assert.Equal(t, enrollment.InvalidRequest, rows.Code)
	return rows.Rows
}

func invalidField(t *testing.T, err error) string {
	t.Helper()
	var invalid *enrollment.InvalidError
	require.ErrorAs(t, err, &invalid)
	return invalid.Field
}

func TestOnlyColumnsInTheFileAreSet(t *testing.T) {
	result := readCourses(t, "Code,Capacity,Status,Waitlist\nCS  50,30,Closed,7\nCS 51,,Open,0\n")
	assert.Equal(t, []enrollment.CourseEdit{{Row: 2, ID: "CS-50", Capacity: new(30)}, {Row: 3, ID: "CS-51"}}, result.Edits)

	result = readCourses(t, "courseId,courseName,description,isActive,waitlistCapacity\nCS 50,,,,\n")
	assert.Equal(t, []enrollment.CourseEdit{{Row: 2, ID: "CS 50", Description: new(""), WaitlistCapacity: new(*int)}}, result.Edits)
}

func TestWhichColumnIsTheID(t *testing.T) {
	for file, want := range map[string]string{
		"COURSEID,COURSE,Seats\n123.0,CS 50,1":           "CS-50",
		"Course ID,Course,Seats\nCS 50,Algebra 1,1":      "CS-50",
		"Course ID,Course,Seats\n123.0,Linear Algebra,1": "123",
		"Subject,Course,CRN,Seats\nCS,50,40011,1":        "40011",
		"ID,Course Code,Seats\n7,6.006,1":                "6.006",
		"Course,Seats\nLinear Algebra,1":                 "Linear-Algebra",
	} {
		assert.Equal(t, want, readCourses(t, file).Edits[0].ID, file)
	}
}

func TestSectionsAreSummed(t *testing.T) {
	result := readCourses(t, "Course,Enrolled,Days\nA 1,2.0,M 9-10\nB 1,,TBA\nA 1,3,F 9-10\nC 1,1,TBA\n")
	require.Len(t, result.Edits, 3)
	assert.Equal(t, []int{6, 0, 2}, []int{*result.Edits[0].Capacity, *result.Edits[1].Capacity, *result.Edits[2].Capacity})
	assert.Empty(t, *result.Edits[0].Meetings)

	require.ErrorContains(t, courseError("Dept,Course,Enrolled\nCS,101,5\nART,101,5"), `row 3: courseId "101" is also in row 2`)
}

func TestRepeatedIDs(t *testing.T) {
	result := readCourses(t, "Course,Seats\nA 1,5\nA  1,5.0\n")
	assert.Len(t, result.Edits, 1)
	assert.Equal(t, []enrollment.RowNote{{Row: 3, Reason: "the same as row 2"}}, result.Skipped)

	require.ErrorContains(t, courseError("Course,Seats\nA 1,5\nA 1,6\n"), `row 3: courseId "A-1" is also in row 2`)
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]int{"51.0": 51, "51,0": 51, "1,200": 1200, "1\u202f200,0": 1200, "1.2E+02": 120, "３０": 30} {
		assert.Equal(t, want, *readCourses(t, "id;seats\nA;"+text).Edits[0].Capacity, text)
	}
	for _, text := range []string{"1.200", "1.000", "2.5", "-1", "NaN", "Inf", "0x10", "n/a", "1000001", "1e300", "30 or so"} {
		require.ErrorContains(t, courseError("id;seats\nA;"+text), "row 2: totalCapacity", text)
	}
	for text, want := range map[string]float64{"1 - 12": 1, "0.5–3": 0.5, "1,5": 1.5, "3.000": 3, "4 credits": 4, "": 0} {
		assert.InDelta(t, want, *readCourses(t, "id;units\nA;"+text).Edits[0].Credits, 0, text)
	}
}

func meetingsOf(t *testing.T, file string) string {
	t.Helper()
	cells := export.Course(enrollment.Course{Meetings: *readCourses(t, file).Edits[0].Meetings})
	return cells[slices.Index(export.CourseHeader, "meetings")]
}

func TestMeetings(t *testing.T) {
	for text, want := range map[string]string{
		"TuTh 12:30pm - 1:45pm":                    "TUE THU 12:30-13:45",
		"MWF 09:00-09:50":                          "MON WED FRI 09:00-09:50",
		"TR 0930-1045":                             "TUE THU 09:30-10:45",
		"TTh 1:00–2:15 P.M.":                       "TUE THU 13:00-14:15",
		"MTWTF 11-12:15pm":                         "MON TUE WED THU FRI 11:00-12:15",
		"Mon-Thu 11am to noon":                     "MON TUE WED THU 11:00-12:00",
		"M-W-F 8.00-9.00":                          "MON WED FRI 08:00-09:00",
		"RFSU 10pm-12am":                           "THU FRI SAT SUN 22:00-24:00",
		"Tuesdays and Thursdays, 14:00-15:00":      "TUE THU 14:00-15:00",
		"Mo/We 9am-10am, Fr 2pm-5pm\nTBA":          "MON WED 09:00-10:00; FRI 14:00-17:00",
		"Sa 9:00-12:00 (2027-01-25 - 5/17/2027)":   "SAT 09:00-12:00 from 2027-01-25 until 2027-05-17",
		"Su 9:00-12:00 until 2027-05-07; M 9-10am": "SUN 09:00-12:00 until 2027-05-07; MON 09:00-10:00",
		"TBA": "",
	} {
		assert.Equal(t, want, meetingsOf(t, "id,meetings\nA,\""+text+`"`), text)
	}
	for text, want := range map[string]string{
		"MWF":                         "must be days and times",
		"Xy 9:00-10:00":               "must be days and times",
		"M 9:00-10:00 in odd weeks":   "must be days and times",
		"MW 1:00-2:15":                "morning or afternoon",
		"M 10:00-12:00am":             "morning or evening",
		"M 12:10am-12:40":             "morning or evening",
		"T-Th 9:00-10:00":             "list each day",
		"M 10:00-09:00":               "must be after the start",
		"M 9:75-10:00":                "must have times",
		"M 9-10 from 01/02/2027":      "day or the month first",
		strings.Repeat("M 9-10;", 51): "at most 50",
	} {
		require.ErrorContains(t, courseError("id,meetings\nA,"+text), want, text)
	}
}

func TestMeetingsInSeveralColumns(t *testing.T) {
	const header = "id,Days,Start Time,End Time,Start Date,End Date\n"
	assert.Equal(t, "MON WED 09:00-10:15 from 2027-01-25 until 2027-05-07", meetingsOf(t, header+"A,M W,9:00 AM,10:15:00,25.01.2027,7 May 2027"))
	assert.Empty(t, meetingsOf(t, header+"A,TBA,,,2027-01-25,2027-05-07"))
	assert.Equal(t, "FRI 13:00-14:00", meetingsOf(t, "id,Days,Time\nA,F,1-2pm"))
	require.ErrorContains(t, courseError(header+"A,MW,9:00,,,"), "row 2: meetings")
}

func TestMap(t *testing.T) {
	const file = "Spring offerings\nKürzel;Plätze;Term\nA 1;5;Spring\n"
	result, err := importer.Courses([]byte(file), importer.Options{})
	assert.Equal(t, "courseId", invalidField(t, err))
	require.ErrorContains(t, err, `"Kürzel", "Plätze", "Term"`)
	assert.Equal(t, []string{"Kürzel", "Plätze", "Term"}, result.Header)

	assert.Equal(t, "totalCapacity", invalidField(t, courseError(file, "courseId=Kürzel")))
	assert.Nil(t, readCourses(t, file, "courseId=Kürzel", "totalCapacity=").Edits[0].Capacity)

	result = readCourses(t, file, "courseId=kürzel", "totalCapacity=Plätze", "termId=")
	assert.Equal(t, []enrollment.CourseEdit{{Row: 3, ID: "A-1", Capacity: new(5)}}, result.Edits)
	assert.Equal(t, map[string]string{"courseId": "Kürzel", "totalCapacity": "Plätze"}, result.Columns)

	for _, entries := range [][]string{{"courseId"}, {"room=Term"}, {"courseId=Nope"}, {"courseId=Term", "courseId=Kürzel"}} {
		assert.Equal(t, "map", invalidField(t, courseError(file, entries...)), entries)
	}
	require.ErrorContains(t, courseError("id,Seats,seats\nA,1,2"), "two columns")
}

func TestOnlyAnExportsSpellingGivesSectionFields(t *testing.T) {
	const rows = "\nA,9,GEO 1,11,01,LEC,x,true\n"
	plain := readCourses(t, "courseId,Seats,Code,Number,Section,Component,Group,Repeatable"+rows)
	assert.Equal(t, []enrollment.CourseEdit{{Row: 2, ID: "A", Capacity: new(9)}}, plain.Edits)

	assert.Equal(t, []enrollment.CourseEdit{{
		Row: 2, ID: "A", Capacity: new(9), Code: new("GEO 1"), Number: new("11"), Section: new("01"),
		Component: new("LEC"), Group: new("x"), Repeatable: new(true),
	}}, readCourses(t, "courseId,Seats,code,number,section,component,group,repeatable"+rows).Edits)

	mapped := readCourses(t, "courseId,Seats,Course,Type\nA,9,GEO 1,LAB\n", "catalogCode=Course", "component=Type")
	assert.Equal(t, []enrollment.CourseEdit{{Row: 2, ID: "A", Capacity: new(9), Code: new("GEO 1"), Component: new("LAB")}}, mapped.Edits)
}
