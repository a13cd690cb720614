package importer_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/export"
	"registrar/internal/importer"
)

// readCell imports a course with one cell in a column, and returns it with the warnings.
func readCell(t *testing.T, column, cell string) (enrollment.Course, []string, error) {
	t.Helper()
	var file strings.Builder
	require.NoError(t, csv.NewWriter(&file).WriteAll([][]string{{"courseId", "totalCapacity", column}, {"GEN 1", "1", cell}}))
	result, err := importer.Courses([]byte(file.String()), importer.Options{Map: []string{column + "=" + column}})
	if err != nil || len(result.Edits) != 1 {
		return enrollment.Course{}, nil, fmt.Errorf("no course: %w", err)
	}
	course, err := result.Edits[0].Apply(nil)
	require.NoError(t, err, "what is read must be valid")
	return course, result.Warnings, nil
}

// FuzzMeetingsReadBack checks that an export of whatever was read gives the same meetings.
func FuzzMeetingsReadBack(f *testing.F) {
	for _, seed := range []string{
		"TuTh 12:30pm - 1:45pm", "Mo/We 9am-10am, Fr 2pm-5pm\nTBA", "RFSU 10pm-12am", "F 22:00-01:00", "Mon-Thu 11am to noon",
		"Sa 9:00-12:00 (2027-01-25 - 5/17/2027)", "Su 0900-1200 until 2027-05-07; daily 9-10am", "M 9:00:30-9:50:15",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		course, _, err := readCell(t, "meetings", cell)
		if err != nil {
			return
		}
		exported := export.Course(course)[slices.Index(export.CourseHeader, "meetings")]
		again, _, err := readCell(t, "meetings", exported)
		require.NoError(t, err, exported)
		require.Equal(t, course.Meetings, again.Meetings, exported)
	})
}

var (
	daySpellings = [][]string{
		strings.Fields("M T W R F S U"), strings.Fields("M T W Th F S Su"), strings.Fields("M Tu W Th F Sa Su"), strings.Fields("Mo Tu We Th Fr Sa Su"),
		strings.Fields("Mon Tue Wed Thu Fri Sat Sun"), strings.Fields("Mon Tues Weds Thurs Fri Sat Sun"), strings.Fields("M T W H F S Su"),
		strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
	}
	// oneDayOrTwo finds the single letters that run together into the name of a day, as which they are read.
	oneDayOrTwo = regexp.MustCompile(`TH|TU|SU`)
	dayJoints   = []string{"", " ", "/", ", ", " & ", " and "}
	// hourSpellings has the layouts of a start and of an end.
	hourSpellings = [][2]string{
		{"15:04", "15:04"},
		{"1504", "1504"},
		{"15h04", "15h04"},
		{"15.04", "15.04"},
		{"3:04pm", "3:04pm"},
		{"03:04 PM", "03:04 PM"},
		{"3:04", "3:04pm"},
		{"3:04pm", "3:04"},
	}
)

// FuzzMeetingSpellings writes a class of up to six hours as timetables do. It may be refused, but never taken for another.
func FuzzMeetingSpellings(f *testing.F) {
	for style := range uint16(len(daySpellings) * len(hourSpellings)) {
		f.Add(uint8(style*37), 9*60+style*15, uint16(50), style*49)
	}
	f.Fuzz(func(t *testing.T, days uint8, start, length, style uint16) {
		pick := func(n int) int {
			picked := int(style) % n
			style /= uint16(n)
			return picked
		}
		names, joint, layouts := daySpellings[pick(len(daySpellings))], dayJoints[pick(len(dayJoints))], hourSpellings[pick(len(hourSpellings))]
		from := time.Time{}.Add(time.Duration(start) * time.Minute)
		to := from.Add(time.Duration(1+length%360) * time.Minute)
		want := enrollment.Meeting{Start: from.Format("15:04"), End: strings.Replace(to.Format("15:04"), "00:00", "24:00", 1)}
		var written []string
		for n, day := range enrollment.Weekdays {
			if days>>n&1 == 1 {
				want.Days, written = append(want.Days, day), append(written, names[n])
			}
		}
		cell := strings.Join(written, joint) + " " + from.Format(layouts[0]) + "-" + to.Format(layouts[1])
		if oneDayOrTwo.MatchString(cell) {
			t.Skip()
		}
		if course, _, err := readCell(t, "meetings", cell); err == nil {
			require.Equal(t, []enrollment.Meeting{want}, course.Meetings, cell)
		}
	})
}

// FuzzProseAmongPrerequisites checks that a word before a number never becomes a prerequisite in silence.
func FuzzProseAmongPrerequisites(f *testing.F) {
	for _, word := range []string{"need", "calculus", "year", "junior", "étape"} {
		f.Add(word, uint16(60), true)
	}
	f.Fuzz(func(t *testing.T, word string, number uint16, capital bool) {
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyzé") != "" {
			t.Skip()
		}
		if capital && len(word) > 1 && word[0] <= 'z' {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		phrase := fmt.Sprint(word, " ", number)
		if _, warnings, err := readCell(t, "prerequisites", "CS 1110 or "+phrase); err == nil {
			require.NotEmpty(t, warnings, phrase)
		}
	})
}
