package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

const (
	teacherID   = "TEACH-001"
	teacherName = "Demo Teacher 001"
	leastGrade  = "C-"
)

var years = []string{"FIRST-YEAR", "SOPHOMORE", "JUNIOR", "SENIOR"}

// majorOf makes the second student a computer scientist, and not the first, so that one is let in where the other is refused.
func majorOf(student int) department {
	first := slices.IndexFunc(departments, func(d department) bool { return d.code == "COMPSCI" }) - 1
	return departments[(first+student-1)%len(departments)]
}

func tagsOf(student int) []string {
	return []string{majorOf(student).code + "-MAJOR", years[(student-1)%len(years)]}
}

// prerequisites are those of a department's course on one of its topics, at a level.
func (d department) prerequisites(level, topic int) enrollment.Prerequisite {
	type tree = enrollment.Prerequisite
	at := func(level int, grade string) tree {
		return tree{Code: fmt.Sprintf("%s %d", d.code, level+topic), MinGrade: grade}
	}
	basics := tree{Any: []tree{at(10, leastGrade), at(50, leastGrade)}}
	switch level {
	case 100:
		return basics
	case 120:
		return tree{All: []tree{at(10, ""), {Code: "STAT 50", Concurrent: true}}}
	case 200:
		return tree{All: []tree{basics, at(100, "")}}
	}
	return tree{}
}

// showcase gives a few courses one rule each, and some an instructor who can sign in. Reserves end when the term starts.
func showcase(courses []enrollment.Course, starts time.Time) {
	for i := range courses {
		c := &courses[i]
		switch c.ID {
		case "COMPSCI-100":
			c.Capacity = 30
		case "COMPSCI-140":
			c.RestrictedTo = []string{"COMPSCI-MAJOR"}
		case "COMPSCI-141":
			c.Capacity, c.Reserves = 20, []enrollment.Reserve{{Tag: "COMPSCI-MAJOR", Seats: 15}, {Tag: "SENIOR", Seats: 5, Until: &starts}}
		case "COMPSCI-160":
			c.Consent = true
		case "PHIL-250": // It is full, so a drop shows an offer.
			c.OfferHours = new(24.0)
		case "ECON-200": // Anyone may try for its last seats.
			c.Prerequisites = enrollment.Prerequisite{}
		}
		if slices.Contains(strings.Fields("COMPSCI-100 COMPSCI-160 COMPSCI-250"), c.ID) {
			c.Instructors = []enrollment.Instructor{{Name: teacherName, UserID: teacherID}}
		}
	}
}

// isGuarded knows the courses in which no seat is generated, since it would take a tag or a permit.
func isGuarded(c enrollment.Course) bool {
	return c.Consent || len(c.RestrictedTo) > 0 || len(c.Reserves) > 0
}

// heldID is none of the numbered students, who can all enroll.
const heldID = "STU-HELD"

func holds(placed time.Time) []enrollment.List[enrollment.Hold] {
	hold := func(source, reason, termID string) enrollment.Hold {
		return enrollment.Hold{ID: "demo-" + source, UserID: heldID, Source: source, Reason: reason + " (generated)", TermID: termID, PlacedBy: "ADMIN-002", PlacedAt: placed}
	}
	return []enrollment.List[enrollment.Hold]{
		{UserID: heldID, Items: []enrollment.Hold{hold("bursar", "Unpaid library fine", ""), hold(enrollment.AdvisingSource, "See your adviser", OpenTerm)}},
	}
}
