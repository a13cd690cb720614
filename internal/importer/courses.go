package importer

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"registrar/internal/enrollment"
)

// Courses reads a catalog.
func Courses(file []byte, o Options) (Result[enrollment.CourseEdit], error) {
	c := catalog{Options: o}
	s := schema{
		fields: slices.Concat(courseFields, detailFields, eligibilityFields), fillers: "course class section meeting of", member: "courses.csv",
		idSuffices: o.DefaultCapacity != nil, prefer: preferIDs, review: c.review,
	}
	result, err := read(file, o, s, &c.editList, c.add)
	// Only now, so that rows of two terms were not taken for one course.
	if o.TermID != "" {
		for i := range result.Edits {
			result.Edits[i].TermID = &o.TermID
		}
	}
	return result, err
}

const (
	courseIDKeys   = "coursecode courseid code id crn classnumber classnbr classid sectionid"
	departmentKeys = "department dept departmentname coursedepartment subject subjectcode mnemonic"
)

var courseName = field{name: "courseName", keys: "coursename coursetitle title name classtitle classname course", words: "name, full name"}

// "Waitlist" and "Status" are left out on purpose: they hold a head count, and Open or Closed.
var courseFields = []field{
	{name: "courseId", keys: courseIDKeys + " course", words: classNumbers + ", course code, course id", needed: true},
	courseName,
	{name: "department", keys: departmentKeys, words: "department, department name, department code"},
	{name: "description", keys: "description coursedescription desc descr", words: "description, full description"},
	{
		name: "totalCapacity", needed: true, fits: parses(parseCount), loose: true,
		keys: "totalcapacity capacity enrollmentlimit enrolmentlimit enrollmentcapacity enrollmentcap enrlcap " +
			"maxenrollment maxenrolment maximumenrollment maxcapacity maxseats maxstudents totalseats seats cap limit",
		words:   "capacity, seats, max enrollment, max enrolled, max student",
		fillers: "capacity seats max enrollment student total number count",
	},
	{
		name: "enrollment", fits: parses(parseCount),
		keys:  "enrollment enrolment totalenrollment totalenrolment enrolled totalenrolled enrollmentcount headcount",
		words: "enrollment, enrolled, total, number student, student count", fillers: "total actual number count student",
	},
	{name: "isActive", keys: "isactive active"},
	{name: "termId", keys: "termid termcode term", words: "term", fillers: "code id"},
	{
		name: "credits", keys: "credits credit credithours units ects", fits: parses(parseCredits), loose: true,
		words: "credits", fillers: "hours number total min",
	},
	{
		name: "waitlistCapacity", keys: "waitlistcapacity waitlistcap waitlistlimit waitlistmax maxwaitlist waitcap",
		words: "waitlist capacity, waitlist max", fillers: "list max seats", fits: parses(parseWaitlistCapacity),
	},
	{name: "offerHours", keys: "offerhours waitlistofferhours"},
	{
		name: "meetings", keys: "meetings meeting daystimes daysandtimes daytime days meetingdays day meetingpattern schedule",
		words: "days, days time, meeting", fillers: "week", fits: startsWithDays, loose: true,
	},
	{name: "times", keys: "times time meetingtimes meetingtime", words: "time, meeting hours, hours", fits: hasHours, loose: true},
	{name: "start", keys: "starttime begintime start begin", words: "start", fillers: "time hours", fits: isClock, loose: true},
	{name: "end", keys: "endtime end", words: "end", fillers: "time hours", fits: isClock, loose: true},
	{name: "from", keys: "startdate begindate from", words: "start, first date, first days", fillers: "date", fits: parses(parseDay)},
	{name: "until", keys: "enddate until", words: "end, last date, last days", fillers: "date", fits: parses(parseDay)},
	{name: "idPrefix", keys: "idprefix"},
	{name: "section", keys: "section", words: "section, section number, section code"},
}

func preferIDs(s schema, t *table, mapped map[string]string) {
	bindDetails(t, mapped)
	if _, chosen := mapped["courseId"]; chosen {
		return
	}
	preferCourseCodes(s, t, mapped)
	if _, chosen := mapped["idPrefix"]; !chosen && !t.has("courseId") && len(s.candidates(t, s.fields[0], meanings)) == 0 {
		joinSubjectAndNumber(s, t, mapped)
	}
}

