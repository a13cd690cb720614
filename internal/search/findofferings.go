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

// match is an offering that the words of a search let through.
type match struct {
	*offering
	best rank
	// even means that all its sections match equally well.
	even bool
}

// Matching is the slow part of a search for a subject or a common word, and is the same whoever asks and whatever is full.
const manyMatches, mostRememberedMatches = 10, 500

func (x *index) findOfferings(s offeringSearch, sieve Sieve) foundOfferings {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	q, words := parse(s.Query), s.OfferingFilter
	words.Hours, words.OpenOnly = Hours{}, false
	matches, remembered := x.rememberedMatches.Get(words)
	if !remembered {
		if matches = words.matches(x.offerings(), q); len(matches) >= manyMatches {
			x.rememberedMatches.Add(words, matches)
		}
	}
	return s.pageOf(matches, q, sieve)
}

func (f *OfferingFilter) narrows() bool { return f.OpenOnly || f.Hours != Hours{} }

// among yields the offerings of the term and the department that have the query's pairs of letters.
func (f *OfferingFilter) among(terms map[string][]offering, q *query) func(func(*offering) bool) {
	lists := [][]offering{terms[f.TermID]}
	if f.WithTermless && f.TermID != "" {
		lists = append(lists, terms[""])
	}
	inDepartment := func(e *entry) bool { return e.detail == f.Department }
	return func(yield func(*offering) bool) {
		for _, offerings := range lists {
			for i := range offerings {
				if o := &offerings[i]; o.pairs.has(&q.pairs) && (f.Department == "" || slices.ContainsFunc(o.sections, inDepartment)) && !yield(o) {
					return
				}
			}
		}
	}
}

func (f *OfferingFilter) matches(terms map[string][]offering, q *query) (matches []match) {
	codeKey := enrollment.CodeKey(f.Code)
	for o := range f.among(terms, q) {
		if f.Code != "" && (o.codeKey != codeKey || codeKey == "") {
			continue
		}
		if best, worst := q.ranks(o.sections); best != noMatch {
			matches = append(matches, match{o, best, best == worst})
		}
	}
	return matches
}

func (s *offeringSearch) pageOf(matches []match, q *query, sieve Sieve) (result foundOfferings) {
	skip := s.page.Number * s.page.Size
	var ranked [noMatch][]*offering
	var kept []*entry
	for _, m := range matches {
		switch {
		case !s.narrows() && sieve == nil:
		case m.even && !m.linked: // One section is enough.
			if !slices.ContainsFunc(m.sections, func(e *entry) bool { return s.suits(e, sieve) && s.meetsIfAsked(e) }) {
				continue
			}
		default:
			if kept = s.keep(kept[:0], m.offering, sieve); !m.even || len(kept) == 0 {
				m.best, _ = q.ranks(kept)
			}
		}
		if m.best != noMatch {
			if result.total++; len(ranked[m.best]) < skip+s.page.Size {
				ranked[m.best] = append(ranked[m.best], m.offering)
			}
		}
	}
	best := slices.Concat(ranked[:]...)
	for _, o := range best[min(skip, len(best)):min(skip+s.page.Size, len(best))] {
		result.page = append(result.page, foundOffering{o.sections[0].course.Code, o.sections[0].course.Name, q.matchesFirst(s.keep(kept[:0], o, sieve))})
	}
	return result
}

func (q *query) ranks(entries []*entry) (best, worst rank) {
	best = noMatch
	for _, e := range entries {
		r := noMatch
		if e.pairs.has(&q.pairs) {
			r = q.rank(e)
		}
		best, worst = min(best, r), max(worst, r)
	}
	return best, worst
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
		if f.suits(e, sieve) {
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
	return slices.DeleteFunc(kept, func(e *entry) bool { return !f.meetsIfAsked(e) && !slices.Contains(companions, e.course.Component) })
}

func (f *OfferingFilter) suits(e *entry, sieve Sieve) bool {
	return (!f.OpenOnly || !e.full) && (f.Hours == Hours{} || f.Hours.hold(e.course.Meetings)) && (sieve == nil || sieve(e.id))
}

// meetsIfAsked keeps every independent study from answering a search for Mondays.
func (f *OfferingFilter) meetsIfAsked(e *entry) bool {
	return f.Hours == Hours{} || len(e.course.Meetings) > 0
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
