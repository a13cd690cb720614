package checker

import (
	"maps"
	"slices"
)

// Job is a workflow that has ended, in courses and on students that nothing else touched.
type Job struct {
	Name string
	// Want has the status in which it must leave each student, by course.
	Want map[string]map[string]string
}

func (h *History) ofJob(course string) bool {
	return slices.ContainsFunc(h.Jobs, func(j Job) bool { return j.Want[course] != nil })
}

func (v *verdict) checkJobs(h *History) {
	for _, job := range h.Jobs {
		for course, want := range job.Want {
			got := map[string]string{}
			for _, row := range h.Rows {
				if row.Course == course {
					got[row.Student] = row.Status
				}
			}
			if !maps.Equal(got, want) {
				v.add(JobUndone, "%s left %s with %v, and not %v", job.Name, course, got, want)
			}
		}
	}
	// No job gives a pair the same status twice, however often its steps are repeated.
	stamps := map[[3]string]Stamp{}
	for _, c := range h.Journal {
		for _, m := range c.Moves {
			step := [3]string{c.Student, m.Course, m.Status}
			if first, again := stamps[step]; again && first != c.Stamp && h.ofJob(m.Course) {
				v.add(ActedTwice, "%v at %+v and %+v", step, first, c.Stamp)
			}
			stamps[step] = c.Stamp
		}
	}
}
