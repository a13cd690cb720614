// Package rules decides who gets a seat. It does no I/O: a caller reads a World and a Student, asks for a
// Plan, and commits that only if what the plan relied on still holds.
package rules

import (
	"slices"
	"time"

	"registrar/internal/enrollment"
)

// World is what a decision needs to know beside the student.
type World struct {
	Catalog
	// Counters has those of the courses that are asked for, and of their pools' courses. A missing one is 0.
	Counters map[Counter]int
	Now      time.Time
	Grades   enrollment.Grades
}

// Catalog is the courses, terms and pools, by their ids. Call Index after changing it.
type Catalog struct {
	Courses map[string]*Course
	Terms   map[string]enrollment.Term
	Pools   map[string]enrollment.Pool
	// Archives has the sorted ids of each archived term's courses, which Courses lacks.
	Archives map[string][]string

	pooled map[string][]*Course
}

// Index finds the courses of each pool.
func (c *Catalog) Index() {
	c.pooled = map[string][]*Course{}
	for _, course := range c.Courses {
		if course.PoolID != "" {
			c.pooled[course.PoolID] = append(c.pooled[course.PoolID], course)
		}
	}
}

// Pooled lists the courses of a course's pool, itself among them, or nothing.
func (c *Catalog) Pooled(course *Course) []*Course { return c.pooled[course.PoolID] }

// TermOf finds the term of any course, even an archived one.
func (c *Catalog) TermOf(courseID string) string {
	if course := c.Courses[courseID]; course != nil {
		return course.TermID
	}
	for termID, courseIDs := range c.Archives {
		if _, found := slices.BinarySearch(courseIDs, courseID); found {
			return termID
		}
	}
	return ""
}

// Counter names something that is counted across students. A student counts once, however many of their pairs hold it.
type Counter string

// The kinds of counter. Each is followed by the id of a course or pool.
const (
	// Seats counts those who hold a seat, even one that they are leaving.
	Seats Counter = "seats:"
	// PoolSeats counts those who hold one in any course of a pool.
	PoolSeats Counter = "pool:"
	// Waiting counts those on the waitlist.
	Waiting Counter = "waiting:"
	// Swapping counts those of them who wait to give up another course. They may need no new seat in a pool.
	Swapping Counter = "swapping:"
	// Unseen counts those on the waitlist whom fill has not looked at since their situation last changed.
	Unseen Counter = "unseen:"
	// Reserved counts those whose seat came from one reserve. ReserveOf names it.
	Reserved Counter = "reserve:"
	// Released counts no students. It is when the last reserve ended that fill knows of, in milliseconds.
	Released Counter = "released:"
)

// Of returns the counter of this kind for a course or pool.
func (c Counter) Of(id string) Counter { return c + Counter(id) }

// Course is a course, made ready for the rules.
type Course struct {
	enrollment.Course
	// Pool is empty if the course is in none.
	Seats, Pool, Waiting, Swapping, Unseen Counter
	// Paused means that the course is changing pools, and gives no seat until its students are counted there.
	Paused bool

	offering enrollment.Offering
	holds    []Counter
	slots    []slot
	reserves []reserve
	// codeKeys has the key of each code among the prerequisites.
	codeKeys map[string]string
	// concurrent lists those of the keys that may be taken in the same term.
	concurrent []string
}

// NewCourse prepares a course.
func NewCourse(c enrollment.Course) *Course {
	course := &Course{
		Course: c, Seats: Seats.Of(c.ID), Waiting: Waiting.Of(c.ID), Swapping: Swapping.Of(c.ID), Unseen: Unseen.Of(c.ID),
		offering: c.Offering(), holds: HoldsOf(c.ID, c.PoolID, ""), slots: slotsOf(c.Meetings),
	}
	if c.PoolID != "" {
		course.Pool = PoolSeats.Of(c.PoolID)
	}
	for _, r := range c.Reserves {
		course.reserves = append(course.reserves, reserve{r, ReserveOf(c.ID, r.Tag)})
	}
	if leaves := c.Prerequisites.Leaves(); len(leaves) > 0 {
		course.codeKeys = make(map[string]string, len(leaves))
		for _, leaf := range leaves {
			if course.codeKeys[leaf.Code] = enrollment.CodeKey(leaf.Code); leaf.Concurrent {
				course.concurrent = append(course.concurrent, course.codeKeys[leaf.Code])
			}
		}
	}
	return course
}