// joinSubjectAndNumber makes ids for a file that has each code in two columns.
func joinSubjectAndNumber(s schema, t *table, mapped map[string]string) {
	numbers := s.candidates(t, field{words: "number", fillers: "catalog", fits: hasDigit}, meanings)
	numbers = slices.DeleteFunc(numbers, func(i int) bool { return slices.Contains(meanings(t.header.cells[i]), "section") })
	subjects := s.candidates(t, field{keys: "mnemonic prefix", words: "department, department code", fits: isCode}, meanings)
	if len(numbers) != 1 || len(subjects) != 1 {
		return
	}
	if _, chosen := mapped["department"]; !chosen {
		t.bindFirst("department", departmentKeys)
	}
	t.columns["idPrefix"], t.columns["courseId"] = subjects[0], numbers[0]
	t.warn("No column has whole course codes, so each id joins %s and %s.", t.nameOf("idPrefix"), t.nameOf("courseId"))
}

// preferCourseCodes settles which column holds the code that students know. Under "Course",
// "Course ID" or "Course Title", a campus may keep that, a name or an internal number.
func preferCourseCodes(s schema, t *table, mapped map[string]string) {
	for _, k := range []string{"courseid", "coursecode", "course", "code"} {
		if i := t.find(k); i >= 0 && !t.bound(i) && (t.header.cells[i] == "courseId" && !t.mostly(i, isNumber) || t.mostly(i, isCode)) {
			t.columns["courseId"] = i
			return
		}
	}
	var candidates []int
	switch t.bindFirst("courseId", courseIDKeys); {
	case !t.has("courseId"):
		candidates = s.candidates(t, field{words: "course code, course id, course number"}, meanings)
	case key(t.header.cells[t.columns["courseId"]]) != "courseid" || t.header.cells[t.columns["courseId"]] == "courseId":
		return
	}
	// One title has to stay a title.
	if titles := s.candidates(t, courseName, meanings); len(titles) > 1 || mapped["courseName"] != "" && !t.has("courseId") {
		candidates = append(candidates, titles...)
	}
	candidates = slices.DeleteFunc(candidates, func(i int) bool {
		return !t.mostly(i, func(cell string) bool { return isCode(cell) && hasDigit(cell) })
	})
	if len(candidates) == 1 {
		t.columns["courseId"] = candidates[0]
	}
}

func isNumber(cell string) bool { return isDigits(strings.TrimSuffix(cell, ".0")) }

func hasDigit(cell string) bool { return strings.ContainsFunc(cell, unicode.IsDigit) }

// isCode knows "CS 50" and "YORUBA AA", but not "Calculus 2 for Engineers" or "123834".
func isCode(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLetter) && len(strings.Fields(cell)) <= 3 &&
		(!strings.ContainsFunc(cell, unicode.IsLower) || hasDigit(cell) && len(cell) <= 12)
}

func hyphenate(code string) string { return strings.Join(strings.Fields(code), "-") }

type catalog struct {
	editList[enrollment.CourseEdit]
	Options
	sections
}

func (c *catalog) review(t *table, mapped map[string]string) error {
	if err := reviewCapacity(t, mapped, c.DefaultCapacity); err != nil {
		return err
	}
	if reviewMeetingColumns(t, mapped); !t.has("meetings") {
		t.unbind("rooms")
	}
	if !t.has("instructors") {
		t.unbind("instructorIds")
	}
	c.sections = findSections(t, mapped)
	return nil
}

// reviewCapacity settles whether capacities come from their own column, from enrollment counts, or from the default.
func reviewCapacity(t *table, mapped map[string]string, defaultCapacity *int) error {
	// A bare "Total" is too weak a hint to outweigh what the user said about capacities.
	if _, chosen := mapped["totalCapacity"]; t.guessed["enrollment"] && (chosen || defaultCapacity != nil) {
		t.unbind("enrollment")
	}
	if !t.has("enrollment") && defaultCapacity == nil && t.lacks("totalCapacity", mapped) {
		option := t.wording.Pick("defaultCapacity (--default-capacity)", "“Default capacity” above")
		return t.missing("totalCapacity", "give new courses one with "+option+", or, if every course exists already")
	}
	if mapped["enrollment"] != "" && mapped["totalCapacity"] == "" {
		t.unbind("totalCapacity")
	}
	if t.has("totalCapacity") {
		t.unbind("enrollment")
	}
	if t.guessed["enrollment"] {
		t.warn("%s is taken for past enrollment, and capacities are 1.2 times it. If it is the capacity, map totalCapacity to it.", t.nameOf("enrollment"))
	}
	return nil
}

