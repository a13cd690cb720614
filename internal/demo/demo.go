// Package demo generates a campus for trying the product. The data is the same on every call
// but for its dates, and says that it is generated.
package demo

import (
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

const (
	students    = 500
	admins      = 5
	instructors = 600
)

// Each topic of each department is taught at each level.
var levels = []struct {
	number             int
	title              string
	minSeats, maxSeats int
	credits            float64
}{
	{10, "Introduction to %s", 80, 400, 4},
	{50, "Foundations of %s", 60, 300, 4},
	{100, "Intermediate %s", 30, 120, 4},
	{120, "Methods in %s", 25, 80, 3},
	{140, "Topics in %s", 20, 60, 3},
	{160, "Workshop in %s", 15, 30, 1.5},
	{200, "Advanced %s", 15, 40, 3},
	{250, "Research Seminar in %s", 15, 20, 2},
}

var patterns = []struct {
	days   string
	length time.Duration
}{
	{"MON WED FRI", 50 * time.Minute},
	{"MON WED", 75 * time.Minute},
	{"TUE THU", 75 * time.Minute},
	{"TUE THU", 110 * time.Minute},
	{"WED", 165 * time.Minute},
}

var halls = []string{"North Hall", "South Hall", "East Hall", "West Hall", "Science Center", "Library Annex"}

// singleCourses returns 1,200 courses, each the only one of its code, and taken alone.
func singleCourses() []enrollment.Course {
	var courses []enrollment.Course
	for _, d := range departments {
		for _, level := range levels {
			for i, topic := range strings.Split(d.topics, ", ") {
				c := d.course(level.number+i, "LEC", fmt.Sprintf(level.title, topic), level.minSeats, level.credits)
				if c.Capacity += 5 * pick(c.ID+" seats", (level.maxSeats-level.minSeats)/5+1); level.maxSeats <= 30 {
					c.Component = "SEM"
				}
				c.Prerequisites = d.prerequisites(level.number, i)
				courses = append(courses, c)
			}
		}
	}
	return courses
}

func (d department) course(number int, component, name string, seats int, credits float64) enrollment.Course {
	id := fmt.Sprintf("%s-%d", d.code, number)
	return enrollment.Course{
		ID: id, Name: name, Department: d.name, Description: "Generated demo data, not a real course.",
		Capacity: seats, Active: true, TermID: OpenTerm, Credits: credits, Meetings: meetingsOf(id),
		Code: fmt.Sprintf("%s %d", d.code, number), Component: component, Section: "001", Instructors: instructorOf(id),
	}
}

func instructorOf(seed string) []enrollment.Instructor {
	return []enrollment.Instructor{{Name: fmt.Sprintf("Demo Instructor %03d", 1+pick(seed+" instructor", instructors))}}
}

func studentID(n int) string { return fmt.Sprintf("STU-%05d", n) }

// Users returns the students, the staff and every admin but ADMIN-001, which the migrations make.
func Users() []enrollment.UserEdit {
	var users []enrollment.UserEdit
	add := func(prefix, name, number string, role enrollment.Role, tags []string, grants ...enrollment.Grant) {
		id := prefix + number
		users = append(users, enrollment.UserEdit{
			ID: id, Name: new(name + number), Email: new(strings.ToLower(id) + "@example.edu"), Role: &role, Tags: &tags, Grants: &grants,
		})
	}
	for n := 1; n <= students; n++ {
		add("STU-", "Demo Student ", fmt.Sprintf("%05d", n), enrollment.Student, tagsOf(n))
	}
	add("", "Demo Student ", heldID, enrollment.Student, nil)
	for n := 2; n <= admins; n++ {
		add("ADMIN-", "Demo Admin ", fmt.Sprintf("%03d", n), enrollment.Admin, nil)
	}
	add("TEACH-", "Demo Teacher ", "001", enrollment.Staff, nil)
	add("ADVISER-", "Demo Adviser ", "001", enrollment.Staff, nil, enrollment.Adviser)
	add("VIEWER-", "Demo Viewer ", "001", enrollment.Staff, nil, enrollment.Viewer)
	add("OPERATOR-", "Demo Operator ", "001", enrollment.Staff, nil, enrollment.Operator)
	return users
}

func meetingsOf(seed string) []enrollment.Meeting {
	pattern := patterns[pick(seed+" days", len(patterns))]
	return meetingsAt(seed, pattern.days, 9*60+pick(seed+" start", 6)*90, int(pattern.length.Minutes()))
}

// meetingsAt counts in minutes, from midnight for the start.
func meetingsAt(seed, days string, start, length int) []enrollment.Meeting {
	clock := func(minutes int) string { return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60) }
	room := fmt.Sprintf("%s %d", halls[pick(seed+" hall", len(halls))], 101+pick(seed+" room", 300))
	return []enrollment.Meeting{{Days: strings.Fields(days), Start: clock(start), End: clock(start + length), Room: room}}
}

// pick returns a number below n that depends on the seed alone.
func pick(seed string, n int) int { return int(crc32.ChecksumIEEE([]byte(seed))>>1) % n }
