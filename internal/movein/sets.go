package movein

import (
	"cmp"
	"slices"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// wish is a row whose student and course are known.
type wish struct {
	Row
	userID string
	course *rules.Course
	// taken means that it is in a set.
	taken bool
}

// offered names one student's rows in one offering, which are the ones that may be linked.
type offered struct {
	userID   string
	offering enrollment.Offering
}

// wishList is rows in the file's order.
type wishList struct {
	all       []*wish
	byOffered map[offered][]*wish
}

func (l *wishList) add(w *wish) {
	l.all = append(l.all, w)
	if w.course.Code == "" {
		return
	}
	if l.byOffered == nil {
		l.byOffered = map[offered][]*wish{}
	}
	key := offered{w.userID, w.course.Offering()}
	l.byOffered[key] = append(l.byOffered[key], w)
}

// beside lists the rows of the same student and offering.
func (l *wishList) beside(w *wish) []*wish {
	return l.byOffered[offered{w.userID, w.course.Offering()}]
}

func linked(a, b *rules.Course) bool {
	return slices.Contains(a.Needs, b.Component) || slices.Contains(b.Needs, a.Component)
}

func matched(a, b *rules.Course) bool { return a.Serves(&b.Course) || b.Serves(&a.Course) }

// sets yields the rows in linked sets, each at the place of its first row, and with one course of a component.
func (l *wishList) sets(yield func([]*wish) bool) {
	for _, first := range l.all {
		if first.taken {
			continue
		}
		first.taken = true
		set, beside := []*wish{first}, l.beside(first)
		for len(set) <= enrollment.MaxWith {
			// A lab of the wrong group is better refused with its lecture than given without it.
			next := cmp.Or(partner(set, beside, matched), partner(set, beside, linked))
			if next == nil {
				break
			}
			next.taken, set = true, append(set, next)
		}
		if !yield(set) {
			return
		}
	}
}

func partner(set, candidates []*wish, related func(a, b *rules.Course) bool) *wish {
	for _, w := range candidates {
		if !w.taken && slices.ContainsFunc(set, func(in *wish) bool { return related(in.course, w.course) }) &&
			!slices.ContainsFunc(set, func(in *wish) bool { return in.course.Component == w.course.Component }) {
			return w
		}
	}
	return nil
}

// choice ranks a row by how much it needs to come first in its item, which has credits for only that one.
func (w *wish) choice() int {
	switch {
	case w.Credits == nil:
		return 0
	case w.course.CreditsFor(*w.Credits) != *w.Credits:
		return 2 // The rules have to see it, to refuse it.
	}
	return 1
}

// itemOf also returns the rows whose credits the item can't carry.
func itemOf(set []*wish) (item Item, unsaid []*wish) {
	slices.SortStableFunc(set, func(a, b *wish) int { return b.choice() - a.choice() })
	item.UserID = set[0].userID
	for i, w := range set {
		if item.Rows = append(item.Rows, w.Row); i > 0 && w.Credits != nil {
			unsaid = append(unsaid, w)
		}
	}
	return item, unsaid
}