func (c *catalog) add(r *record) string {
	e := enrollment.CourseEdit{
		Row:              r.row.number,
		ID:               r.id(),
		Name:             filledValue(r, "courseName", parseLine),
		Department:       value(r, "department", parseLine),
		Description:      value(r, "description", parseText),
		Capacity:         filledValue(r, "totalCapacity", parseCount),
		DefaultCapacity:  c.DefaultCapacity,
		Wording:          c.Wording,
		Active:           filledValue(r, "isActive", parseFlag),
		TermID:           value(r, "termId", parseText),
		WaitlistCapacity: value(r, "waitlistCapacity", parseWaitlistCapacity),
		OfferHours:       value(r, "offerHours", parseOfferHours),
		Meetings:         r.meetings(),
	}
	e.Credits, e.CreditsMax = r.credits()
	r.readDetails(&e)
	// A column with the field's own name, as in an export, holds our ids and not course codes.
	if !strings.EqualFold(r.header.cells[r.columns["courseId"]], "courseId") {
		e.ID = hyphenate(e.ID)
	}
	if prefix := r.text("idPrefix"); prefix != "" && e.ID != "" {
		e.ID = hyphenate(prefix) + "-" + e.ID
	}
	if label := r.text("section"); label != "" && e.ID != "" {
		e.ID += "-" + hyphenate(label)
	}
	if term := r.text("termId"); c.TermID != "" && term != "" && term != c.TermID {
		r.warn("the term %s is replaced by %s.", quote(term), quote(c.TermID))
	}
	count := value(r, "enrollment", parseCount)
	if count != nil && r.err == nil {
		e.Capacity = new(withHeadroom(c.count(r, e.ID, *count)))
	}
	if r.fail(checkCourse(e)); r.err != nil {
		return ""
	}
	if r.readEligibility(&e, c.Grades, nil); r.err != nil {
		return ""
	}
	earlier, restDiffers := c.put(r, e.ID, e)
	if earlier != nil {
		r.agreeOnEligibility(earlier, &e)
	}
	switch {
	case earlier == nil:
		if c.section >= 0 {
			c.first[e.ID] = r.row.cell(c.section)
		}
	case count != nil:
		c.addSection(r, earlier, e)
	case c.continues(r, *earlier, e):
		addMeetings(r, earlier, e)
	default:
		e.Row = earlier.Row
		if !reflect.DeepEqual(*earlier, e) {
			r.fail(twoCourses(*earlier, "with other values"))
		}
		return r.repeats(e.ID, earlier.Row, true, restDiffers)
	}
	return ""
}

func twoCourses(earlier enrollment.CourseEdit, how string) error {
	return enrollment.Invalid("courseId", "%s is also in row %d, %s; if they are two courses, map idPrefix or section to a column that tells them apart",
		quote(earlier.ID), earlier.Row, how)
}

// checkCourse judges only the fields that the edit has, and leaves those of readEligibility to it.
func checkCourse(e enrollment.CourseEdit) error {
	e.Prerequisites, e.Reserves = nil, nil
	stored := enrollment.Course{ID: e.ID, Name: e.ID, Code: "any"}
	_, err := e.Apply(&stored)
	return err
}

// credits returns the least and the most that a student may pick. The most is 0 if there is no choice.
func (r *record) credits() (least, most *float64) {
	if credits := value(r, "credits", parseCredits); credits != nil {
		if least, most = &credits.least, new(0.0); credits.most > credits.least {
			most = &credits.most
		}
	}
	if credits := value(r, "creditsMax", parseCredits); credits != nil && (most == nil || credits.most > 0) {
		most = &credits.most
	}
	return least, most
}

// withHeadroom is 1.2 times a count, rounded up, in whole numbers so that 5 gives exactly 6.
func withHeadroom(count int) int { return (count*6 + 4) / 5 }
