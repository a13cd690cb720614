// Package loadgen rehearses a registration rush against a running server, with students of its own,
// and either courses of its own or those of a term.
package loadgen

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Scenario is a shape of demand.
type Scenario string

// The scenarios.
const (
	// Spread asks evenly for many courses, which all have room.
	Spread Scenario = "spread"
	// Hot has everyone ask for one course, which has room.
	Hot Scenario = "hot"
	// SoldOut has everyone ask for courses without a seat.
	SoldOut Scenario = "sold-out"
	// Mixed has skewed demand for scarce seats, with double clicks, searches and drops.
	Mixed Scenario = "mixed"
	// Rules is Spread with a window, credits and meetings, five courses a student, and a standing for some.
	Rules Scenario = "rules"
	// Linked is Rules in which each course is a lecture, taken with its lab.
	Linked Scenario = "linked"
	// Carts is Rules in which a student's five courses are one checkout.
	Carts Scenario = "carts"
	// Day is registration day at a university: each student checks out a cart once, and some search, check, retry, swap or drop.
	Day Scenario = "day"
)

// HasRules reports whether the scenario's own courses are in a term, with credits and meetings.
func (s Scenario) HasRules() bool { return s == Rules || s == Linked || s == Carts }

// Plan describes a rehearsal. Its tags are for kong.
type Plan struct {
	Scenario    Scenario      `default:"mixed" enum:"spread,hot,sold-out,mixed,rules,linked,carts,day" help:"day, spread, hot, sold-out, mixed, rules, linked or carts."`
	Rate        int           `help:"Requests a second, or for day students a second, with latency counted from when each was due. 0 sends as fast as the server answers."`
	Duration    time.Duration `default:"10s" help:"How long to send. day ignores it, and lasts until every student is answered."`
	Connections int           `default:"256" help:"Connections, each with one request at a time."`
	Students    int           `help:"Students to make. By default 50000 for day, and otherwise enough that none is rate limited or runs out of courses."`
	Courses     int           `help:"Courses to make. By default 8000 for day, and otherwise 1200."`
	Term        string        `help:"Ask for the courses that this term has, under its rules, and make none."`
	Streams     *int          `help:"For day: pages that hold a stream open. By default one for every ten students."`
	Seed        uint64        `help:"For day: another number gives another campus and other carts."`

	// Name starts the id of everything that the rehearsal makes. Complete makes one up if it is empty.
	Name string `kong:"-"`
	// courses are the ids of the courses to ask for.
	courses []string
	// with has, for some of them, the courses to ask for along with it.
	with map[string][]string
	day  *day
}

// Target is a server, and how to be someone there.
type Target struct {
	URL   string
	Admin string
	// Identify returns the header that makes a request a user's.
	Identify func(userID string) (name, value string)
}

const (
	// These size a rehearsal that has no rate.
	assumedPeak, assumedCheckouts = 25_000, 10_000

	coursesPerRules = 5
	maxStudents     = 600_000 // Their roster is one import.
)

