package checker

import (
	"maps"
	"slices"
)

// standing is where the journal has put a student in a course.
type standing struct {
	status, replaces string
	// doubtful means that a change has been lost since, which may have moved them.
	doubtful bool
}

// campus is the state that the journal has come to.
//
// Stamps have no gaps within an epoch, so a gap is a change that the ledger made and that never reached
// Postgres, such as a promotion or a drop that got no 202. Until the next epoch, the ledger rightly goes by it.
type campus struct {
	*History
	last      Stamp
	students  map[string]map[string]standing
	waitlists map[string][]string
	// unsure are the requests that may have made such a change.
	unsure []*Request
}

func newCampus(h *History) *campus {
	c := &campus{History: h, students: map[string]map[string]standing{}, waitlists: map[string][]string{}}
	for _, r := range h.Requests {
		if slices.ContainsFunc(r.Attempts, Attempt.Undecided) {
			c.unsure = append(c.unsure, r)
		}
	}
	return c
}

// advance accounts for what came between the last change and this one.
func (c *campus) advance(d decision) {
	if d.Epoch != c.last.Epoch {
		c.last.Seq = 0
		for student, courses := range c.students {
			for course := range courses {
				c.doubt(student, false, course)
			}
		}
	}
	if d.Seq != c.last.Seq+1 {
		c.doubtLosses(d)
	}
	// Its key keeps it from acting again.
	c.unsure = slices.DeleteFunc(c.unsure, func(r *Request) bool { return r.Student == d.Student && r.digest() == d.KeyDigest })
	c.last = d.Stamp
}

func (c *campus) doubtLosses(before decision) {
	for _, r := range c.unsure {
		if r.began() <= before.until {
			c.doubt(r.Student, true, r.Course, r.Replaces)
		}
	}
	for course, waiting := range c.waitlists {
		for _, student := range waiting {
			c.doubt(student, true, course, c.students[student][course].replaces)
		}
	}
}

func (c *campus) doubt(student string, doubtful bool, courses ...string) {
	for _, course := range courses {
		if at := c.students[student][course]; course != "" {
			at.doubtful = doubtful
			c.put(student, course, at)
		}
	}
}

func (c *campus) put(student, course string, at standing) {
	if c.students[student] == nil {
		c.students[student] = map[string]standing{}
	}
	c.students[student][course] = at
}

func (c *campus) apply(change Change) {
	for _, m := range change.Moves {
		c.put(change.Student, m.Course, standing{status: m.Status, replaces: m.Replaces})
		c.waitlists[m.Course] = slices.DeleteFunc(c.waitlists[m.Course], func(student string) bool { return student == change.Student })
		if m.Status == Waitlisted {
			c.waitlists[m.Course] = append(c.waitlists[m.Course], change.Student)
		}
	}
}

// courses lists those of a student's courses that count.
func (c *campus) courses(student string, counts func(course string, at standing) bool) []string {
	all := c.students[student]
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(course string) bool { return !counts(course, all[course]) })
}
