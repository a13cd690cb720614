package e2e_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var checkoutCases = sharedCases{
	"alternates come before a waitlist, each item sees the earlier ones, and all is one record": func(c campus) {
		morning := fields{"meetings": []client.Meeting{meets("MON", "09:00", "10:00")}}
		student, art, clash := c.student(), c.section("ART", 1, morning), c.section("CLASH", 1, morning)
		full, packed, spare := c.section("FULL", 0, fields{}), c.section("PACKED", 0, fields{}), c.section("SPARE", 1, fields{})
		other := c.section("OTHER", 1, fields{})
		cart := []fields{wish(art), wish(packed, clash).orWait(), wish(full, clash, spare, other).orWait(), wish(clash)}

		first := c.checkOutWithKey(student, "k", cartOf(cart...))
		first.decision().accepted().gives("ART CONFIRMED, PACKED WAITLISTED, SPARE CONFIRMED, CLASH TIME_CONFLICT")
		if first.Original == nil {
			assert.Contains(c.t, decoded[struct{ Items []itemOutcome }](first).Items[3].Error, art)
		}
		c.awaitPlaces(student, places{art: "CONFIRMED", packed: "WAITLISTED 1", spare: "CONFIRMED"})

		c.checkOut(student, cart...).refused(400, "NOTHING_ENROLLED").
			gives("ART ALREADY_ENROLLED, PACKED ALREADY_WAITLISTED, FULL ALREADY_ENROLLED, CLASH TIME_CONFLICT")
		c.awaitSeats(other)
		records := map[string]bool{} // A record may be delivered twice.
		for _, record := range c.records(logTopic) {
			if strings.Contains(string(record.Value), student) {
				records[string(record.Value)] = true
			}
		}
		assert.Len(c.t, records, 1)
	},

	"all or nothing": func(c campus) {
		student, art, full := c.student(), c.section("ART", 1, fields{}), c.section("FULL", 0, fields{})
		all := func(items ...fields) answer {
			return c.checkOutWithKey(student, rand.Text(), cartOf(items...).and("allOrNothing", true)).decision()
		}
		all(wish(art), wish(full)).refused(400, "NOTHING_ENROLLED").gives("ART NOTHING_ENROLLED, FULL COURSE_FULL")
		c.awaitSeats(art)
		all(wish(art), wish(full).orWait()).accepted().gives("ART CONFIRMED, FULL WAITLISTED")
		c.awaitPlaces(student, places{art: "CONFIRMED", full: "WAITLISTED 1"})
	},

	"a course is given up only for a choice that is had": func(c campus) {
		s, old, kept := c.students(2), c.section("OLD", 1, fields{}), c.section("KEPT", 1, fields{})
		full, spare := c.section("FULL", 0, fields{}), c.section("SPARE", 1, fields{})
		c.checkOut(s[0], wish(old), wish(kept)).accepted()
		c.fill(old, s[1])
		c.checkOut(s[0], wish(full).and("replaces", kept), wish(full, spare).and("replaces", old)).accepted().gives("FULL COURSE_FULL, SPARE CONFIRMED")
		c.awaitPlaces(s[0], places{kept: "CONFIRMED", spare: "CONFIRMED"})
		c.awaitSeats(old, s[1])
	},

	"an alternate may be the same lecture with another lab": func(c campus) {
		lecture, lab1, lab2 := c.lectureWithLabs()
		s, item := c.students(3), wish(lecture).with(lab1).and("alternates", []fields{wish(lecture).with(lab2)})
		c.checkOut(s[0], wish(lecture)).gives("LEC LINK_REQUIRED")
		c.checkOut(s[0], item).accepted()
		c.checkOut(s[1], item).accepted()
		c.checkOut(s[2], item).refused(400, "NOTHING_ENROLLED").gives("LEC COURSE_FULL")
		c.awaitSeats(lecture, s[0], s[1])
		c.awaitSeats(lab1, s[0])
		c.awaitSeats(lab2, s[1])
	},

	"each other's concurrent prerequisites go in together or not at all": func(c campus) {
		beside := func(code, needs string) fields {
			return fields{"code": code, "prerequisites": fields{"code": needs, "concurrent": true}}
		}
		s, theory, practice := c.students(2), c.section("THEORY", 9, beside("PHY 1", "PHY 2")), c.section("PRACTICE", 1, beside("PHY 2", "PHY 1"))
		intro, next := c.section("INTRO", 9, fields{"code": "MATH 1"}), c.section("NEXT", 9, beside("MATH 2", "MATH 1"))
		c.checkOut(s[0], wish(theory)).gives("THEORY PREREQUISITE_MISSING")
		c.checkOut(s[0], wish(theory), wish(practice)).accepted().gives("THEORY CONFIRMED, PRACTICE CONFIRMED")
		c.checkOut(s[1], wish(theory), wish(next), wish(practice), wish(intro)).accepted().
			gives("THEORY PREREQUISITE_MISSING, NEXT CONFIRMED, PRACTICE COURSE_FULL, INTRO CONFIRMED")
		c.awaitSeats(theory, s[0])
		c.awaitPlaces(s[1], places{next: "CONFIRMED", intro: "CONFIRMED"})
	},

	"a removed course, another term's and one named twice get a reason, and the others go on": func(c campus) {
		s, art, bio, gone := c.students(2), c.section("ART", 9, fields{}), c.section("BIO", 9, fields{}), c.section("GONE", 9, fields{})
		later := c.section("LATER", 9, fields{"termId": c.id("NEXT")})
		c.removeCourse(gone)
		c.checkOut(s[0], wish(later), wish(gone), wish(art), wish(art), wish(bio)).accepted().
			gives("LATER COURSE_NOT_FOUND, GONE COURSE_NOT_FOUND, ART CONFIRMED, ART ALREADY_ENROLLED, BIO CONFIRMED")
		c.awaitPlaces(s[0], places{art: "CONFIRMED", bio: "CONFIRMED"})
		c.checkOutWithKey(s[1], "k", cartOf(wish(art), wish(bio), wish(later)).and("termId", c.id("NEXT"))).
			gives("ART COURSE_NOT_FOUND, BIO COURSE_NOT_FOUND, LATER CONFIRMED")
	},

	"a retry learns every item's outcome, whatever has changed since": func(c campus) {
		student, full, packed, spare := c.student(), c.section("FULL", 0, fields{}), c.section("PACKED", 0, fields{}), c.section("SPARE", 1, fields{})
		waitedFor := c.section("WAITED", 0, fields{})
		accepted, refused := cartOf(wish(full, spare), wish(packed), wish(waitedFor).orWait()), cartOf(wish(full), wish(c.id("X")))
		c.checkOutWithKey(student, "accepted", accepted).decision().accepted()
		c.checkOutWithKey(student, "refused", refused).decision().refused(400, "NOTHING_ENROLLED")
		c.resize(full, 1).is(200)
		c.resize(packed, 1).is(200)

		again := c.checkOutWithKey(student, "accepted", accepted).refused(409, "DUPLICATE_REQUEST")
		again.decision().accepted().gives("SPARE CONFIRMED, PACKED COURSE_FULL, WAITED WAITLISTED")
		both := decoded[struct {
			Items    []itemOutcome
			Original struct{ Items []itemOutcome }
		}](again)
		assert.Equal(c.t, both.Items, both.Original.Items)
		c.checkOutWithKey(student, "refused", refused).refused(409, "DUPLICATE_REQUEST").
			decision().refused(400, "NOTHING_ENROLLED").gives("FULL COURSE_FULL, X COURSE_NOT_FOUND")
		c.checkOutWithKey(student, "accepted", refused).refused(409, "KEY_REUSED")
		c.checkOutWithKey(student, "accepted", accepted.and("allOrNothing", true)).refused(409, "KEY_REUSED")
		c.awaitPlaces(student, places{spare: "CONFIRMED", waitedFor: "WAITLISTED 1"})
	},
}

