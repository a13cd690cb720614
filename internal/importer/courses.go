package importer

import (
	"math"
	"reflect"
	"strings"
	"unicode"

	"registrar/internal/enrollment"
)

// Courses reads a catalog.
func Courses(file []byte, o Options) (Result[enrollment.CourseEdit], error) {
	c := catalog{enrolled: map[string]int{}}
	return read(file, o, courseSchema, &c.editList, c.add)
}

const courseIDKeys = "coursecode courseid code id crn classnumber classnbr classid sectionid"

// "Waitlist" and "Status" are left out on purpose: they hold a head count, and Open or Closed.
var courseSchema = schema{
	fields: []field{
		{"courseId", courseIDKeys + " course"},
		{"courseName", "coursename coursetitle title name classtitle classname course"},
		{"department", "department dept departmentname coursedepartment subject subjectcode mnemonic"},
		{"description", "description coursedescription desc descr"},
		{"totalCapacity", "totalcapacity capacity enrollmentlimit enrolmentlimit enrollmentcapacity enrollmentcap enrlcap " +
			"maxenrollment maxenrolment maximumenrollment maxcapacity maxseats maxstudents totalseats seats cap limit"},
		{"enrollment", "enrollment enrolment totalenrollment totalenrolment enrolled totalenrolled enrollmentcount headcount"},
		{"isActive", "isactive active"},
		{"termId", "termid termcode term"},
		{"credits", "credits credit credithours units ects"},
		{"waitlistCapacity", "waitlistcapacity waitlistcap waitlistlimit waitlistmax maxwaitlist waitcap"},
		{"meetings", "meetings meeting daystimes daysandtimes daytime days meetingdays day meetingpattern schedule meetingtimes meetingtime"},
		{"times", "times time meetingtimes meetingtime"},
		{"start", "starttime begintime start begin"},
		{"end", "endtime end"},
		{"from", "startdate begindate from"},
		{"until", "enddate until"},
	},
	prefer: preferCourseCodes,
	review: reviewCourseColumns,
}

// preferCourseCodes settles what "Course" and "Course ID" hold: either may be the code that
// students know, while the other is a name or an internal number.
func preferCourseCodes(t *table, mapped map[string]string) {
	if _, chosen := mapped["courseId"]; chosen {
		return
	}
	for _, k := range []string{"courseid", "coursecode", "course", "code"} {
		if i := t.find(k); i >= 0 && !t.bound(i) && (t.header.cells[i] == "courseId" && !t.mostly(i, isNumber) || t.mostly(i, isCode)) {
			t.columns["courseId"] = i
			return
		}
	}
}

func isNumber(cell string) bool { return isDigits(strings.TrimSuffix(cell, ".0")) }

// isCode knows "CS 50" and "YORUBA AA", but not "Calculus 2 for Engineers" or "123834".
func isCode(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && len(strings.Fields(cell)) <= 3 &&
		(!strings.ContainsFunc(cell, unicode.IsLower) || strings.ContainsFunc(cell, unicode.IsDigit) && len(cell) <= 12)
}

func reviewCourseColumns(t *table, mapped map[string]string) error {
	if !t.has("enrollment") {
		if err := t.need("totalCapacity", mapped); err != nil {
			return err
		}
	}
	if mapped["enrollment"] != "" && mapped["totalCapacity"] == "" {
		t.unbind("totalCapacity")
	}
	if t.has("totalCapacity") {
		t.unbind("enrollment")
	}
	if !t.has("meetings") {
		t.unbind("times", "start", "end", "from", "until")
	}
	if t.has("start") && t.has("end") {
		t.unbind("times")
	}
	return nil
}

type catalog struct {
	editList[enrollment.CourseEdit]
	// enrolled sums each course's sections, in a file that has counts and no capacities.
	enrolled map[string]int
}

func (c *catalog) add(r *record) string {
	e := enrollment.CourseEdit{
		Row:              r.row.number,
		ID:               r.id(),
		Name:             filledValue(r, "courseName", parseLine),
		Department:       value(r, "department", parseLine),
		Description:      value(r, "description", parseText),
		Capacity:         filledValue(r, "totalCapacity", parseCount),
		Active:           filledValue(r, "isActive", parseFlag),
		TermID:           value(r, "termId", parseText),
		Credits:          value(r, "credits", parseCredits),
		WaitlistCapacity: value(r, "waitlistCapacity", parseWaitlistCapacity),
		Meetings:         r.meetings(),
	}
	// A column with the field's own name, as in an export, holds our ids and not course codes.
	if !strings.EqualFold(r.header.cells[r.columns["courseId"]], "courseId") {
		e.ID = strings.Join(strings.Fields(e.ID), "-")
	}
	count := value(r, "enrollment", parseCount)
	if count != nil && r.err == nil {
		c.enrolled[e.ID] = min(c.enrolled[e.ID]+*count, math.MaxInt32)
		e.Capacity = new(withHeadroom(c.enrolled[e.ID]))
	}
	if _, err := e.Apply(&enrollment.Course{ID: e.ID, Name: e.ID}); err != nil || r.err != nil {
		r.fail(err)
		return ""
	}
	earlier := c.put(e.ID, e)
	switch {
	case earlier == nil:
		return ""
	case count != nil:
		r.fail(addSection(earlier, e))
		return ""
	}
	e.Row = earlier.Row
	return r.repeats(e.ID, earlier.Row, reflect.DeepEqual(*earlier, e))
}

// withHeadroom is 1.2 times a count, rounded up, in whole numbers so that 5 gives exactly 6.
func withHeadroom(count int) int { return (count*6 + 4) / 5 }

// addSection folds a later section into its course, which keeps the first section's details.
func addSection(course *enrollment.CourseEdit, section enrollment.CourseEdit) error {
	// Two terms' sections, or two departments' course 101, are not one course.
	if !reflect.DeepEqual(course.TermID, section.TermID) ||
		isDigits(course.ID) && !reflect.DeepEqual(course.Department, section.Department) {
		return enrollment.Invalid("courseId", "%s is also in row %d, in another term or department", quote(course.ID), course.Row)
	}
	course.Capacity = section.Capacity
	// A student attends only one section, so no section's hours can stand for the course.
	if !reflect.DeepEqual(course.Meetings, section.Meetings) {
		course.Meetings = new([]enrollment.Meeting)
	}
	return nil
}
