package importer

import (
	"math"
	"reflect"
	"regexp"
	"slices"

	"registrar/internal/enrollment"
)

// classNumbers are the names of a number that stands for one section on the whole campus.
const classNumbers = "crn, class number, call number, reference number, class id, section id"

var leadingDate = regexp.MustCompile(`^(?:` + datePattern + `|\d\d?/\d\d?/\d\d\b|\d\d?[ -]\pL{3,9}[ -]\d\d|\pL{3,9} \d\d?, \d{4})`)

// sections makes sense of rows that share an id. They may be sections of a course, meetings of a
// section, or counts of a section on several dates.
type sections struct {
	// section and date are the columns that tell such rows apart, or -1.
	section, date int
	// numbered means that section holds class numbers, and not labels such as 01.
	numbered bool
	// first gives the section of each course's first row.
	first map[string]string
	// counted is the enrollment of a section on a date, peak its highest, and total a course's sum of those.
	counted, peak map[part]int
	total         map[string]int
}

type part struct{ id, section, date string }

// findSections also gives each section an id of its own, where sections have their own capacities.
func findSections(t *table, mapped map[string]string) sections {
	s := sections{
		section: -1, date: -1,
		first: map[string]string{}, counted: map[part]int{}, peak: map[part]int{}, total: map[string]int{},
	}
	for i, name := range t.header.cells {
		words := meanings(name)
		switch {
		case s.section < 0 && says(words, classNumbers, "course of"):
			s.section, s.numbered = i, true
		case s.date < 0 && !t.bound(i) && !slices.Contains(words, "start") && !slices.Contains(words, "end") &&
			(says(words, "week, date", "number of") || t.mostly(i, leadingDate.MatchString)):
			s.date = i
		}
	}
	if label, ok := t.columns["section"]; ok && (!s.numbered || mapped["section"] != "") {
		s.section, s.numbered = label, false
	}
	if mapped["section"] != "" {
		return s
	}
	t.unbind("section")
	id := t.columns["courseId"]
	if s.section < 0 || t.has("enrollment") || mapped["courseId"] != "" || !t.hasSections(s.section) {
		return s
	}
	code, section := quote(t.header.cells[id]), quote(t.header.cells[s.section])
	if !s.numbered {
		t.columns["section"] = s.section
		t.warn("A course has several sections, so each is imported as a course, whose id joins %s and %s.", code, section)
		return s
	}
	t.columns["courseId"] = s.section
	if _, chosen := mapped["courseName"]; !chosen && !t.has("courseName") {
		t.columns["courseName"] = id
	}
	t.warn("A course in %s has several sections, so each is imported as a course, with %s as its id.", code, section)
	return s
}

// hasSections reports whether two rows have one id, and differ in a column.
func (t *table) hasSections(column int) bool {
	prefix, prefixed := t.columns["idPrefix"]
	seen := map[string]string{}
	for r, err := range t.rows {
		if err != nil {
			return false // The walk will report it.
		}
		id, cell := hyphenate(r.cell(t.columns["courseId"])), r.cell(column)
		if r.number <= t.header.number || id == "" || cell == "" {
			continue
		}
		if prefixed {
			id = r.cell(prefix) + " " + id
		}
		if earlier, ok := seen[id]; ok && earlier != cell {
			return true
		}
		seen[id] = cell
	}
	return false
}

// count adds a row's enrollment to its course, and returns the course's so far.
func (s *sections) count(r *record, id string, n int) int {
	section := part{id: id, section: r.row.cell(s.section)}
	dated := part{id, section.section, r.row.cell(s.date)}
	earlier, again := s.counted[dated]
	peak, known := s.peak[section]
	_, others := s.total[id]
	switch {
	case again && s.numbered && section.section != "":
		r.warn("class number %s is also in an earlier row, so its students are counted once.", quote(section.section))
		n = max(n, earlier)
	case known && !again:
		r.warn("%s is counted on several dates, in %s. The highest count is taken, not their sum.", quote(id), quote(r.header.cells[s.date]))
	case others:
		r.warn("%s is also in an earlier row. They are taken for sections of one course, and their counts are added up.", quote(id))
		n = min(n+earlier, math.MaxInt32)
	}
	s.counted[dated], s.peak[section] = n, max(n, peak)
	s.total[id] = min(s.total[id]+max(n-peak, 0), math.MaxInt32)
	return s.total[id]
}

// addSection folds a later row of counts into its course, which keeps the first row's details.
func (s *sections) addSection(r *record, course *enrollment.CourseEdit, e enrollment.CourseEdit) {
	// Two terms' sections, or two departments' course 101, are not one course.
	if !reflect.DeepEqual(course.TermID, e.TermID) || isDigits(course.ID) && !reflect.DeepEqual(course.Department, e.Department) {
		r.fail(twoCourses(*course, "in another term or department"))
		return
	}
	course.Capacity = e.Capacity
	switch {
	case reflect.DeepEqual(course.Meetings, e.Meetings):
	case s.numbered && r.row.cell(s.section) != "" && s.sameSection(r, e.ID):
		addMeetings(r, course, e)
	default:
		// A student attends only one section, so no section's hours can stand for the course.
		course.Meetings = new([]enrollment.Meeting)
		r.warn("the sections of %s meet at different times, so the course has no meetings.", quote(e.ID))
	}
}

func (s *sections) sameSection(r *record, id string) bool {
	return s.first[id] == r.row.cell(s.section)
}

// continues reports whether a row only gives another meeting of a course. It may leave the rest blank.
func (s *sections) continues(r *record, course, e enrollment.CourseEdit) bool {
	if !s.sameSection(r, e.ID) || reflect.DeepEqual(course.Meetings, e.Meetings) {
		return false
	}
	for field, values := range map[string][2]any{
		"courseName": {course.Name, e.Name}, "department": {course.Department, e.Department},
		"description": {course.Description, e.Description}, "totalCapacity": {course.Capacity, e.Capacity},
		"isActive": {course.Active, e.Active}, "termId": {course.TermID, e.TermID},
		"credits": {course.Credits, e.Credits}, "waitlistCapacity": {course.WaitlistCapacity, e.WaitlistCapacity}, "offerHours": {course.OfferHours, e.OfferHours},
		"catalogCode": {course.Code, e.Code}, "number": {course.Number, e.Number}, "sectionLabel": {course.Section, e.Section},
		"component": {course.Component, e.Component}, "topic": {course.Topic, e.Topic}, "poolId": {course.PoolID, e.PoolID},
	} {
		if r.text(field) != "" && !reflect.DeepEqual(values[0], values[1]) {
			return false
		}
	}
	return true
}

func addMeetings(r *record, course *enrollment.CourseEdit, e enrollment.CourseEdit) {
	for _, m := range *e.Meetings {
		if !slices.ContainsFunc(*course.Meetings, func(had enrollment.Meeting) bool { return reflect.DeepEqual(had, m) }) {
			*course.Meetings = append(*course.Meetings, m)
		}
	}
	r.fail(checkCourse(*course))
	r.warn("%s is also in row %d, with another meeting. They are taken for one course, which has both. "+
		"If they are two, map section to a column that tells them apart.", quote(e.ID), course.Row)
}
