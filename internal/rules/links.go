package rules

import (
	"slices"

	"registrar/internal/enrollment"
)

func (c *Course) offeredWith(other *Course) bool { return c.Code != "" && c.offering == other.offering }

func (c *Course) sameComponent(other *Course) bool {
	return c.offeredWith(other) && c.Component == other.Component
}

// excludes reports whether two courses are ones that a student picks between.
func (c *Course) excludes(other *Course) bool {
	return c.sameComponent(other) && (!c.Repeatable || !other.Repeatable)
}

func (c *Course) pooledWith(other *Course) bool { return c.Pool != "" && c.Pool == other.Pool }

// linkedTo reports whether one of two courses needs the other's component.
func (c *Course) linkedTo(other *Course) bool {
	return c.offeredWith(other) && (slices.Contains(c.Needs, other.Component) || slices.Contains(other.Needs, c.Component))
}

// goesWith is linkedTo, for two whose groups agree.
func (c *Course) goesWith(other *Course) bool {
	return c.offeredWith(other) && (c.Serves(&other.Course) || other.Serves(&c.Course))
}

// findGiven lists the seat that an item names to give up, and those that can't stay without it.
func (j *judge) findGiven() {
	named := j.item.Replaces
	if j.given = j.given[:0]; j.item.Drop {
		named = j.item.CourseID
	}
	if named == "" || j.pair(named).Status != enrollment.Confirmed {
		return
	}
	j.given = append(j.given, named)
	for i := 0; i < len(j.given); i++ {
		gone := j.Courses[j.given[i]]
		if gone == nil || gone.Code == "" {
			continue
		}
		for pair := range j.pairs {
			partner := j.Courses[pair.CourseID]
			if pair.Status == enrollment.Confirmed && partner != nil && partner.linkedTo(gone) &&
				!slices.Contains(j.given, partner.ID) && !slices.Contains(j.item.With, partner.ID) && !j.staysWithout(partner, gone) {
				j.given = append(j.given, partner.ID)
			}
		}
	}
}

// staysWithout reports whether a seat keeps its place in a linked set that another seat leaves.
func (j *judge) staysWithout(partner, gone *Course) bool {
	switch {
	case j.adds(partner.excludes):
		return false
	case j.adds(gone.sameComponent):
		return true // Even in the wrong group, which is then refused rather than a reason to drop more.
	}
	return j.keeps(func(c *Course) bool { return c.sameComponent(gone) && c.goesWith(partner) })
}

func (j *judge) adds(wanted func(*Course) bool) bool {
	return !j.item.Drop && slices.ContainsFunc(j.parts, func(p part) bool { return p.course != nil && wanted(p.course) })
}

func (j *judge) keeps(wanted func(*Course) bool) bool {
	for pair := range j.pairs {
		if c := j.active(pair.CourseID); c != nil && pair.Status == enrollment.Confirmed && !slices.Contains(j.given, c.ID) && wanted(c) {
			return true
		}
	}
	return false
}

// waitingWith lists the courses that a student waits for along with one.
func (j *judge) waitingWith(pair Pair) []string {
	return slices.DeleteFunc(slices.Clone(pair.With), func(id string) bool { return !j.pair(id).Status.Waits() })
}

func inOneTerm(j *judge) *enrollment.Refusal {
	if first := j.parts[0].course; j.course.TermID != first.TermID {
		return linkRequired.refuse("%s can't be taken with %s, which is in another term", j.course.Label(), first.Label())
	}
	return nil
}

var sameCourse = &Code{
	Name: enrollment.SameCourse, letter: 'M',
	Meaning: "The student has another section of the same component, or another course of the same pool.",
	Example: "CS-4102-002 and CS-4102-001 are both sections of CS 4102; take one, or swap",
}

func notSameCourse(j *judge) *enrollment.Refusal {
	if j.course.Code == "" && j.course.Pool == "" {
		return nil
	}
	for other := range j.others {
		if j.course.excludes(other) {
			return sameCourse.refuse("%s and %s are both sections of %s; take one, or swap", j.course.Label(), other.Label(), j.course.Code)
		}
		if j.course.pooledWith(other) {
			return sameCourse.refuse("%s is cross-listed with %s; take one, or swap", j.course.Label(), other.Label())
		}
	}
	return nil
}

var linkRequired = &Code{
	Name: enrollment.LinkRequired, letter: 'N',
	Meaning: "The course must be taken with one of another component.",
	Example: "CS-2150-001 must be taken with a LAB section of CS 2150",
}

// needsMet is about the part's own needs, and those of kept seats that it is to meet in place of another.
func needsMet(j *judge) *enrollment.Refusal {
	if j.course.Code == "" {
		return nil
	}
	for _, need := range j.course.Needs {
		if refusal := j.needMet(j.course, need); refusal != nil {
			return refusal
		}
	}
	for other := range j.others {
		if other.offeredWith(j.course) && slices.Contains(other.Needs, j.course.Component) {
			if refusal := j.needMet(other, j.course.Component); refusal != nil {
				return refusal
			}
		}
	}
	return nil
}

func (j *judge) needMet(c *Course, need string) *enrollment.Refusal {
	meets := func(other *Course) bool { return other.Component == need && other.goesWith(c) }
	switch {
	case j.adds(meets) || j.keeps(meets):
		return nil
	case c.Group != "":
		return linkRequired.refuse("%s must be taken with a %s section of %s from group %s", c.Label(), need, c.Code, c.Group)
	}
	return linkRequired.refuse("%s must be taken with a %s section of %s", c.Label(), need, c.Code)
}

// partsFit spares a student a wait that no seat could end.
func partsFit(j *judge) *enrollment.Refusal {
	if j.course.Code == "" && len(j.parts) == 1 {
		return nil
	}
	for other := range j.others {
		if (other.linkedTo(j.course) || slices.Contains(j.item.With, other.ID)) && j.course.clashesWith(other) {
			return clash(j, other)
		}
	}
	return nil
}
