package search

import (
	"slices"

	"github.com/maruel/natural"

	"registrar/internal/enrollment"
	"registrar/internal/postgres"
	"registrar/internal/rules"
)

// offering is the active entries of one code in one term, in the order of their sections.
type offering struct {
	codeKey  string
	sections []*entry
	// pairs has those of all its sections.
	pairs pairs
	// linked means that a section needs another.
	linked bool
}

// group lists each term's offerings in the order of their codes. A course with none goes by its id.
func (x *index) group() map[string][]offering {
	terms, places := map[string][]offering{}, map[enrollment.Offering]int{}
	for i := range x.entries {
		e := &x.entries[i]
		if !e.active {
			continue
		}
		key := e.course.Offering()
		place, found := places[key]
		if !found || e.course.Code == "" {
			place = len(terms[e.kind])
			places[key], terms[e.kind] = place, append(terms[e.kind], offering{codeKey: key.CodeKey})
		}
		o := &terms[e.kind][place]
		o.sections, o.linked = append(o.sections, e), o.linked || len(e.course.Needs) > 0
		o.pairs.include(&e.pairs)
	}
	for _, offerings := range terms {
		for _, o := range offerings {
			slices.SortFunc(o.sections, func(a, b *entry) int { return bySection(&a.course.Course, &b.course.Course) })
		}
		slices.SortStableFunc(offerings, func(a, b offering) int { return natural.Compare(a.title(), b.title()) })
	}
	return terms
}

func (o *offering) title() string {
	if o.codeKey == "" {
		return o.sections[0].line(idWords)
	}
	return o.sections[0].line(codeWords)
}

type offeringSearch struct {
	OfferingFilter
	page postgres.Page
}

type foundOffering struct {
	code, name string
	ids        []string
}

type foundOfferings struct {
	page  []foundOffering
	total int64
}

const mostRememberedOfferings = 500

func (x *index) findOfferings(s offeringSearch, sieve Sieve) foundOfferings {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	if sieve != nil { // One student's answer is of no use to the next.
		return s.scan(x.offerings(), sieve)
	}
	result, remembered := x.rememberedOfferings.Get(s)
	if !remembered {
		// Hours and seats are judged for every offering that the words let through, however few are left.
		if result = s.scan(x.offerings(), nil); result.total >= broad || s.narrows() {
			x.rememberedOfferings.Add(s, result)
		}
	}
	return result
}

func (f *OfferingFilter) narrows() bool { return f.OpenOnly || f.Hours != Hours{} }

// among yields the offerings of the term and the department.
func (f *OfferingFilter) among(terms map[string][]offering) func(func(*offering) bool) {
	lists := [][]offering{terms[f.TermID]}
	if f.WithTermless && f.TermID != "" {
		lists = append(lists, terms[""])
	}
	inDepartment := func(e *entry) bool { return e.detail == f.Department }
	return func(yield func(*offering) bool) {
		for _, offerings := range lists {
			for i := range offerings {
				if o := &offerings[i]; (f.Department == "" || slices.ContainsFunc(o.sections, inDepartment)) && !yield(o) {
					return
				}
			}
		}
	}
}

func (s *offeringSearch) scan(terms map[string][]offering, sieve Sieve) (result foundOfferings) {
	q, codeKey, skip := parse(s.Query), enrollment.CodeKey(s.Code), s.page.Number*s.page.Size
	var ranked [noMatch][]*offering
	var kept []*entry
	for o := range s.among(terms) {
		if !o.pairs.has(&q.pairs) || (s.Code != "" && (o.codeKey != codeKey || codeKey == "")) {
			continue
		}
		best := q.best(o.sections)
		if best != noMatch && (s.narrows() || sieve != nil) {
			kept = s.keep(kept[:0], o, sieve)
			best = q.best(kept)
		}
		if best != noMatch {
			if result.total++; len(ranked[best]) < skip+s.page.Size {
				ranked[best] = append(ranked[best], o)
			}
		}
	}
	best := slices.Concat(ranked[:]...)
	for _, o := range best[min(skip, len(best)):min(skip+s.page.Size, len(best))] {
		result.page = append(result.page, foundOffering{o.sections[0].course.Code, o.sections[0].course.Name, q.matchesFirst(s.keep(kept[:0], o, sieve))})
	}
	return result
}

func (q *query) best(entries []*entry) rank {
	best := noMatch
	for _, e := range entries {
		if e.pairs.has(&q.pairs) {
			best = min(best, q.rank(e))
		}
	}
	return best
}

func (q *query) matchesFirst(entries []*entry) []string {
	var matches, others []string
	for _, e := range entries {
		if q.rank(e) != noMatch {
			matches = append(matches, e.id)
		} else {
			others = append(others, e.id)
		}
	}
	return append(matches, others...)
}

// keep fills an empty list with the sections that fit, and whose needs can be met by others that fit.
func (f *OfferingFilter) keep(kept []*entry, o *offering, sieve Sieve) []*entry {
	if !f.narrows() && sieve == nil {
		return append(kept, o.sections...)
	}
	for _, e := range o.sections {
		if (!f.OpenOnly || !e.full) && f.Hours.hold(e.course.Meetings) && (sieve == nil || sieve(e.id)) {
			kept = append(kept, e)
		}
	}
	// companions has the components that go with a kept section which meets.
	var companions []string
	if o.linked {
		courses := make([]*rules.Course, len(kept))
		for i, e := range kept {
			courses[i] = e.course
		}
		takeable := rules.Takeable(courses)
		kept = slices.DeleteFunc(kept, func(e *entry) bool { return !takeable[e.course] })
		companions = companionsOf(kept)
	}
	if f.Hours == (Hours{}) {
		return kept
	}
	// Or every independent study would answer a search for Mondays.
	return slices.DeleteFunc(kept, func(e *entry) bool {
		return len(e.course.Meetings) == 0 && !slices.Contains(companions, e.course.Component)
	})
}

// companionsOf lists the components that a section with meetings needs, or that need such a section.
func companionsOf(sections []*entry) (companions []string) {
	var meeting []string
	for _, e := range sections {
		if len(e.course.Meetings) > 0 {
			meeting, companions = including(meeting, e.course.Component), including(companions, e.course.Needs...)
		}
	}
	for _, e := range sections {
		if slices.ContainsFunc(e.course.Needs, func(need string) bool { return slices.Contains(meeting, need) }) {
			companions = including(companions, e.course.Component)
		}
	}
	return companions
}

func including(set []string, members ...string) []string {
	for _, member := range members {
		if !slices.Contains(set, member) {
			set = append(set, member)
		}
	}
	return set
}