// ReserveCounters lists those that a course has for its reserves.
func (c *Course) ReserveCounters() (counters []Counter) {
	for _, r := range c.reserves {
		counters = append(counters, r.taken)
	}
	if len(counters) > 0 {
		counters = append(counters, Released.Of(c.ID))
	}
	return counters
}

// HoldsOf lists the counters that a seat holds in a course. It may be in a pool, and from a reserve.
func HoldsOf(courseID, poolID, reserveTag string) []Counter {
	holds := []Counter{Seats.Of(courseID)}
	if reserveTag != "" {
		holds = append(holds, ReserveOf(courseID, reserveTag))
	}
	if poolID != "" {
		holds = append(holds, PoolSeats.Of(poolID))
	}
	return slices.Clip(holds)
}

// Student is one user, with their standings and pairs in the terms of the courses that are asked for.
type Student struct {
	ID string
	// Role is empty if the user is unknown or removed.
	Role      enrollment.Role
	Standings []enrollment.Standing
	Pairs     []Pair
	Tags      []string
	Holds     []enrollment.Hold
	Permits   []enrollment.Permit
	// Completions are needed only for a course with prerequisites, as are the pairs of the terms before its own.
	Completions []Completion
}

// Pair is where a student stands in one course. It is Cancelled while they are leaving.
type Pair struct {
	CourseID string
	Status   enrollment.Status
	// Replaces is the course that a waiting student gives up for this one, and With those that they take along.
	Replaces string
	With     []string
	// Credits is what the student chose, or 0 for the course's own.
	Credits float64
	// Holds are the counters of the pair's seat. A plan takes them, and only a settle releases them.
	Holds []Counter
	// Seat lasts as long as Holds does.
	enrollment.Seat
	// OfferExpiresAt is as the offer was made. Term.OfferEnd has the last word.
	OfferExpiresAt *time.Time
}

// Counted lists every counter that counts the pair.
func (p Pair) Counted() []Counter {
	switch {
	case p.Status != enrollment.Waitlisted:
		return p.Holds
	case p.Replaces != "":
		return append([]Counter{Waiting.Of(p.CourseID), Swapping.Of(p.CourseID)}, p.Holds...)
	}
	return append([]Counter{Waiting.Of(p.CourseID)}, p.Holds...)
}

// PairOf returns the pair that agrees with a row of a course, which may be in a pool.
func PairOf(courseID, poolID string, row enrollment.Row) Pair {
	pair := Pair{CourseID: courseID, Status: row.Status, Replaces: row.Replaces, With: row.With, Credits: row.Credits, OfferExpiresAt: row.OfferExpiresAt}
	if row.Status.Seated() {
		pair.Holds, pair.Seat = HoldsOf(courseID, poolID, row.Reserve), row.Seat
	}
	return pair
}

// Describe adds to a student's places what follows from the catalog. Their credits come in as chosen.
func (w *World) Describe(places []enrollment.Place) {
	for i := range places {
		place, course := &places[i], w.Courses[places[i].CourseID]
		place.TermID = w.TermOf(place.CourseID)
		term := w.Terms[place.TermID]
		if place.History, place.OfferExpiresAt = term.IsHistory(w.Now), term.OfferEnd(place.OfferExpiresAt); course == nil {
			continue
		}
		place.CourseName, place.Credits, place.Removed = course.Name, course.CreditsFor(place.Credits), !course.Active
		if place.Status != enrollment.Confirmed || !course.Active || course.TermID == "" {
			continue
		}
		for _, beside := range places {
			other := w.active(beside.CourseID)
			if beside.Status == enrollment.Confirmed && other != nil && other != course && SeatsClash(course, other) {
				place.ClashesWith = append(place.ClashesWith, other.ID)
			}
		}
		slices.Sort(place.ClashesWith)
	}
}

func (c *Catalog) active(courseID string) *Course {
	if course := c.Courses[courseID]; course != nil && course.Active {
		return course
	}
	return nil
}
