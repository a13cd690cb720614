package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"registrar/internal/enrollment"
	"registrar/internal/export"
	"registrar/internal/importer"
)

func TestCampusCatalogs(t *testing.T) {
	// Lines are separated by " / ". A course is its id, capacity, credits and meetings.
	for _, c := range []struct{ file, want, warning string }{
		{"CRN,Capacity,Start Time,End Time,Days of Week / 1,9,09:00 AM,09:50 AM,MW / 2,9,ARRANGED,,MTWRF", "1 9 0 MON WED 09:00-09:50 / 2 9 0", "have no times"},
		{"CRN,Seats,Meeting Time,Class Days / 1,9,9-10am,F", "1 9 0 FRI 09:00-10:00", ""},
		{"CRN,Seats,Meeting Time / 1,9,F 9-10am", "1 9 0 FRI 09:00-10:00", ""},
		{"CRN,Seats,Start Time,End Time / 1,9,9am,10am", "1 9 0", "no column of days"},
		{"CRN,Seats,Days,Time / 1,9,,9-10am", "1 9 0", "have no days"},
		{"CRN,Seats,Days of Week / 1,9,MW", "1 9 0", "has no times"},
		{"CRSE_NO,MAXENROLL,Room Capacity,Credit Hrs / ART 1,9,200,3", "ART-1 9 3", ""},
		{"Code,Seats,Enrollment Limit / ART 1,9,8", "ART-1 8 0", `could be in "Seats"`},
		{
			"course_code,call_number,Capacity,scheduled_days,scheduled_time_start,scheduled_time_end / ART X1,1,9,M,9:00am,10:00am / ART X1,2,9,T,1:00pm,2:00pm",
			"1 9 0 MON 09:00-10:00 / 2 9 0 TUE 13:00-14:00", "several sections",
		},
		{"Course,Section,Seats / ART 1,01,9 / ART 1,02,9", "ART-1-01 9 0 / ART-1-02 9 0", "several sections"},
		{"Course,Teacher,Seats / ART 1,Ames,9 / ART 1,Bell,9", "ART-1 9 0", "differs only in unused columns"},
		{"Course ID,Course Title,Course Name,Total / 700,ART 1,Clay,10 / and,,,", "ART-1 12 0", "past enrollment"},
		{"Code;Enrolled;Date / T1;30;02/11/2022 / T1;25;09/11/2022", "T1 36 0", "several dates"},
		{"Code;Section;Enrolled;Date / T1;A;30;02/11/2022 / T1;B;20;09/11/2022", "T1 60 0", "added up"},
		{"CRN,Seats,Credit Hours / 1,9,3 hours. / 2,9,1 TO 4 hours. / 3,9,3 OR 4 hours.", "1 9 3 / 2 9 1-4 / 3 9 3-4", ""},
		{"CRN,Seats,Units,Days,Room / 1,9,3,M 9-10am,A / 1,,,F 2-4pm,B", "1 9 3 MON 09:00-10:00; FRI 14:00-16:00", "another meeting"},
		{"CRN,Enrolled,Days / 1,10,M 9-10am / 1,10,F 2-4pm", "1 12 0 MON 09:00-10:00; FRI 14:00-16:00", "counted once"},
		{"CRN,Seats,Days / 1,9,Su 22:00-01:00 until 2027-05-02", "1 9 0 SUN 22:00-01:00 until 2027-05-02", "past midnight"},
		{"Subject,Catalog Nbr,Section,Cap / ART,101,1,9 / BIO,101,2,8", "ART-101 9 0 / BIO-101 8 0", `joins "Subject" and "Catalog Nbr"`},
		{"Dept,Course Number,Section No,Cap / ART,101,1,9 / ART,101,2,8", "ART-101-1 9 0 / ART-101-2 8 0", "several sections"},
		{"CRN,Seats,Credits / 1,9,1.0-3.0 credit hour(s) / 2,9,3/4", "1 9 1-3 / 2 9 3-4", ""},
		{"CRN,Seats,Days,Begin,End / 1,9,F,7:00 PM,7:00 AM", "1 9 0 FRI 19:00-07:00", "past midnight"},
		{"CRN,Seats,Days Taught,BEG_TM,END_TM / 1,9,TR,0930,1045", "1 9 0 TUE THU 09:30-10:45", `"Days Taught", whose name`},
		{"CRN,Planned Capacity,Seats Remaining,Room Cap / 1,9,2,80", "1 9 0", `"Planned Capacity", whose name`},
		{"CRN,Seats,Exam Day,Exam Start,Exam End / 1,9,F,9am,11am", "1 9 0", ""},
		{"CRN,Seats,Class Days,Class Hours / 1,9,MW,14:00-15:15", "1 9 0 MON WED 14:00-15:15", ""},
		{"CRN,Seats,Schedule Type,Hours / 1,9,Lecture,3", "1 9 0", ""},
		{"CRN,Seats,Days,Class Start,Class End / 1,9,M 9-10am,2027-01-25,2027-05-07", "1 9 0 MON 09:00-10:00 from 2027-01-25 until 2027-05-07", ""},
	} {
		for _, separator := range []string{",", "\t"} {
			result, err := importer.Courses([]byte(strings.NewReplacer(" / ", "\n", ",", separator).Replace(c.file)), importer.Options{})
			require.NoError(t, err, c.file)
			var got []string
			for _, e := range result.Edits {
				course, err := e.Apply(nil)
				require.NoError(t, err, c.file)
				cells, credits := export.Course(course), strings.TrimSuffix(fmt.Sprintf("%g-%g", course.Credits, course.CreditsMax), "-0")
				got = append(got, strings.TrimSpace(fmt.Sprintf("%s %d %s %s", course.ID, course.Capacity, credits, cells[slices.Index(export.CourseHeader, "meetings")])))
			}
			assert.Equal(t, c.want, strings.Join(got, " / "), c.file)
			assert.Contains(t, strings.Join(result.Warnings, "\n"), c.warning, c.file)
			assert.Equal(t, c.warning == "", len(result.Warnings) == 0, result.Warnings)
		}
	}
	require.ErrorContains(t, courseError("id,meetings\nA,M 11:30pm-12:20pm"), "must be after the start")
	assert.Len(t, readCourses(t, "Course ID,Title,Seats\n700,Clay,10\nand,,", "courseId=Course ID").Edits, 1)
}

