// Package rules decides who gets a seat. It does no I/O: a caller reads a World and a Student, asks for a
// Plan, and commits that only if what the plan relied on still holds.
package rules

import (
	"time"

	"registrar/internal/enrollment"
)

// World is what a decision needs to know beside the student.
type World struct {
	Catalog
	// Counters has those of the courses that are asked for. A missing one is 0.
	Counters map[Counter]int
	Now      time.Time
}

// Catalog is the courses and terms, by their ids.
type Catalog struct {
	Courses map[string]*Course
	Terms   map[string]enrollment.Term
}

// Counter names something that is counted across students.
type Counter string

// The kinds of counter. Each is followed by a course's id.
const (
	// Seats counts those who hold a seat, even one that they are leaving.
	Seats Counter = "seats:"
	// Waiting counts those on the waitlist.
	Waiting Counter = "waiting:"
	// Unseen counts those of them whom fill has not looked at since their situation last changed.
	Unseen Counter = "unseen:"
)

// Of returns a course's counter of this kind.
func (c Counter) Of(courseID string) Counter { return c + Counter(courseID) }

// Course is a course, made ready for the rules.
type Course struct {
	enrollment.Course
	Seats, Waiting, Unseen Counter

	hundredths int
	slots      []slot
}

// NewCourse prepares a course.
func NewCourse(c enrollment.Course) *Course {
	return &Course{c, Seats.Of(c.ID), Waiting.Of(c.ID), Unseen.Of(c.ID), enrollment.Hundredths(c.Credits), slotsOf(c.Meetings)}
}

// Student is one user, with their standings and pairs in the terms of the courses that are asked for.
type Student struct {
	ID string
	// Role is empty if the user is unknown or removed.
	Role      enrollment.Role
	Standings []enrollment.Standing
	Pairs     []Pair
}

// Pair is where a student stands in one course. It is Cancelled while they are leaving.
type Pair struct {
	CourseID string
	Status   enrollment.Status
	// Replaces is the course that a waiting student gives up at promotion.
	Replaces string
	// Holds are the counters of the pair's seat. A plan takes them, and only a settle releases them.
	Holds []Counter
}

// Counted lists every counter that counts the pair.
func (p Pair) Counted() []Counter {
	if p.Status == enrollment.Waitlisted {
		return append([]Counter{Waiting.Of(p.CourseID)}, p.Holds...)
	}
	return p.Holds
}

// PairOf returns the pair that agrees with a row.
func PairOf(courseID string, row enrollment.Row) Pair {
	pair := Pair{CourseID: courseID, Status: row.Status, Replaces: row.Replaces}
	if row.Status == enrollment.Confirmed {
		pair.Holds = []Counter{Seats.Of(courseID)}
	}
	return pair
}
