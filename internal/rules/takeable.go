package rules

import "slices"

// triesPerCourse bounds the search for a linked set, which many components that all clash would make exponential.
const triesPerCourse = 2000

// Takeable picks the courses of one offering whose needs some of the others can meet, all at once and with no clash.
// A course whose sets are too many to try is given the benefit of the doubt.
func Takeable(courses []*Course) map[*Course]bool {
	s := setSearch{byComponent: map[string][]*Course{}}
	for _, c := range courses {
		s.byComponent[c.Component] = append(s.byComponent[c.Component], c)
	}
	takeable, set := make(map[*Course]bool, len(courses)), make([]*Course, 0, 8)
	for _, c := range courses {
		s.tries = triesPerCourse
		takeable[c] = s.completes(append(set, c))
	}
	return takeable
}

type setSearch struct {
	byComponent map[string][]*Course
	tries       int
}

// completes reports whether courses can be added to a set until it lacks nothing.
func (s *setSearch) completes(set []*Course) bool {
	need, lacks := firstLack(set)
	if !lacks {
		return true
	}
	for _, c := range s.byComponent[need] {
		if s.tries--; s.tries < 0 || (!slices.ContainsFunc(set, c.cannotJoin) && s.completes(append(set, c))) {
			return true
		}
	}
	return false
}

func firstLack(set []*Course) (component string, lacks bool) {
	for _, member := range set {
		for _, need := range member.Needs {
			if !slices.ContainsFunc(set, func(c *Course) bool { return c.Component == need }) {
				return need, true
			}
		}
	}
	return "", false
}

func (c *Course) cannotJoin(member *Course) bool {
	return (c.linkedTo(member) && !c.goesWith(member)) || c.clashesWith(member) || (c.Pool != "" && c.Pool == member.Pool)
}
