package rules

import (
	"slices"

	"registrar/internal/enrollment"
)

// Prospects judges one student against any number of courses, each by itself. It is not safe for concurrent use.
type Prospects struct {
	j *judge
	// week has the student's seats, and the courses that they plan to take.
	week []*Course
}

// Prospects counts the first choices of a student's cart as planned.
func (w *World) Prospects(student *Student, cart []enrollment.Wish) *Prospects {
	j := &judge{World: w, student: student, request: &Request{}}
	for i := range cart {
		j.hoped = append(j.hoped, j.coursesOf(&cart[i].Choice)...)
	}
	p := &Prospects{j: j, week: slices.Clone(j.hoped)}
	for _, pair := range student.Pairs {
		if c := w.active(pair.CourseID); c != nil && pair.Status.Seated() {
			p.week = append(p.week, c)
		}
	}
	return p
}

// Fits reports whether a course clashes with nothing in the student's week. Its own offering does not count, since
// the course would take the place of that.
func (p *Prospects) Fits(courseID string) bool {
	c := p.j.active(courseID)
	return c != nil && !slices.ContainsFunc(p.week, func(other *Course) bool {
		return SeatsClash(c, other) && other != c && !c.offeredWith(other)
	})
}

// aboutWho names the rules that ask who a student is and what they have passed, by what waives them.
var aboutWho = []enrollment.Waiver{enrollment.WaiveRestriction, enrollment.WaivePrerequisite, enrollment.WaiveConsent}

// Eligible reports whether Obstacles would find none.
func (p *Prospects) Eligible(courseID string) bool {
	p.j.terse = true
	for range p.obstacles(courseID) {
		return false
	}
	return true
}

// Obstacles lists what keeps the student out of a course, whatever else they take and whenever they ask. A full course
// has none, since they may wait. The world needs the course's counters only if it has reserves.
func (p *Prospects) Obstacles(courseID string) (reasons []enrollment.Reason) {
	p.j.terse = false
	for refusal := range p.obstacles(courseID) {
		reasons = append(reasons, refusal.Reason())
	}
	return reasons
}

func (p *Prospects) obstacles(courseID string) func(func(*enrollment.Refusal) bool) {
	return func(yield func(*enrollment.Refusal) bool) {
		j := p.consider(courseID)
		if j.course == nil {
			yield(courseExists(j))
			return
		}
		for _, rule := range rules {
			if !slices.Contains(aboutWho, rule.waivedBy) {
				continue
			}
			if refusal := rule.check(j); refusal != nil && j.stands(refusal, rule.waivedBy) && !yield(refusal) {
				return
			}
		}
		if len(j.course.reserves) > 0 {
			if j.findSeat(); j.reserved {
				yield(refuseReserved(j))
			}
		}
	}
}

func (p *Prospects) consider(courseID string) *judge {
	p.j.plan.Bounds = p.j.plan.Bounds[:0] // Nothing is committed, and they would pile up over a catalog.
	p.j.consider(Item{CourseID: courseID})
	return p.j
}

// Tick is a prerequisite, and how a student stands with it.
type Tick struct {
	// Code, MinGrade and Concurrent are a leaf's, and All or Any a group's.
	Code, MinGrade string
	Concurrent     bool
	All, Any       []Tick

	Met bool
	// Grade is the student's best in the code. It is InProgress if they have no other that meets the leaf.
	Grade string
	// Seated and Planned say that the leaf is met by an ungraded seat, or else by the cart.
	Seated, Planned bool
}

// Ticks marks each part of a course's prerequisites. It is nil if there are none.
func (p *Prospects) Ticks(courseID string) *Tick {
	j := p.consider(courseID)
	if j.course == nil || j.course.Prerequisites.IsZero() {
		return nil
	}
	return new(j.tick(&j.course.Prerequisites))
}

func (j *judge) tick(p *enrollment.Prerequisite) Tick {
	t := Tick{Code: p.Code, MinGrade: p.MinGrade, Concurrent: p.Concurrent, Met: j.meets(p)}
	for i := range p.All {
		t.All = append(t.All, j.tick(&p.All[i]))
	}
	for i := range p.Any {
		t.Any = append(t.Any, j.tick(&p.Any[i]))
	}
	if p.Code == "" {
		return t
	}
	key := j.course.codeKeys[p.Code]
	taking := func(c Completion) bool { return c.CodeKey == key && c.Grade == enrollment.InProgress }
	switch t.Grade = j.bestGrade(key); {
	case !t.Met || (t.Grade != "" && j.Grades.Meets(t.Grade, p.MinGrade)):
	case slices.ContainsFunc(j.student.Completions, taking):
		t.Grade = enrollment.InProgress
	default:
		t.Seated = j.seatMeets(p)
		t.Planned = !t.Seated
	}
	return t
}
