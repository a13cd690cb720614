package importer

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// SectionOptions say how to read a section file, and what its term has already.
type SectionOptions struct {
	Options
	Term enrollment.Term
	// FileTerm is the file's own name for the term, where it holds several.
	FileTerm string
	// Reinfer lets what is inferred replace what staff have corrected.
	Reinfer bool
	Courses []enrollment.Course
	Pools   []enrollment.Pool
}

// SectionResult is what a section file asks for.
type SectionResult struct {
	Result[enrollment.CourseEdit]
	Pools    []enrollment.Pool
	Inferred Inferred
}

// Sections reads a term's schedule of classes, and infers how its sections hang together.
func Sections(file []byte, o SectionOptions) (SectionResult, error) {
	f := sectionFile{SectionOptions: o, zone: o.Term.Zone(), byKey: map[string]*section{}}
	s := schema{fields: sectionFields, fillers: "course class section meeting of", idSuffices: true, prefer: placeIdentity, review: f.review}
	found, err := read(file, o.Options, s, new(editList[enrollment.CourseEdit]), f.add)
	result := SectionResult{Result: found}
	if err != nil {
		return result, err
	}
	if err := f.finish(); err != nil {
		return result, err
	}
	plan := newTermPlan(&f)
	result.Edits, result.Pools, result.Inferred = plan.edits(), plan.capacities, plan.inferred
	result.Warnings = f.table.warnings.Sentences()
	return result, nil
}

// A section is what the rows of one class say.
type section struct {
	enrollment.CourseEdit
	code, label, component string
	// name is what follows the term in the id.
	name string
	// link, crossList and combinedWith are cells that tie it to other sections.
	link, crossList, combinedWith string
	poolCapacity                  *int
}

type sectionFile struct {
	SectionOptions
	table *table
	zone  *time.Location
	// term is the file's name for the term whose rows are read, or empty for all.
	term     string
	sections []*section
	byKey    map[string]*section
	// last is the section of the row above, or nil if that was of another term.
	last *section
}

func (f *sectionFile) review(t *table, mapped map[string]string) (err error) {
	if err := reviewCapacity(t, mapped, f.DefaultCapacity); err != nil {
		return err
	}
	reviewSectionColumns(t, mapped)
	if _, chosen := mapped["component"]; !chosen && !t.has("component") {
		t.warn("No column gives components, such as lecture and lab, so no links are inferred, and new sections of one code exclude each other. " +
			"If the file has one, map component to it.")
	}
	f.table = t
	f.term, err = chooseTerm(t, t.survey(), f.SectionOptions)
	return err
}

func (f *sectionFile) add(r *record) string {
	if term := r.text("termId"); f.term != "" && term != "" && key(term) != key(f.term) {
		f.last = nil
		return "in another term, " + quote(term)
	}
	s := f.read(r)
	if r.err != nil {
		return ""
	}
	// Printed schedules give a section's later meetings on rows of their own, with the rest blank.
	if s.code+s.name+s.label == "" && s.Name == nil && s.Meetings != nil && (f.last != nil || f.term != "") {
		if f.last == nil {
			return "goes on from a row of another term"
		}
		f.last.absorb(r, s)
		return ""
	}
	k := s.name
	if !r.has("number") {
		s.name = strings.TrimSuffix(hyphenate(s.code+" "+s.label), "-")
		k = enrollment.CodeKey(s.code) + "\x00" + sectionKey(s.label) + "\x00" + s.component
	}
	earlier := f.byKey[k]
	switch {
	case s.name == "" && r.has("number"):
		r.fail(enrollment.Invalid("number", "must not be empty; to name sections by code and section instead, %s", r.leaveOut("number", "Class number")))
	case earlier != nil:
		earlier.absorb(r, s)
		f.last = earlier
	case s.code == "":
		r.fail(enrollment.Invalid("code", "must not be empty"))
	default:
		s.ID = f.Term.ID + ":" + s.name
		r.fail(checkCourse(s.CourseEdit))
		f.byKey[k], f.sections, f.last = s, append(f.sections, s), s
	}
	return ""
}

