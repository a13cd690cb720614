package importer_test

import (
	"fmt"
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

// term keeps what imports leave, as the catalog would.
type term struct {
	importer.SectionOptions
	t *testing.T
}

func newTerm(t *testing.T) *term {
	t.Helper()
	return &term{importer.SectionOptions{Term: enrollment.Term{ID: "T", Name: "Spring 2027"}, Options: importer.Options{DefaultCapacity: new(7)}}, t}
}

func (s *term) course(number string) *enrollment.Course {
	if i := slices.IndexFunc(s.Courses, func(c enrollment.Course) bool { return c.ID == "T:"+number }); i >= 0 {
		return &s.Courses[i]
	}
	return nil
}

// load imports a file whose lines are joined by " / ", and checks that a repeat would change nothing.
func (s *term) load(file string) importer.SectionResult {
	s.t.Helper()
	content := []byte(strings.ReplaceAll(file, " / ", "\n"))
	result, err := importer.Sections(content, s.SectionOptions)
	require.NoError(s.t, err, file)
	for _, e := range result.Edits {
		old := s.course(strings.TrimPrefix(e.ID, "T:"))
		course, err := e.Apply(old)
		require.NoError(s.t, err, file)
		if old == nil {
			s.Courses = append(s.Courses, course)
		} else {
			*old = course
		}
	}
	for _, pool := range result.Pools {
		s.Pools = append(slices.DeleteFunc(s.Pools, func(had enrollment.Pool) bool { return had.ID == pool.ID }), pool)
	}
	again, err := importer.Sections(content, s.SectionOptions)
	require.NoError(s.t, err, file)
	require.Empty(s.t, again.Pools, file)
	for _, e := range again.Edits {
		old := s.course(strings.TrimPrefix(e.ID, "T:"))
		course, err := e.Apply(old)
		require.NoError(s.t, err, file)
		require.True(s.t, course.Equal(*old), "a repeat changes %s of %s", e.ID, file)
	}
	return result
}

// show gives each course's id, and those of the exported columns that are not empty.
func (s *term) show(columns string) string {
	var courses []string
	for _, c := range s.Courses {
		cells, shown := export.Course(c), []string{strings.TrimPrefix(c.ID, "T:")}
		for column := range strings.FieldsSeq(columns) {
			if cell := cells[slices.Index(export.CourseHeader, column)]; cell != "" {
				shown = append(shown, cell)
			}
		}
		courses = append(courses, strings.Join(shown, "|"))
	}
	return strings.Join(courses, " / ")
}

func TestShapesOfSectionFiles(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"a subject and a number": {
			"ClassNumber,Mnemonic,Number,Section,Type,Units,Days,Room,Title,EnrollmentLimit / 11,GEO,1010,001,Lecture,1 - 12,TuTh 12:30pm - 1:45pm,Hall 3,Rocks,30",
			"11|GEO 1010|001|LEC|Rocks|30|1|12|TUE THU 12:30-13:45|Hall 3",
		},
		"a printed schedule": {
			"CRN,Subj,Crse,Sec,Cred,Title,Days,Time,Cap,Act,Instructor,Date (MM/DD),Location / " +
				"11,GEO,101L,A,4.000,Rocks,MW,10:00 am-10:50 am,30,2,Ann Lee (P),01/19-05/07,HALL 3 / ,,,,,,F,02:00 pm-03:50 pm,,,Bo Wu,01/19-05/07,HALL 4",
			"11|GEO 101L|A|Rocks|30|4|MON WED 10:00-10:50; FRI 14:00-15:50|HALL 3; HALL 4|Ann Lee; Bo Wu",
		},
		"a column for each day": {
			"TERM_CODE,CRN,SUBJ_CODE,CRSE_NUMB,SEQ_NUMB,SCHD_CODE,MAX_ENRL,BEGIN_TIME,END_TIME,MON_DAY,TUE_DAY,WED_DAY,BLDG_CODE,ROOM_CODE,START_DATE,END_DATE / " +
				"202710,11,GEO,101,1,LEC,30,0900,0950,M,,W,HALL,3,01/19/2027,05/07/2027",
			"11|GEO 101|1|LEC|GEO 101|30|0|MON WED 09:00-09:50 from 2027-01-19 until 2027-05-07|HALL 3",
		},
		"an internal course id": {
			"Course ID,Subject,Catalog,Class Nbr,Section,Component,Title,Cap Enrl,Min Units,Max Units,Pat,Mtg Start,Mtg End,Facil ID / " +
				"004711,GEO, 101,11,01,SEM,Rocks,30,1,3,TR,1:00 PM,2:15 PM,HALL3",
			"11|GEO 101|01|SEM|Rocks|30|1|3|TUE THU 13:00-14:15|HALL3",
		},
		"everything in one cell": {
			"Course Section,Instructional Format,Meeting Patterns,Enrolled/Capacity,Units,Instructors / " +
				`GEO 1010-A01 - Rocks,Lecture,T-F | 9:00 AM - 9:50 AM | Hall 3,12/30,3,"Ann Lee, Bo Wu" / ` +
				"GEO 1020-A01 - Ice,Workshop,2027-01-05 - 2027-04-08 | Mon Wed | 9:30 a.m. - 11:00 a.m. | Hall 4,0/9,3,Staff",
			"GEO-1010-A01|GEO 1010|A01|LEC|Rocks|30|3|TUE FRI 09:00-09:50|Hall 3|Ann Lee; Bo Wu / " +
				"GEO-1020-A01|GEO 1020|A01|WKS|Ice|9|3|MON WED 09:30-11:00 from 2027-01-05 until 2027-04-08|Hall 4",
		},
		"call numbers and no capacity": {
			"course_code,course_title,call_number,class_id,type,points,scheduled_days,scheduled_time_start,scheduled_time_end,location,department,link,instructor / " +
				"GEOL UN1001,Rocks,11,X1-001,LECTURE,3,MW,9:00am,10:15am,3 Hall,Geology,http://example.edu/11,Ann Lee",
			"11|GEOL UN1001|LEC|Rocks|7|3|MON WED 09:00-10:15|3 Hall|Ann Lee",
		},
		"the course's credits on every section": {
			"Year,Term,YearTerm,Subject,Number,Name,Credit Hours,CRN,Section,Section Title,Type,Start Time,End Time,Days of Week,Room,Building,Instructors / " +
				`2027,Spring,2027-sp,GEO,100,Rocks,3 OR 4 hours.,11,AL1,,Lecture,09:00 AM,09:50 AM,MW,3,Main Hall,"Lee, A;Wu, B" / ` +
				"2027,Spring,2027-sp,GEO,100,Rocks,3 OR 4 hours.,12,AD1,,Discussion/Recitation,ARRANGED,,,,,",
			"11|GEO 100|AL1|LEC|Rocks|7|3|4|MON WED 09:00-09:50|Main Hall 3|Lee, A; Wu, B / 12|GEO 100|AD1|DIS|Rocks|7|0",
		},
		"several kinds of meeting in one section": {
			"course_name,course_type,course_credit_hours,course_days_of_the_week,course_start_time,course_end_time,course_instructor,course_location," +
				"course_max_enroll,course_department,course_crn,course_level,course_section,short_name / " +
				"Rocks,LEC,4,MR,10:00AM,11:50AM,Lee/Wu,HALL 3,30,GEOL,11,1100,01,GEOL-1100 / Rocks,LAB,4,W,2:00PM,3:50PM,Lee,HALL 4,30,GEOL,11,1100,01,GEOL-1100",
			"11|GEOL-1100|01|LEC|Rocks|30|4|MON THU 10:00-11:50; WED 14:00-15:50|HALL 3; HALL 4|Lee; Wu",
		},
		"no class number": {
			"Course,Section,Type,Seats / GEO 1,001,Lecture,30 / GEO 1,001,Lab,9 / GEO 1,002,Lab,9",
			"GEO-1-001|GEO 1|001|LEC|GEO 1|30|0 / GEO-1-001-LAB|GEO 1|001|LAB|GEO 1|9|0 / GEO-1-002|GEO 1|002|LAB|GEO 1|9|0",
		},
		"a row for each date, with a week off": {
			"Code,CRN,Seats,Date,Start,End / GEO 1,11,30,01/02/2027,09:00,10:00 / GEO 1,11,30,03/02/2027,09:00,10:00 / " +
				"GEO 1,11,30,08/02/2027,09:00,10:00 / GEO 1,11,30,10/02/2027,09:00,10:00 / GEO 1,11,30,22/02/2027,09:00,10:00",
			"11|GEO 1|GEO 1|30|0|MON WED 09:00-10:00 from 2027-02-01 until 2027-02-10; MON 09:00-10:00 from 2027-02-22 until 2027-02-22",
		},
		"a class number in thousands": {`CRN,Code,Seats / "10,001",ＧＥＯ 1,5`, "10001|GEO 1|GEO 1|5|0"},
		"only a header":               {"CRN,Subject,Number,Seats", ""},
		"counts on several dates":     {"Code;CRN;Enrolled;Date / GEO 1;11;30;02/11/2022 / GEO 1;11;30;09/11/2022", "11|GEO 1|GEO 1|36|0"},
		"several terms":               {"Term,CRN,Code,Seats / Fall 2026,11,GEO 1,5 / 2027 Spring,11,GEO 2,6", "11|GEO 2|GEO 2|6|0"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTerm(t)
			s.load(c.file)
			assert.Equal(t, c.want, s.show("code section component courseName totalCapacity credits creditsMax meetings rooms instructors"))
		})
	}
}

