package e2e_test

import (
	"github.com/stretchr/testify/assert"
)

var reserveCases = sharedCases{
	"a tag takes a reserved seat first, and a dropped one goes back": func(c campus) {
		majors, others := c.students(4), c.students(3)
		course := c.section("ART", 4, reserving("ART-MAJOR", 2, farAhead))
		c.giveTag("art-major", majors...)
		c.fill(course, majors[0], others[0], others[1])
		c.enroll(others[2], course).refused(400, "SEATS_RESERVED", "ART-MAJOR")
		c.awaitMarks(course, seatMarks{majors[0]: "ART-MAJOR"})
		awaitValue(c, [2]int{1, 1}, func() [2]int {
			seats := fetch[struct{ AvailableSeats, ReservedSeats int }](c, firstAdmin, "/courses/"+course)
			return [2]int{seats.AvailableSeats, seats.ReservedSeats}
		})

		c.drop(others[1], course).accepted()
		c.awaitSeats(course, majors[0], others[0])
		c.fill(course, majors[1], majors[2])
		c.enroll(majors[3], course).refused(400, "COURSE_FULL")
		c.fill(course, others[2], majors[3])
		c.awaitSeats(course, majors[0], majors[1], majors[2], others[0])
		c.awaitMarks(course, seatMarks{majors[0]: "ART-MAJOR", majors[1]: "ART-MAJOR"})

		c.drop(majors[0], course).accepted()
		c.awaitMarks(course, seatMarks{majors[1]: "ART-MAJOR", majors[3]: "ART-MAJOR"})
		c.drop(majors[2], course).accepted()
		c.awaitSeats(course, majors[1], majors[3], others[0], others[2])
	},

	"a new tag opens a reserved seat to a student who waits": func(c campus) {
		student, course := c.student(), c.section("ART", 1, reserving("ART-MAJOR", 1, farAhead))
		c.fill(course, student)
		c.awaitWaitlist(course, student)
		c.giveTag("ART-MAJOR", student)
		c.awaitMarks(course, seatMarks{student: "ART-MAJOR"})
	},

	"unused seats go to the waitlist when a reserve ends, with nobody asking": func(c campus) {
		s, course := c.students(4), c.section("ART", 2, reserving("ART-MAJOR", 2, farAhead))
		c.fill(course, s[2], s[0], s[1])
		c.awaitWaitlist(course, s[2], s[0], s[1])
		until := c.soon()
		c.patchSection(course, reserving("ART-MAJOR", 2, until)).is(200)
		c.awaitSeats(course, s[2], s[0])
		assert.False(c.t, c.me(s[0]).ServerTime.Before(until), "not before the end")
		c.awaitMarks(course, seatMarks{})
		c.enroll(s[3], course).refused(400, "COURSE_FULL")
	},

	"seats from before a reserve are open ones, and it keeps none of its pool": func(c campus) {
		s := c.students(3)
		_, first, second := c.crossListed(2)
		c.resize(first, 2).is(200)
		c.giveTag("BIO", s[0], s[2])
		c.fill(first, s[0])
		c.patchSection(first, reserving("BIO", 1, farAhead)).is(200)
		c.enroll(s[1], first).refused(400, "SEATS_RESERVED")
		c.enroll(s[1], second).accepted()
		c.enroll(s[2], first).refused(400, "COURSE_FULL")
	},
}

func testReleaseWithoutWorker(c campus) {
	s, course := c.students(2), c.section("ART", 1, reserving("ART-MAJOR", 1, farAhead))
	c.fill(course, s[0])
	c.awaitWaitlist(course, s[0])
	c.worker.Pause()
	defer c.worker.Resume()
	c.patchSection(course, reserving("ART-MAJOR", 1, c.soon())).is(200)
	awaitValue(c, "COURSE_FULL", func() string { return c.enroll(s[1], course).Code })
	assert.Equal(c.t, []string{s[0]}, c.holders(course))
}