func (f *sectionFile) read(r *record) *section {
	s := &section{
		CourseEdit: enrollment.CourseEdit{
			Row: r.row.number, TermID: &f.Term.ID, DefaultCapacity: f.DefaultCapacity, Wording: f.Wording,
			Name:             filledValue(r, "courseName", parseLine),
			Department:       value(r, "department", parseLine),
			Description:      value(r, "description", parseText),
			Capacity:         filledValue(r, "totalCapacity", parseSeats),
			Active:           filledValue(r, "isActive", parseFlag),
			WaitlistCapacity: value(r, "waitlistCapacity", parseWaitlistCapacity),
			OfferHours:       value(r, "offerHours", parseOfferHours),
			Component:        value(r, "component", parseComponent),
			Topic:            value(r, "topic", parseLine),
			Meetings:         r.sectionMeetings(),
		},
		link: label(r.text("link")), crossList: label(r.text("poolId")), combinedWith: r.text("combinedWith"),
		poolCapacity: filledValue(r, "poolCapacity", parseCount),
	}
	s.readIdentity(r)
	s.Credits, s.CreditsMax = r.credits()
	if count := value(r, "enrollment", parseCount); count != nil {
		s.Capacity = new(withHeadroom(*count))
	}
	r.readEligibility(&s.CourseEdit, f.Grades, f.zone)
	if cancelled.MatchString(plain(r.text("status"))) {
		s.Active = new(false)
	}
	if r.has("instructors") {
		s.Instructors = new(r.instructors(splitNames(strings.TrimSpace(r.text("instructorGivenName") + " " + r.text("instructors")))))
	}
	s.KeepRooms = s.Meetings != nil && !r.has("room") && !r.has("building") &&
		!slices.ContainsFunc(*s.Meetings, func(m enrollment.Meeting) bool { return m.Room != "" })
	return s
}

// code puts the subject before a code that lacks it.
func (r *record) code() string {
	code, subject := label(r.text("code")), spaced(r.text("subject"))
	if code != "" && subject != "" && (!isWholeCode(code) || !strings.HasPrefix(key(code), key(subject))) {
		return subject + " " + code
	}
	return code
}

// readIdentity finds the code, the section and the class number, whichever columns they share.
func (s *section) readIdentity(r *record) {
	s.code, s.label = r.code(), label(r.text("section"))
	subject := spaced(r.text("subject"))
	var title string
	if m := wholeCode.FindStringSubmatch(s.label); m != nil && m[2] != "" {
		s.label, title = m[2], m[3]
	}
	if m := wholeCode.FindStringSubmatch(s.code); m != nil && (m[2] == "" || s.label == m[2] || !r.has("section") && hasDigit(m[2])) {
		s.code, s.label, title = strings.ReplaceAll(m[1], "*", " "), cmp.Or(s.label, m[2]), cmp.Or(m[3], title)
	}
	if s.Name == nil && title != "" {
		s.Name = &title
	}
	if s.Department == nil && subject != "" {
		s.Department = &subject
	}
	if s.Code = new(s.code); r.has("section") || s.label != "" {
		s.Section = new(s.label)
	}
	if s.Component != nil {
		s.component = *s.Component
	}
	if r.has("number") {
		s.name = label(r.idIn("number"))
		s.Number = new(s.name)
	}
}

