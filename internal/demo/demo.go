// Package demo generates a catalog and a roster for trying the product. The data is the same on
// every call, and says that it is generated.
package demo

import (
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

const (
	students = 500
	admins   = 5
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

// Courses returns 1,200 courses. They have no term, so no rule keeps a student out of one.
func Courses() []enrollment.CourseEdit {
	var courses []enrollment.CourseEdit
	for _, d := range departments {
		for _, level := range levels {
			for i, topic := range strings.Split(d.topics, ", ") {
				id := fmt.Sprintf("%s-%d", d.code, level.number+i)
				courses = append(courses, enrollment.CourseEdit{
					ID:          id,
					Name:        new(fmt.Sprintf(level.title, topic)),
					Department:  new(d.name),
					Description: new("Generated demo data, not a real course."),
					Capacity:    new(level.minSeats + 5*pick(id+" seats", (level.maxSeats-level.minSeats)/5+1)),
					Credits:     new(level.credits),
					Meetings:    &[]enrollment.Meeting{meeting(id)},
				})
			}
		}
	}
	return courses
}

// Users returns the students and every admin but ADMIN-001, which the migrations make.
func Users() []enrollment.UserEdit {
	var users []enrollment.UserEdit
	add := func(prefix, name, number string, role enrollment.Role) {
		id := prefix + number
		users = append(users, enrollment.UserEdit{
			ID: id, Name: new(name + number), Email: new(strings.ToLower(id) + "@example.edu"), Role: &role,
		})
	}
	for n := 1; n <= students; n++ {
		add("STU-", "Demo Student ", fmt.Sprintf("%05d", n), enrollment.Student)
	}
	for n := 2; n <= admins; n++ {
		add("ADMIN-", "Demo Admin ", fmt.Sprintf("%03d", n), enrollment.Admin)
	}
	return users
}

func meeting(id string) enrollment.Meeting {
	pattern := patterns[pick(id+" days", len(patterns))]
	start := time.Time{}.Add(9*time.Hour + time.Duration(pick(id+" start", 6))*90*time.Minute)
	return enrollment.Meeting{
		Days:  strings.Fields(pattern.days),
		Start: start.Format("15:04"),
		End:   start.Add(pattern.length).Format("15:04"),
	}
}

// pick returns a number below n that depends on the seed alone.
func pick(seed string, n int) int { return int(crc32.ChecksumIEEE([]byte(seed))>>1) % n }
