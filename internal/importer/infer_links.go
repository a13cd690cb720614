package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

const (
	lecture     = "LEC"
	seminar     = "SEM"
	independent = "IND"
	// anyGroup is PeopleSoft's associated class that goes with every other.
	anyGroup = "9999"
	// triesPerSection keeps the search for sets that fit linear in the size of the file.
	triesPerSection = 100
)

var companionKinds = []string{"LAB", "DIS", "REC", "TUT", "QUZ"}

// linker finds the links of one offering. A lead is a lecture or seminar, and a companion is taken with one.
// It gives a section a need only if some whole set with that section can be taken.
type linker struct {
	leads, companions []*member
	groups            map[*member]string
	// topical means that the leads are different classes under one code.
	topical bool
	tries   int
}

func isLead(m *member) bool { return m.Component == lecture || m.Component == seminar }

func linkOf(m *member) string {
	if m.section == nil || m.section.link == anyGroup {
		return ""
	}
	return strings.ToUpper(m.section.link)
}

func inferLinks(offering []*member, w *enrollment.Warnings) map[string]ties {
	found := map[string]ties{}
	l := linker{tries: triesPerSection * len(offering)}
	var loose *member
	for _, m := range offering {
		switch {
		case isLead(m):
			l.leads = append(l.leads, m)
		case m.Component == "" || m.Component == independent:
		case slices.Contains(companionKinds, m.Component) || linkOf(m) != "" && m.Credits+m.CreditsMax == 0:
			l.companions = append(l.companions, m)
		case m.Credits+m.CreditsMax == 0:
			loose = m
		}
	}
	if loose != nil && slices.ContainsFunc(l.leads, func(m *member) bool { return m.Credits > 0 }) {
		w.Add(loose.row(), "%s has %s sections with no credits, which are not linked. If students must take one, set needs.", loose.Code, loose.Component)
	}
	if len(l.leads) == 0 || len(l.companions) == 0 {
		return found
	}
	l.topical = len(groupBy(l.leads, topicOf)) > 1
	l.findGroups(w)
	needs := l.findNeeds()
	if l.tries < 0 {
		w.Add(offering[0].row(), "%s has too many sections that clash to tell which go together, so none is linked.", offering[0].Code)
		return found
	}
	for _, m := range slices.Concat(l.leads, l.companions) {
		if len(needs) > 0 {
			found[m.ID] = ties{needs: needs[m], group: l.groups[m]}
		}
		if len(needs[m]) == 0 && m.Active && !l.topical {
			w.Add(m.row(), "%s (%s) is not linked, and can be taken alone. The sections that could go with it clash, are cancelled, have no seats, or go with another.",
				m.title(), m.Component)
		}
	}
	return found
}

// findGroups takes the first way of pairing leads with companions that leaves none of them out.
func (l *linker) findGroups(w *enrollment.Warnings) {
	all := slices.Concat(l.leads, l.companions)
	if slices.ContainsFunc(all, func(m *member) bool { return linkOf(m) != "" }) {
		// A lecture A1 goes with a lab A1, B1 or A2, as the campus has it.
		for _, part := range []func(rune) bool{unicode.IsGraphic, unicode.IsDigit, unicode.IsLetter} {
			if l.groupsBy(func(m *member) string { return only(linkOf(m), part) }, false) {
				return
			}
		}
		if len(groupBy(l.leads, linkOf)) > 1 {
			w.Add(all[0].row(), "The link identifiers of %s don't pair its sections, so any may go with any. If not, set their groups.", all[0].Code)
		}
		return
	}
	if !l.topical && l.groupsBy(l.series, true) {
		return
	}
	if l.groups = map[*member]string{}; !l.topical {
		return
	}
	named := map[string]string{}
	for _, m := range l.leads {
		named[topicOf(m)] = cmp.Or(named[topicOf(m)], m.Section, m.ID)
	}
	if slices.ContainsFunc(l.companions, func(m *member) bool { return topicOf(m) != "" && named[topicOf(m)] != "" }) {
		for _, m := range all {
			if topicOf(m) != "" {
				l.groups[m] = named[topicOf(m)]
			}
		}
	}
}

