package checker

import "slices"

// checkTurn lets a seat go past a waiting student only if they may have been ineligible.
func (v *verdict) checkTurn(c *campus, d decision, course string) {
	ahead := c.waitlists[course]
	if place := slices.Index(ahead, d.Student); place >= 0 {
		ahead = ahead[:place]
	} else if d.Promotion && c.students[d.Student][course].doubtful {
		return // It is their joining that was lost.
	}
	for _, student := range ahead {
		waiting := c.students[student][course]
		if waiting.doubtful || slices.Contains(c.Removed, student) || c.maybeBarred(student, d.span) {
			continue
		}
		others := c.courses(student, func(other string, at standing) bool {
			return other != waiting.replaces && (at.status == Confirmed || at.doubtful)
		})
		if c.Term.fits(course, others) {
			v.add(Overtaken, "%s, who had at most %v, was ahead of %+v", student, others, d)
			return
		}
	}
}

// eligible reports whether a student who waits at the end could take the seat.
func (h *History) eligible(waiting Row) bool {
	var replaces string
	for _, c := range h.Journal {
		if c.Stamp == waiting.Stamp {
			replaces = c.Moves[0].Replaces
		}
	}
	var others []string
	for _, row := range h.Rows {
		if row.Student == waiting.Student && row.Status == Confirmed && row.Course != replaces {
			others = append(others, row.Course)
		}
	}
	return !slices.Contains(h.OnHold, waiting.Student) && h.Term.fits(waiting.Course, others)
}