// Complete checks the plan, fills in its defaults and gives it a name. It changes nothing on the server.
func (p *Plan) Complete(ctx context.Context, target Target) error {
	if u, err := url.Parse(target.URL); err != nil || u.Host == "" || !slices.Contains([]string{"http", "https"}, u.Scheme) {
		return errors.New("--url must be like http://127.0.0.1:8080")
	}
	if p.Duration <= 0 || p.Duration > time.Hour || p.Rate < 0 || p.Connections < 1 || p.Connections > 50_000 {
		return errors.New("--duration must be above 0 and at most 1h, --rate at least 0, and --connections from 1 to 50000")
	}
	if p.Scenario == Day {
		p.Students, p.Courses = cmp.Or(p.Students, dayStudents), cmp.Or(p.Courses, daySections)
	}
	if p.Courses = cmp.Or(p.Courses, 1200); p.Courses < coursesPerRules || p.Courses > 100_000 || p.Students < 0 || p.Students > maxStudents {
		return fmt.Errorf("--courses must be from %d to 100000, and --students at most %d", coursesPerRules, maxStudents)
	}
	if p.Streams != nil && (p.Scenario != Day || *p.Streams < 0 || *p.Streams > p.Students) {
		return errors.New("--streams goes only with --scenario day, and must be from 0 to the number of students")
	}
	courses, err := p.readTerm(ctx, target)
	if err != nil {
		return err
	}
	if p.Name = cmp.Or(p.Name, "BENCH-"+rand.Text()[:4]); p.Scenario == Day {
		p.Connections, p.Streams = min(p.Connections, p.Students), cmp.Or(p.Streams, new(p.Students/streamsEvery))
		p.planDay(courses)
		return nil
	}
	if p.with = map[string][]string{}; p.Term != "" {
		p.choose(courses)
	}
	if p.Term == "" && p.Scenario.HasRules() {
		p.Courses -= p.Courses % coursesPerRules
	}
	// Two a second of the rate keeps each student well inside their bucket.
	students := 2 * p.rate()
	switch p.Scenario {
	case Hot:
		p.Courses, students = 1, p.requests()
	case Rules, Linked:
		students = p.requests()/coursesPerRules + p.Connections
	case Carts:
		students = p.requests() + p.Connections
	case Spread, Mixed:
		students = max(students, p.requests()/p.Courses+1)
	case SoldOut, Day:
	}
	p.Students = cmp.Or(p.Students, min(max(students, p.Connections), maxStudents))
	p.Connections = min(p.Connections, p.Students)
	for i := len(p.courses); i < p.Courses; i++ {
		id := p.courseID(i)
		if p.courses = append(p.courses, id); p.Scenario == Linked {
			p.with[id] = []string{id + "L"}
		}
	}
	return nil
}

func (p *Plan) rate() int {
	if p.Scenario == Carts {
		return cmp.Or(p.Rate, assumedCheckouts)
	}
	return cmp.Or(p.Rate, assumedPeak)
}

// length is how long the rush may be expected to last, at the worst.
func (p *Plan) length() time.Duration {
	if p.Scenario == Day {
		return time.Duration(p.Students) * 5 * time.Millisecond
	}
	return p.Duration
}

func (p *Plan) requests() int { return int(float64(p.rate())*p.Duration.Seconds()) + 1 }

// Announcement says what the rehearsal is about to do to the server.
func (p *Plan) Announcement(target Target) string {
	if p.Term != "" {
		return fmt.Sprintf("This adds %d generated students to %s, with ids that start %s-. They take real seats in the %d courses of %s.\n"+
			"It removes them afterwards, which frees the seats; as with any removal, their history stays.\n", p.Students, target.URL, p.Name, p.Courses, p.Term)
	}
	return fmt.Sprintf("This adds %d generated students and %d generated courses to %s, all with ids that start %s-.\n"+
		"It removes them afterwards; as with any removal, their history stays.\n", p.Students, p.Courses+len(p.with), target.URL, p.Name)
}

func (p *Plan) studentID(i int) string { return fmt.Sprintf("%s-S%06d", p.Name, i) }
func (p *Plan) courseID(i int) string  { return fmt.Sprintf("%s-C%04d", p.Name, i) }
func (p *Plan) department() string     { return "Rehearsal " + strings.TrimPrefix(p.Name, "BENCH-") }

// studentNumber undoes studentID, and is false for anyone who is not the rehearsal's.
func (p *Plan) studentNumber(id string) (int32, bool) {
	digits, ours := strings.CutPrefix(id, p.Name+"-S")
	if !ours {
		return 0, false
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	return int32(n), err == nil
}

func (p *Plan) capacity() int {
	switch p.Scenario {
	case SoldOut:
		return 0
	case Mixed:
		// The popular courses fill early, and the rest never do.
		return max(1, 2*p.requests()/p.Courses)
	case Spread, Hot, Rules, Linked, Carts, Day:
	}
	return p.Students
}
