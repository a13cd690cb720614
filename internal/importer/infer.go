package importer

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

// Inferred says how a file's sections hang together once it is imported.
type Inferred struct {
	Offerings  int     `json:"offerings" doc:"The file's codes."`
	Links      Finding `json:"links" doc:"Offerings whose components are taken together."`
	Groups     Finding `json:"groups" doc:"Those of them in which a section goes only with some of the others."`
	Pools      Finding `json:"pools" doc:"Cross-listings."`
	Repeatable Finding `json:"repeatable" doc:"Offerings of which a student may take several sections."`
	Kept       Finding `json:"kept" doc:"Stored values that differ from what the file suggests, and stay."`
	Missing    Finding `json:"missing" doc:"Sections of an earlier import that the file lacks. They stay."`
}

// Finding counts one kind of thing, and describes the first few.
type Finding struct {
	Count    int      `json:"count"`
	Examples []string `json:"examples,omitempty"`
}

func (f *Finding) add(format string, args ...any) {
	const shown = 10
	if f.Count++; f.Count <= shown {
		f.Examples = append(f.Examples, fmt.Sprintf(format, args...))
	}
}

// A member is a course of the term, as it is stored and as the import leaves it.
type member struct {
	enrollment.Course
	// stored is nil for a new course, and section for one that the file lacks.
	stored  *enrollment.Course
	section *section
}

func (m *member) row() int {
	if m.section == nil {
		return 0
	}
	return m.section.Row
}

func (m *member) title() string { return strings.TrimSuffix(m.Code+"-"+m.Section, "-") }

// termPlan lays a file over its term.
//
// Nothing records which values staff have corrected. So each inference is also made from the stored courses alone,
// and a stored value that differs from that one is a correction.
type termPlan struct {
	*sectionFile
	// members has the file's courses first.
	members    []*member
	capacities []enrollment.Pool
	inferred   Inferred
}

func newTermPlan(f *sectionFile) *termPlan {
	p := &termPlan{sectionFile: f}
	stored := make(map[string]*enrollment.Course, len(f.Courses))
	for i := range f.Courses {
		stored[f.Courses[i].ID] = &f.Courses[i]
	}
	for _, s := range f.sections {
		m := &member{stored: stored[s.ID], section: s}
		delete(stored, s.ID)
		if m.stored == nil {
			s.Name = cmp.Or(s.Name, s.Code)
		} else if s.Instructors != nil && !f.table.has("instructorIds") {
			keepUserIDs(*s.Instructors, m.stored.Instructors)
		}
		e := s.CourseEdit
		e.DefaultCapacity = cmp.Or(e.DefaultCapacity, new(0))
		m.Course, _ = e.Apply(m.stored) // The catalog applies it again, and reports any fault.
		p.members = append(p.members, m)
	}
	for _, id := range slices.Sorted(maps.Keys(stored)) {
		m := &member{Course: *stored[id], stored: stored[id]}
		if p.members = append(p.members, m); m.Active && strings.HasPrefix(id, f.Term.ID+":") {
			p.inferred.Missing.add("%s (%s)", id, m.title())
		}
	}
	p.inferPools()
	p.inferOfferings()
	p.countCreditsOnce()
	if kept := p.inferred.Kept; kept.Count > 0 {
		f.table.warn("Stored values that differ from what the file suggests are taken for corrections, and stay: %d, such as %s. To replace them, %s.",
			kept.Count, kept.Examples[0], f.table.wording.Pick("use reinfer (--reinfer)", "tick the box above"))
	}
	if missing := p.inferred.Missing; missing.Count > 0 {
		f.table.warn("Sections of %s that the file lacks stay as they are: %d, such as %s.", f.Term.ID, missing.Count, missing.Examples[0])
	}
	return p
}

// keepUserIDs keeps the accounts that staff have given to instructors whom a file knows only by name.
func keepUserIDs(named, stored []enrollment.Instructor) {
	for i := range named {
		if j := slices.IndexFunc(stored, func(s enrollment.Instructor) bool { return s.Name == named[i].Name }); j >= 0 {
			named[i].UserID = stored[j].UserID
		}
	}
}

// ties are what is inferred of a course from the others of its offering.
type ties struct {
	needs      []string
	group      string
	repeatable bool
}

func (p *termPlan) inferOfferings() {
	before := map[string][]*member{}
	for _, m := range p.members {
		if m.stored != nil && m.stored.Code != "" {
			k := enrollment.CodeKey(m.stored.Code)
			before[k] = append(before[k], &member{Course: *m.stored, section: m.section})
		}
	}
	for _, offering := range groupBy(p.members, func(m *member) string { return enrollment.CodeKey(m.Code) }) {
		if offering[0].section == nil {
			continue
		}
		was := inferTies(before[enrollment.CodeKey(offering[0].Code)], new(enrollment.Warnings))
		now := inferTies(offering, &p.table.warnings)
		for _, alike := range groupBy(offering, func(m *member) string { return "kind " + m.Component }) {
			settle(p, alike, was, now, "needs", func(t ties) string { return strings.Join(t.needs, "\n") }, func(m *member, needs string) {
				m.Needs = strings.FieldsFunc(needs, func(r rune) bool { return r == '\n' })
			})
			settle(p, alike, was, now, "group", func(t ties) string { return t.group }, func(m *member, group string) { m.Group = group })
			settle(p, alike, was, now, "repeatable", func(t ties) bool { return t.repeatable }, func(m *member, is bool) { m.Repeatable = is })
		}
		p.describe(offering)
	}
}

