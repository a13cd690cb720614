package demo

import (
	"fmt"
	"slices"
	"strings"

	"registrar/internal/enrollment"
)

var (
	withLabs        = []string{"BIO", "CHEM", "COMPSCI", "ENGSCI", "PHYSICS"}
	withDiscussions = []string{"ECON", "GOV", "HIST", "PSY"}
	sharedSeminars  = []struct{ first, second, name string }{
		{"COMPSCI", "PHIL", "Minds and Machines"},
		{"ECON", "GOV", "Political Economy"},
		{"BIO", "STAT", "Statistics of Genomes"},
		{"FILM", "MUSIC", "Music for the Screen"},
	}
)

// section is one of several courses of a code, so its id has its label too.
func (d department) section(number int, label, component, name string, seats int, credits float64) enrollment.Course {
	c := d.course(number, component, name, seats, credits)
	c.ID, c.Section = c.ID+"-"+label, label
	c.Instructors = instructorOf(c.ID)
	return c
}

// linkedCourses are lectures with labs in two groups, and lectures with a choice of discussions.
func linkedCourses() []enrollment.Course {
	const number = 30
	var courses []enrollment.Course
	for _, d := range departments {
		add := func(label, component, need, group string, seats int, credits float64, days string, hour, minutes int) {
			c := d.section(number, label, component, "Principles of "+d.name, seats, credits)
			c.Needs, c.Group, c.Meetings = []string{need}, group, meetingsAt(c.ID, days, hour*60, minutes)
			courses = append(courses, c)
		}
		if slices.Contains(withLabs, d.code) {
			add("100", "LEC", "LAB", "A", 48, 4, "MON WED FRI", 9, 50)
			add("101", "LAB", "LEC", "A", 24, 0, "TUE", 14, 170)
			add("102", "LAB", "LEC", "A", 24, 0, "THU", 14, 170)
			add("200", "LEC", "LAB", "B", 48, 4, "TUE THU", 11, 75)
			add("201", "LAB", "LEC", "B", 24, 0, "MON", 14, 170)
			add("202", "LAB", "LEC", "B", 24, 0, "WED", 14, 170)
		}
		if slices.Contains(withDiscussions, d.code) {
			add("100", "LEC", "DIS", "", 60, 4, "MON WED", 12, 75)
			add("101", "DIS", "LEC", "", 20, 0, "THU", 17, 50)
			add("102", "DIS", "LEC", "", 20, 0, "FRI", 10, 50)
			add("103", "DIS", "LEC", "", 20, 0, "FRI", 11, 50)
		}
	}
	return courses
}

// repeatableCourses are each department's special topics, and its independent study, for credits of the student's choice.
func repeatableCourses() []enrollment.Course {
	var courses []enrollment.Course
	for _, d := range departments {
		for i, topic := range strings.Split(d.topics, ", ")[4:] {
			c := d.section(190, fmt.Sprintf("%03d", i+1), "SEM", "Special Topics in "+d.name, 18, 3)
			c.Topic, c.Repeatable, c.Meetings = topic, true, meetingsAt(c.ID, enrollment.Weekdays[i], 18*60, 150)
			courses = append(courses, c)
		}
		study := d.course(299, "IND", "Independent Study in "+d.name, 15, 1)
		study.Repeatable, study.CreditsMax, study.Meetings = true, 6, nil
		courses = append(courses, study)
	}
	return courses
}

func crossListings() (courses []enrollment.Course, pools []enrollment.Pool) {
	const number, seats = 180, 20
	for _, shared := range sharedSeminars {
		pool := enrollment.Pool{ID: fmt.Sprintf("%s:%s-%d", OpenTerm, shared.first, number), Capacity: seats}
		for _, d := range departments {
			if d.code == shared.first || d.code == shared.second {
				c := d.course(number, "SEM", shared.name, seats, 3)
				c.PoolID, c.Meetings, c.Instructors = pool.ID, meetingsOf(pool.ID), instructorOf(pool.ID)
				courses = append(courses, c)
			}
		}
		pools = append(pools, pool)
	}
	return courses, pools
}

// pastCourses are each department's first two introductions.
func pastCourses() []enrollment.Course {
	courses := slices.DeleteFunc(singleCourses(), func(c enrollment.Course) bool {
		return !strings.HasSuffix(c.ID, "-10") && !strings.HasSuffix(c.ID, "-11")
	})
	for i := range courses {
		courses[i].ID, courses[i].TermID = PastTerm+":"+courses[i].ID, PastTerm
	}
	return courses
}