// absorb takes in a later row of the section, which may add meetings and instructors, and leave the rest blank.
func (s *section) absorb(r *record, later *section) {
	differs := func(field string, a, b any) {
		if r.text(field) != "" && !reflect.DeepEqual(a, b) {
			r.fail(enrollment.Invalid(field, "differs from row %d, which is also %s; if they are two sections, map number or section to a column that tells them apart",
				s.Row, quote(s.name)))
		}
	}
	differs("code", enrollment.CodeKey(s.code), enrollment.CodeKey(later.code))
	differs("section", sectionKey(s.label), sectionKey(later.label))
	s.Name, s.Capacity = cmp.Or(s.Name, later.Name), cmp.Or(s.Capacity, later.Capacity)
	differs("courseName", s.Name, later.Name)
	differs("totalCapacity", s.Capacity, later.Capacity)
	differs("topic", s.Topic, later.Topic)
	differs("isActive", s.Active, later.Active)
	differs("offerHours", s.OfferHours, later.OfferHours)
	r.agreeOnEligibility(&s.CourseEdit, &later.CourseEdit)
	// Some systems put the credits on one of a section's rows, and 0 on the others.
	if s.Credits != nil && *s.Credits+*s.CreditsMax == 0 {
		s.Credits, s.CreditsMax = later.Credits, later.CreditsMax
	} else if later.Credits != nil && *later.Credits+*later.CreditsMax > 0 {
		differs("credits", []*float64{s.Credits, s.CreditsMax}, []*float64{later.Credits, later.CreditsMax})
	}
	if r.has("enrollment") {
		s.Capacity = new(max(*s.Capacity, *later.Capacity))
	}
	// One cancelled date does not cancel the section.
	if r.text("status") != "" && !r.has("isActive") && (s.Active == nil) != (later.Active == nil) {
		if later.Active != nil {
			return
		}
		if s.Active = nil; s.Meetings != nil {
			*s.Meetings = nil
		}
	}
	if later.component != "" && later.component != s.component {
		r.warn("%s is a %s here and a %s in row %d. It is one section, of the first kind, with both meetings.", quote(s.name), later.component, cmp.Or(s.component, "blank"), s.Row)
	}
	if !r.has("number") && s.label == "" && later.code != "" {
		r.warn("%s is also in row %d, and no class number or section tells them apart, so they are one section. If they are two, map section.", quote(s.name), s.Row)
	}
	s.link, s.crossList, s.combinedWith = cmp.Or(s.link, later.link), cmp.Or(s.crossList, later.crossList), cmp.Or(s.combinedWith, later.combinedWith)
	s.poolCapacity, s.KeepRooms = cmp.Or(s.poolCapacity, later.poolCapacity), s.KeepRooms && later.KeepRooms
	if s.Meetings != nil {
		*s.Meetings = append(*s.Meetings, *later.Meetings...)
	}
	if s.Instructors != nil {
		s.addInstructors(*later.Instructors)
	}
}

func (s *section) addInstructors(instructors []enrollment.Instructor) {
	const beyondAnyLimit = 100
	for _, instructor := range instructors {
		if len(*s.Instructors) < beyondAnyLimit && !slices.Contains(*s.Instructors, instructor) {
			*s.Instructors = append(*s.Instructors, instructor)
		}
	}
}

// finish settles what only all of a section's rows can: its meetings, and an id that no other has.
func (f *sectionFile) finish() error {
	var bad []enrollment.RowNote
	uses, rows := map[string]int{}, map[string]int{}
	for _, s := range f.sections {
		uses[s.ID]++
	}
	for _, s := range f.sections {
		if uses[s.ID] > 1 && s.component != "" && s.component != lecture {
			s.ID += "-" + hyphenate(s.component)
		}
		if s.Meetings != nil {
			*s.Meetings = foldMeetings(*s.Meetings)
		}
		err := checkCourse(s.CourseEdit)
		if row, taken := rows[s.ID]; taken {
			err = enrollment.Invalid("section", "makes the id %s, as row %d does; map number or section to a column that tells them apart", quote(s.ID), row)
		}
		if rows[s.ID] = s.Row; err != nil && len(bad) < maxNotes {
			bad = append(bad, enrollment.RowNote{Row: s.Row, Reason: err.Error()})
		}
	}
	if len(bad) > 0 {
		return &enrollment.RowsError{Code: enrollment.InvalidRequest, Rows: bad}
	}
	return nil
}
