package demo

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/rules"
)

// The ids of the terms, which no real one is likely to have.
const (
	OpenTerm = "DEMO-OPEN"
	PastTerm = "DEMO-PAST"
)

const (
	creditLimit = 18.0
	// The other students have no enrollments, so that examples and tests start from nothing.
	firstEnrolled, lastEnrolled = 301, 499
	coursesEach                 = 3
)

// nearlyFull gives the seats that are left in some courses of the open term.
var nearlyFull = []struct {
	courseID string
	left     int
}{{"COMPSCI-250", 1}, {"MUSIC-160", 2}, {"PHIL-250", 0}, {"ECON-200", 3}, {"COMPSCI-100", 6}}

// Campus is all that is generated but the users.
type Campus struct {
	Terms   []enrollment.Term
	Pools   []enrollment.Pool
	Courses []enrollment.Course
	// Seats gives the time at which each was taken.
	Seats       map[enrollment.Pair]time.Time
	Completions []enrollment.List[enrollment.Completion]
	Holds       []enrollment.List[enrollment.Hold]
	Carts       []enrollment.Cart
}

// NewCampus returns the coming semester, whose registration has opened and never closes, and the same one of an
// earlier year, archived.
func NewCampus(now time.Time) Campus {
	today := now.UTC().Truncate(24 * time.Hour)
	starts := nextSemester(today)
	open, past := semester(OpenTerm, starts), semester(PastTerm, starts.AddDate(-2, 0, 0))
	if lastYear := semester(PastTerm, starts.AddDate(-1, 0, 0)); lastYear.IsHistory(today) {
		past = lastYear
	}
	pastStart, _ := time.Parse(time.DateOnly, past.StartsOn) // semester wrote it.
	open.OpensAt = new(today.AddDate(0, 0, -3))
	past.OpensAt, past.ClosesAt, past.State = new(pastStart.AddDate(0, -2, 0)), &pastStart, enrollment.Archived

	single, earlier := singleCourses(), pastCourses()
	showcase(single, starts)
	crossListed, pools := crossListings()
	c := Campus{Terms: []enrollment.Term{open, past}, Pools: pools, Courses: slices.Concat(single, linkedCourses(), repeatableCourses(), crossListed, earlier)}
	for i := range c.Courses {
		c.Courses[i].Number = fmt.Sprint(10001 + i)
	}
	c.Seats = enroll(single, *open.OpensAt)
	maps.Copy(c.Seats, enroll(earlier, *past.OpensAt))
	c.Completions, c.Holds = transcripts(c.Courses, slices.Collect(maps.Keys(c.Seats))), holds(*open.OpensAt)
	c.Carts = carts(single)
	return c
}

func nextSemester(today time.Time) time.Time {
	for year := today.Year(); ; year++ {
		for _, month := range []time.Month{time.January, time.August} {
			if starts := time.Date(year, month, 25, 0, 0, 0, 0, time.UTC); starts.After(today) {
				return starts
			}
		}
	}
}

func semester(id string, starts time.Time) enrollment.Term {
	season := "Fall"
	if starts.Month() == time.January {
		season = "Spring"
	}
	return enrollment.Term{
		ID: id, Name: fmt.Sprintf("%s %d (generated)", season, starts.Year()), TimeZone: "UTC", MaxCredits: new(creditLimit),
		StartsOn: starts.Format(time.DateOnly), EndsOn: starts.AddDate(0, 0, 15*7).Format(time.DateOnly),
	}
}

// enroll gives students schedules that the rules allow, over the three days after a term opens.
func enroll(courses []enrollment.Course, opened time.Time) map[enrollment.Pair]time.Time {
	seats := map[enrollment.Pair]time.Time{}
	left, schedules := map[string]int{}, map[int][]enrollment.Course{}
	for _, c := range courses {
		left[c.ID] = c.Capacity
	}
	take := func(student int, c enrollment.Course) {
		if left[c.ID] == 0 || isGuarded(c) || slices.ContainsFunc(schedules[student], func(had enrollment.Course) bool { return rules.Clash(had.Meetings, c.Meetings) }) {
			return
		}
		pair := enrollment.Pair{CourseID: c.ID, UserID: studentID(student)}
		seats[pair] = opened.Add(time.Duration(pick(c.ID+pair.UserID, 3*24*60)) * time.Minute)
		left[c.ID], schedules[student] = left[c.ID]-1, append(schedules[student], c)
	}
	student := firstEnrolled
	for _, wanted := range nearlyFull {
		if i := slices.IndexFunc(courses, func(c enrollment.Course) bool { return c.ID == wanted.courseID }); i >= 0 {
			for ; left[wanted.courseID] > wanted.left; student++ {
				take(student, courses[i])
			}
			left[wanted.courseID] = 0
		}
	}
	for student := firstEnrolled; student <= lastEnrolled; student++ {
		for try := 0; len(schedules[student]) < coursesEach; try++ {
			take(student, courses[pick(fmt.Sprint(student, try), len(courses))])
		}
	}
	return seats
}