// settle gives one inferred value to the courses of a component, but for those where staff have corrected it.
// A new course follows a correction that all the others have.
func settle[T comparable](p *termPlan, alike []*member, was, now map[string]ties, field string, get func(ties) T, set func(*member, T)) {
	var fresh []*member
	shared, uncorrected := map[T]bool{}, false
	for _, m := range alike {
		if m.stored == nil {
			fresh = append(fresh, m)
			continue
		}
		has, suggested := get(ties{m.Needs, m.Group, m.Repeatable}), get(now[m.ID])
		stated := field == "group" && m.section != nil && m.section.link != "" && now[m.ID].group != ""
		moved := m.stored.Offering() != m.Offering() || m.stored.Component != m.Component
		if p.Reinfer && m.section != nil || stated || moved || has == suggested || has == get(was[m.ID]) {
			set(m, suggested)
			uncorrected = true
			continue
		}
		if shared[has] = true; m.section != nil {
			p.inferred.Kept.add("%s of %s (%s)", field, m.ID, m.title())
		}
	}
	for _, m := range fresh {
		set(m, get(now[m.ID]))
		if len(shared) == 1 && !uncorrected {
			set(m, slices.Collect(maps.Keys(shared))[0])
		}
	}
}

func inferTies(offering []*member, w *enrollment.Warnings) map[string]ties {
	// What is inferred must not depend on the order of the rows.
	offering = slices.SortedFunc(slices.Values(offering), func(a, b *member) int { return cmp.Compare(a.ID, b.ID) })
	found := inferLinks(offering, w)
	for _, alike := range groupBy(offering, func(m *member) string { return "kind " + m.Component }) {
		topics := len(groupBy(alike, topicOf))
		for _, m := range alike {
			t := found[m.ID]
			t.repeatable = m.Component == independent || independentTitle.MatchString(m.Name) || topics > 1 && topicOf(m) != ""
			found[m.ID] = t
		}
	}
	return found
}

var (
	independentTitle = regexp.MustCompile(`(?i)^independent stud`)
	topicalTitle     = regexp.MustCompile(`(?i)\btopics?\b`)
)

// topicOf falls back on a title such as "Special Topics: Glass", for a file with no column of topics.
func topicOf(m *member) string {
	if m.Topic == "" && topicalTitle.MatchString(m.Name) && strings.ContainsAny(m.Name, ":-") {
		return key(m.Name)
	}
	return key(m.Topic)
}

// countCreditsOnce is for a file that repeats a course's credits on each of its sections. One lab whose credits
// differ from its lecture's shows that they are each section's own.
func (p *termPlan) countCreditsOnce() {
	var repeats []*member
	for _, offering := range groupBy(p.members[:len(p.sections)], func(m *member) string { return enrollment.CodeKey(m.Code) }) {
		credits := map[[2]float64]bool{}
		for _, m := range offering {
			if isLead(m) && len(m.Needs) > 0 {
				credits[[2]float64{m.Credits, m.CreditsMax}] = true
			}
		}
		for _, m := range offering {
			if isLead(m) || len(m.Needs) == 0 || len(credits) == 0 {
				continue
			}
			if !credits[[2]float64{m.Credits, m.CreditsMax}] || !p.table.has("credits") {
				return
			}
			if m.Credits+m.CreditsMax > 0 {
				repeats = append(repeats, m)
			}
		}
	}
	for _, m := range repeats {
		m.section.Credits, m.section.CreditsMax = new(0.0), new(0.0)
	}
	if len(repeats) > 0 {
		p.table.warn("Every linked section in the file has its lecture's credits, so they are taken for the whole course's, and count on the lecture alone: "+
			"%d sections, such as %s, get 0.", len(repeats), repeats[0].title())
	}
}

func (p *termPlan) describe(offering []*member) {
	var linked []string
	repeatable, code := 0, offering[0].Code
	for _, m := range offering {
		if len(m.Needs) > 0 {
			linked = append(append(linked, m.Component), m.Needs...)
		}
		if m.Repeatable {
			repeatable++
		}
	}
	p.inferred.Offerings++
	if len(linked) > 0 {
		slices.Sort(linked)
		p.inferred.Links.add("%s: %s", code, strings.Join(slices.Compact(linked), " + "))
	}
	if groups := groupBy(offering, func(m *member) string { return m.Group }); len(linked) > 0 && len(groups) > 0 {
		p.inferred.Groups.add("%s: %d groups", code, len(groups))
	}
	if repeatable > 0 {
		p.inferred.Repeatable.add("%s: %d of %d sections", code, repeatable, len(offering))
	}
}

// edits names only the inferred values that change, so that it undoes no edit made since the term was read.
func (p *termPlan) edits() []enrollment.CourseEdit {
	edits := make([]enrollment.CourseEdit, 0, len(p.sections))
	for _, m := range p.members {
		e, old := enrollment.CourseEdit{ID: m.ID}, cmp.Or(m.stored, new(enrollment.Course))
		if m.section != nil {
			e = m.section.CourseEdit
		}
		e.Group, e.Repeatable, e.PoolID = ifChanged(old.Group, m.Group), ifChanged(old.Repeatable, m.Repeatable), ifChanged(old.PoolID, m.PoolID)
		if !slices.Equal(old.Needs, m.Needs) {
			e.Needs = new(m.Needs)
		}
		if m.section != nil || e.Needs != nil || e.Group != nil || e.Repeatable != nil || e.PoolID != nil {
			edits = append(edits, e)
		}
	}
	return edits
}

func ifChanged[T comparable](old, now T) *T {
	if old == now {
		return nil
	}
	return &now
}

// groupBy keeps the members' order, and leaves out those whose key is empty.
func groupBy(members []*member, keyOf func(*member) string) [][]*member {
	var groups [][]*member
	places := map[string]int{}
	for _, m := range members {
		k := keyOf(m)
		if k == "" {
			continue
		}
		if _, known := places[k]; !known {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], m)
	}
	return groups
}