func TestAYearOfDatesIsOneSection(t *testing.T) {
	file, day := "Code,CRN,Date,Time", time.Date(2027, time.January, 4, 0, 0, 0, 0, time.UTC)
	for n := range 60 {
		file += fmt.Sprintf(" / GEO 1,11,%s,09:00-10:00", day.AddDate(0, 0, 14*n).Format(time.DateOnly))
	}
	s := newTerm(t)
	s.load(file)
	assert.Equal(t, "11|MON 09:00-10:00 from 2027-01-04 until 2029-04-09", s.show("meetings"))
}

func TestRefusedSectionFiles(t *testing.T) {
	for file, want := range map[string]string{
		"CRN,Code,Seats / 1,GEO 1,5 / 1,GEO 2,5":                             "code differs from row 2",
		"CRN,Code,Seats / 1,GEO 1,5 / 1,GEO 1,6":                             "totalCapacity differs from row 2",
		"CRN,Code,Seats / ,GEO 1,5":                                          "map number=",
		"CRN,Title,Seats / 1,Rocks,5":                                        "code has no column",
		"CRN,Code,Notes / 1,GEO 1,x":                                         "defaultCapacity",
		"Term,CRN,Code,Seats / 202710,1,GEO 1,5 / 202720,1,GEO 1,5":          `the file has "202710", "202720"`,
		"CRN,Code,Seats,Days,Start Date / 1,GEO 1,5,M 9-10am,01/02/2027":     "day or the month first",
		"CRN,Code,Seats,Days,Dates / 1,GEO 1,5,M 9-10am,2027-02-30 to later": "real date",
	} {
		o := importer.SectionOptions{Term: enrollment.Term{ID: "T"}}
		_, err := importer.Sections([]byte(strings.ReplaceAll(file, " / ", "\n")), o)
		assert.ErrorContains(t, err, want, file)
	}
	s := newTerm(t)
	s.FileTerm = "202720"
	assert.Equal(t, 1, s.load("Term,CRN,Code / 202710,1,GEO 1 / 202720,1,GEO 2").SkippedCount)
	assert.Equal(t, "1|GEO 2", s.show("code"))
}