func TestTwoColumnsThatCouldServe(t *testing.T) {
	const file = "Code,Section Cap,Max Size,Room\nART 1,9,12,B2"
	require.ErrorContains(t, courseError(file), "totalCapacity=Section Cap")
	assert.Equal(t, []string{"Max Size", "Room"}, readCourses(t, file, "totalCapacity=Section Cap").Unused)
}

func TestAWrappedNameIsShownAsItCanBeMapped(t *testing.T) {
	const header = "Code,\"Room\nfor\"\n"
	result := readCourses(t, header+"ART 1,9\n"+header, "totalCapacity=Room for")
	assert.Equal(t, []string{"Code", "Room for"}, result.Header)
	assert.Equal(t, []enrollment.RowNote{{Row: 3, Reason: "the header again"}}, result.Skipped)
}

func TestTwoMeetingsCanBeToldToBeTwoSections(t *testing.T) {
	const file = "Code,Seats,Days,Group\nART 1,9,M 9-10am,A\nART 1,9,F 9-10am,B"
	assert.Contains(t, readCourses(t, file).Warnings[0], "map section")
	assert.Equal(t, "ART-1-B", readCourses(t, file, "section=Group").Edits[1].ID)
	assert.Equal(t, "ART-1-A", readCourses(t, "Code,Enrolled,Group\nART 1,9,A", "section=Group").Edits[0].ID)
}

func TestOneNumberInTwoDepartmentsCanBeToldApart(t *testing.T) {
	for _, count := range []string{"Seats", "Enrolled"} {
		file := "Dept,Course," + count + "\nART,101,5\nBIO,101,5"
		require.ErrorContains(t, courseError(file), "map idPrefix")
		assert.Equal(t, "BIO-101", readCourses(t, file, "idPrefix=Dept").Edits[1].ID)
	}
}

func TestABareTotalYieldsToADefaultCapacity(t *testing.T) {
	result, err := importer.Courses([]byte("Code,Total\nART 1,10"), importer.Options{DefaultCapacity: new(7)})
	require.NoError(t, err)
	assert.Equal(t, []string{"Total"}, result.Unused)
	assert.Empty(t, result.Warnings)
}

func TestHalfANameIsAWarning(t *testing.T) {
	result, err := readUsers("ID,Vorname,Last Name,Email\n1,Aki,Ito,a@example.edu")
	require.NoError(t, err)
	assert.Contains(t, result.Warnings[0], "names are read in part")
}

func TestWarningsAreBounded(t *testing.T) {
	file := []byte("CRN,Seats,Days\n")
	for n := range 50 {
		file = fmt.Appendf(file, "%d,9,F 22:00-01:%02d\n", n, n)
	}
	warnings := readCourses(t, string(file)).Warnings
	require.Len(t, warnings, 3)
	assert.Contains(t, warnings[2], "Row 4, and 47 more like it")
}