// series is the 2 of lecture 200 and lab 201, or the B of lecture BL1 and discussion BD3.
func (l *linker) series(m *member) string {
	const length = 3
	switch s := strings.ToUpper(m.Section); {
	case len(s) != length:
	case isDigits(s) && isLead(m) == (s[1:] == "00"):
		return s[:1] + "00"
	case s[0] >= 'A' && s[0] <= 'Z' && s[1] >= 'A' && s[1] <= 'Z':
		return s[:1]
	}
	return ""
}

// groupsBy sets the groups, if every one has a lead and a companion. Unless strict, some sections may have none,
// and a lead may have a group to itself.
func (l *linker) groupsBy(groupOf func(*member) string, strict bool) bool {
	const longest = 50
	groups, led, accompanied := map[*member]string{}, map[string]bool{}, map[string]bool{}
	for i, m := range slices.Concat(l.leads, l.companions) {
		switch group := groupOf(m); {
		case len(group) > longest || group == "" && strict:
			return false
		case group == "":
		case i < len(l.leads):
			groups[m], led[group] = group, true
		case !led[group]:
			return false
		default:
			groups[m], accompanied[group] = group, true
		}
	}
	if len(accompanied) == 0 || strict && len(accompanied) < len(led) {
		return false
	}
	if len(led) > 1 {
		l.groups = groups
	}
	return true
}

func (l *linker) findNeeds() map[*member][]string {
	needs := map[*member][]string{}
	kinds := groupBy(l.companions, func(m *member) string { return m.Component })
	slices.SortFunc(kinds, func(a, b []*member) int { return cmp.Compare(a[0].Component, b[0].Component) })
	// A companion can need only one kind of lead, so a seminar gets those that no lecture has.
	for _, leadKind := range []string{lecture, seminar} {
		for _, lead := range l.leads {
			if lead.Component != leadKind {
				continue
			}
			var wanted [][]*member
			for _, kind := range kinds {
				l.tries -= 1 + len(kind)/10
				if l.tries < 0 {
					return nil
				}
				free := slices.DeleteFunc(slices.Clone(kind), func(m *member) bool { return len(needs[m]) > 0 && needs[m][0] != leadKind })
				if len(wanted) < enrollment.MaxWith && l.completes([]*member{lead}, append(slices.Clip(wanted), free)) {
					wanted, needs[lead] = append(wanted, free), append(needs[lead], kind[0].Component)
				}
			}
			for i, kind := range wanted {
				others := slices.Delete(slices.Clone(wanted), i, i+1)
				for _, m := range kind {
					if len(needs[m]) == 0 && l.fits(lead, m) && serves(lead, m) && l.completes([]*member{lead, m}, others) {
						needs[m] = []string{leadKind}
					}
				}
			}
		}
	}
	return needs
}

// completes reports whether a set, whose first is its lead, can be joined by one section of each kind.
func (l *linker) completes(set []*member, kinds [][]*member) bool {
	if len(kinds) == 0 {
		return true
	}
	return slices.ContainsFunc(kinds[0], func(m *member) bool {
		return serves(m, set[0]) && !slices.ContainsFunc(set, func(had *member) bool { return !l.fits(had, m) }) &&
			l.completes(append(slices.Clip(set), m), kinds[1:])
	})
}

// serves reports whether needing m would leave another section as open as it is.
func serves(m, other *member) bool {
	return (m.Active || !other.Active) && (m.Capacity > 0 || other.Capacity == 0)
}

func (l *linker) fits(a, b *member) bool {
	agree := func(x, y string) bool { return x == "" || y == "" || x == y }
	l.tries--
	return l.tries >= 0 && agree(l.groups[a], l.groups[b]) && (!l.topical || agree(topicOf(a), topicOf(b))) &&
		(a.PoolID == "" || a.PoolID != b.PoolID) && !rules.Clash(a.Meetings, b.Meetings)
}