func (c campus) sections(n, capacity int) (ids []string) {
	c.t.Helper()
	for i := range n {
		ids = append(ids, c.section(fmt.Sprint("GEN", i), capacity, fields{}))
	}
	return ids
}

// testRushOfCarts has each student want three of six courses, in different orders, with the other three as alternates.
func testRushOfCarts(c campus, students []string, through func(campus, int) campus) {
	const seats = 40
	courses := c.sections(6, seats)
	answers := make([]answer, len(students))
	got := c.atOnce(students, func(i int, student string) answer {
		item := func(n int) fields { return wish(courses[(i+n)%6], courses[(i+n+3)%6]) }
		answers[i] = through(c, i/6).checkOut(student, item(0), item(1), item(2))
		return answers[i]
	})
	require.Len(c.t, slices.Concat(got[acceptedCode], got["NOTHING_ENROLLED"]), len(students))
	told := map[string][]string{}
	for i, a := range answers {
		for _, item := range decoded[struct{ Items []itemOutcome }](a).Items {
			if item.Outcome == "CONFIRMED" {
				told[item.CourseID] = append(told[item.CourseID], students[i])
			}
		}
	}
	for _, course := range courses {
		assert.Len(c.t, told[course], seats, course)
		c.awaitSeats(course, told[course]...)
	}
}

func testTokenOfACheckout(c campus) {
	student, courses := c.student(), c.sections(7, 1)
	c = c.through("REGISTRAR_ENROLL_RATE=0.01", "REGISTRAR_ENROLL_BURST=2")
	c.findings(student, wish(courses[0]))
	c.checkOut(student, wish(courses[0]), wish(courses[1]), wish(courses[2]), wish(courses[3]), wish(courses[4])).accepted()
	c.enroll(student, courses[5]).accepted()
	c.checkOut(student, wish(courses[6])).refused(429, "RATE_LIMITED")
}