func TestDefaultCapacity(t *testing.T) {
	for _, file := range []string{"course_code,course_title\nART X1,Clay", "Code,Room\nART 1,B2", "Code\nART 1", "Code,Seats\nART 1,"} {
		result, err := importer.Courses([]byte(file), importer.Options{})
		if err == nil {
			_, err = result.Edits[0].Apply(nil)
		}
		require.ErrorContains(t, err, "defaultCapacity", file)
		assert.Len(t, readCourses(t, file, "totalCapacity=").Edits, 1, file)

		result, err = importer.Courses([]byte(file), importer.Options{DefaultCapacity: new(7)})
		require.NoError(t, err, file)
		added, err := result.Edits[0].Apply(nil)
		require.NoError(t, err)
		kept, err := result.Edits[0].Apply(&enrollment.Course{ID: "A", Name: "A", Capacity: 3})
		require.NoError(t, err)
		assert.Equal(t, []int{7, 3}, []int{added.Capacity, kept.Capacity})
	}
}

func TestALoginIsNotAName(t *testing.T) {
	for _, file := range []string{
		"sourcedId,role,username,givenName,familyName,email\n1,student,ai1,Aki,Ito,a@example.edu",
		"Student ID Number,Username,Legal First Name,Legal Last Name,Campus E-mail\n1,ai1,Aki,Ito,a@example.edu",
		"ID,User Name,Given Names,Student Surname,Email\n1,ai1,Aki,Ito,a@example.edu",
		"ID,Username,Preferred First Name,Last Name,Parent Email,Work Email\n1,ai1,Aki,Ito,p@example.edu,a@example.edu",
		"ID,Username,Full Name,Email\n1,ai1,Aki Ito,a@example.edu",
	} {
		result, err := readUsers(file)
		require.NoError(t, err, file)
		assert.Equal(t, "Aki Ito", *result.Edits[0].Name, file)
	}
}

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range files {
		w, err := archive.Create(name)
		require.NoError(t, err)
		_, err = w.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return file.String()
}

func TestOneRosterZip(t *testing.T) {
	file := zipOf(t, map[string]string{
		"out/manifest.csv": "propertyName,value\noneroster.version,1.2",
		"out/users.csv":    "sourcedId,givenName,familyName,email\n1,A,A,1@example.edu\n2,B,B,2@example.edu\n3,C,C,3@example.edu",
		"out/roles.csv":    "sourcedId,status,userSourcedId,role\na,,1,aide\nb,,1,student\nc,,2,teacher\nd,tobedeleted,3,student",
	})
	for _, entries := range [][]string{nil, {"role="}} {
		result, err := readUsers(file, entries...)
		require.NoError(t, err)
		require.Len(t, result.Edits, 1)
		assert.Equal(t, []int{0, 3, 4}, rowsOf(result.Skipped))
	}
	assert.Len(t, readCourses(t, zipOf(t, map[string]string{"fall.csv": "Code;Seats\nA 1;5"})).Edits, 1)
}

func TestAZipCountsAsItsContent(t *testing.T) {
	assert.Greater(t, importer.UnpackedSize([]byte(zipOf(t, map[string]string{"a.csv": strings.Repeat("A,1\n", 1<<18)}))), int64(1<<20))
	assert.EqualValues(t, 3, importer.UnpackedSize([]byte("A,1")))
}

func TestEverySkippedRowIsCounted(t *testing.T) {
	assert.Equal(t, 1502, readCourses(t, "id,seats\n\n\n"+strings.Repeat("A,1\n", 1501)).SkippedCount)
}

func TestLongNumbersInAWorkbook(t *testing.T) {
	for _, format := range []int{0, 1, 3, 49} {
		book := excelize.NewFile()
		require.NoError(t, book.SetSheetRow("Sheet1", "A1", &[]any{"ID", "Credits"}))
		require.NoError(t, book.SetSheetRow("Sheet1", "A2", &[]any{202712345678, 1.25}))
		style, err := book.NewStyle(&excelize.Style{NumFmt: format, Font: &excelize.Font{Bold: true}})
		require.NoError(t, err)
		require.NoError(t, book.SetCellStyle("Sheet1", "A2", "B2", style))
		file, err := book.WriteToBuffer()
		require.NoError(t, err)
		assert.Equal(t, []enrollment.CourseEdit{{Row: 2, ID: "202712345678", Credits: new(1.25), CreditsMax: new(0.0)}}, readCourses(t, file.String()).Edits)
	}
}

func TestAHugeCellIsRefusedUnread(t *testing.T) {
	for _, cell := range []string{"<t>" + strings.Repeat("x", 2<<20) + "</t>", strings.Repeat("<r><t>x</t></r>", 1<<17)} {
		file := zipOf(t, map[string]string{"xl/sharedStrings.xml": "<sst><si>" + cell + "</si></sst>"})
		require.ErrorContains(t, courseError(file), "a cell larger than 1 MiB")
	}
}
