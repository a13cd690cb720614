package loadgen

import (
	"fmt"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

// Campus is what a rehearsal generates. Only the scenarios with rules have standings, and only Day has pools and transcripts.
type Campus struct {
	Students  []enrollment.User
	Courses   []enrollment.Course
	Term      *enrollment.Term
	Standings []enrollment.Standing
	Pools     []enrollment.Pool
	// Transcript generates the completions of the student with this place in Students. It may be nil.
	Transcript func(student int) []enrollment.Completion
}

// rulesTerm is the same for every rehearsal, since a term that courses name can't be deleted.
const rulesTerm = "BENCH"

// Campus generates what a completed plan needs. For an existing term, that is only students.
func (p *Plan) Campus() Campus {
	var c Campus
	for i := range p.Students {
		id := p.studentID(i)
		c.Students = append(c.Students, enrollment.User{
			ID: id, Name: fmt.Sprint("Generated ", i), Email: strings.ToLower(id) + "@bench.invalid", Role: enrollment.Student, Active: true,
		})
	}
	if p.Scenario == Day {
		p.dayCampus(&c)
	}
	if p.Term != "" || p.Scenario == Day {
		return c
	}
	for i, id := range p.courses {
		c.Courses = append(c.Courses, enrollment.Course{
			ID: id, Name: fmt.Sprint("Generated course ", i), Department: p.department(), Capacity: p.capacity(), Active: true,
		})
	}
	if p.Scenario.HasRules() {
		c.addRules()
	}
	if p.Scenario == Linked {
		c.addLabs(p.with)
	}
	return c
}

// addLabs gives each course a lab, at its own hour on Friday.
func (c *Campus) addLabs(with map[string][]string) {
	for i := range c.Courses {
		lecture := &c.Courses[i]
		lecture.Code, lecture.Component, lecture.Needs = lecture.ID, "LEC", []string{"LAB"}
		lab, meeting := *lecture, lecture.Meetings[0]
		meeting.Days = []string{"FRI"}
		lab.ID, lab.Component, lab.Needs, lab.Credits, lab.Meetings = with[lecture.ID][0], "LAB", []string{"LEC"}, 0, []enrollment.Meeting{meeting}
		c.Courses = append(c.Courses, lab)
	}
}

func newYear(year int) *time.Time { return new(time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC)) }

func openTerm(id string, maxCredits float64) *enrollment.Term {
	return &enrollment.Term{ID: id, OpensAt: newYear(2000), ClosesAt: newYear(2200), MaxCredits: &maxCredits, TimeZone: "UTC"}
}

// addRules sets rules that are all checked, and that refuse none of a student's five courses.
func (c *Campus) addRules() {
	c.Term = openTerm(rulesTerm, 15)
	for i := range c.Courses {
		course, hour := &c.Courses[i], 13+i%coursesPerRules
		course.TermID, course.Credits = rulesTerm, 3
		course.Meetings = []enrollment.Meeting{{Days: []string{"MON", "WED"}, Start: fmt.Sprint(hour, ":00"), End: fmt.Sprint(hour, ":50")}}
	}
	for i, student := range c.Students {
		switch i % 10 {
		case 0:
			c.Standings = append(c.Standings, enrollment.Standing{TermID: rulesTerm, UserID: student.ID, MaxCredits: new(18.0)})
		case 1, 2:
			c.Standings = append(c.Standings, enrollment.Standing{TermID: rulesTerm, UserID: student.ID, OpensAt: newYear(2001)})
		}
	}
}
