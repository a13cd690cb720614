package checker

import "slices"

// Term is what the load set up for its courses. The checker is told which of them clash, and reads no timetable.
type Term struct {
	ID          string
	CreditLimit int
	Credits     map[string]int
	Clashes     [][2]string
}

// fits reports whether a course can go beside others.
func (t Term) fits(course string, others []string) bool {
	return !t.overLimit(course, others) && !t.clashes(course, others)
}

func (t Term) overLimit(course string, others []string) bool {
	total := t.Credits[course]
	for _, other := range others {
		total += t.Credits[other]
	}
	return total > t.CreditLimit
}

func (t Term) clashes(course string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool {
		return slices.Contains(t.Clashes, [2]string{course, other}) || slices.Contains(t.Clashes, [2]string{other, course})
	})
}

// checkRules plays the journal in the order of its stamps, and judges each change by those before it.
func (v *verdict) checkRules(h *History) {
	c := newCampus(h)
	for _, d := range v.decisions(h) {
		c.advance(d)
		// A purge frees a poisoned student's seat, or puts them back on a list, and takes no stamp.
		if slices.Contains(h.Poisoned, d.Student) || h.apart(d.Moves[0].Course) {
			continue
		}
		if at := c.students[d.Student][d.Moves[0].Course]; d.ifStatus != "" && at.status != d.ifStatus && !at.doubtful {
			v.add(WrongDrop, "%+v ended %q", d, at.status)
		}
		for _, m := range d.Moves {
			if m.Status == Confirmed {
				v.checkTurn(c, d, m.Course)
			}
		}
		c.apply(d.Change)
		for _, m := range d.Moves {
			if m.Status != Cancelled {
				v.checkBars(h, d, m.Course)
			}
			if m.Status == Confirmed {
				v.checkSchedule(c, d, m.Course)
			}
		}
	}
}

func (v *verdict) checkBars(h *History, d decision, course string) {
	for _, subject := range []string{d.Student, course, h.Term.ID} {
		if bar, barred := h.surelyBarred(subject, d.span); barred {
			v.add(Barred, "%+v came after %+v", d, bar)
		}
	}
}

// checkSchedule counts only what the student surely had. A course that is removed counts for nothing, so
// its return may leave them over the limit.
func (v *verdict) checkSchedule(c *campus, d decision, course string) {
	others := c.courses(d.Student, func(other string, at standing) bool {
		return other != course && at.status == Confirmed && !at.doubtful && !c.maybeBarred(other, d.span)
	})
	if c.Term.overLimit(course, others) {
		v.add(OverLimit, "%+v, beside %v", d, others)
	}
	if c.Term.clashes(course, others) {
		v.add(Clash, "%+v, beside %v", d, others)
	}
}
