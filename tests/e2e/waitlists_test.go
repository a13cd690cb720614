package e2e_test

import (
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

// awaitWaitlist waits until the admins' roster, which Postgres keeps, has these students waiting in this order.
func (c campus) awaitWaitlist(course string, students ...string) {
	c.t.Helper()
	awaitValue(c, strings.Join(students, " "), func() string {
		response, err := c.admin().GetRosterWithResponse(c.t.Context(), course, &client.GetRosterParams{Status: new(client.GetRosterParamsStatusWAITLISTED)})
		c.answer(response, err).is(http.StatusOK)
		var ids []string
		for _, entry := range response.JSON200.Content {
			ids = append(ids, entry.UserID)
		}
		return strings.Join(ids, " ")
	})
}

func waitlistOf(n int64) courseOption {
	return func(course *client.NewCourse) { course.WaitlistCapacity = given(n) }
}

var waitlistCases = sharedCases{
	"waiting is opt-in, capped, and shows a position": func(c campus) {
		s, course := c.students(4), c.course("ART", 1, waitlistOf(2))
		c.fill(course, s[0], s[1])
		c.enroll(s[2], course).refused(400, "COURSE_FULL")
		assert.Contains(c.t, c.enrollOrWait(s[2], course).accepted().body, `"outcome":"WAITLISTED"`)
		c.enrollOrWait(s[2], course).refused(400, "ALREADY_WAITLISTED")
		c.enrollOrWait(s[3], course).refused(400, "WAITLIST_FULL")
		c.awaitPlaces(s[2], places{course: "WAITLISTED 2"})

		c.drop(s[1], course).accepted()
		c.enrollOrWait(s[1], course).accepted()
		c.awaitPlaces(s[2], places{course: "WAITLISTED 1"})
		c.awaitWaitlist(course, s[2], s[1])
		c.enrollOrWait(s[0], c.course("NONE", 0, waitlistOf(0))).refused(400, "WAITLIST_FULL")
	},

	"a drop that is delivered twice promotes one student": func(c campus) {
		s, course := c.students(3), c.course("ART", 1)
		c.fill(course, s...)
		c.drop(s[0], course).accepted()
		c.awaitSeats(course, s[1])
		drops := slices.DeleteFunc(c.logOf(course), func(record string) bool { return !strings.Contains(record, "CANCELLED") })
		require.NotEmpty(c.t, drops)
		c.deliver(course, drops...)
		c.awaitPlaces(s[2], places{course: "WAITLISTED 1"})
		c.awaitSeats(course, s[1])
	},

	"newcomers never get the seat of one who waits": func(c campus) {
		s, course := c.students(2), c.course("ART", 1)
		c.fill(course, s...)
		c.awaitWaitlist(course, s[1])
		got := c.atOnce(append(c.students(8), s[0]), func(_ int, student string) answer {
			if student == s[0] {
				return c.drop(student, course)
			}
			// Each keeps asking until the seat has changed hands.
			for {
				moved := slices.Contains(c.holders(course), s[1])
				if a := c.enroll(student, course); moved || a.Code != "COURSE_FULL" {
					return a
				}
			}
		})
		assert.Equal(c.t, map[string]int{acceptedCode: 1, "COURSE_FULL": 8}, countsOf(got))
		c.awaitSeats(course, s[1])
	},

	"the ineligible are passed over, keep their place, and are told why": func(c campus) {
		s, term := c.students(6), c.term("FALL", client.TermRules{MaxCredits: given(6.0)})
		holder, clashing, held, overloaded, eligible, newcomer := s[0], s[1], s[2], s[3], s[4], s[5]
		morning := meets("MON", "09:00", "10:00")
		course, rival, heavy := c.course("ART", 1, inTerm(term, 3, morning)), c.course("RIVAL", 1, inTerm(term, 1, morning)), c.course("HEAVY", 1, inTerm(term, 6))
		c.fill(course, s[:5]...)
		// Waiting uses neither credits nor hours.
		c.enroll(clashing, rival).accepted()
		c.enroll(overloaded, heavy).accepted()
		c.standing(term, held, client.StandingRules{Hold: given("Unpaid fine")})

		c.drop(holder, course).accepted()
		c.awaitSeats(course, eligible)
		c.awaitPlaces(clashing, places{rival: "CONFIRMED", course: "WAITLISTED 1 TIME_CONFLICT"})
		c.awaitPlaces(held, places{course: "WAITLISTED 2 ON_HOLD"})
		c.awaitPlaces(overloaded, places{heavy: "CONFIRMED", course: "WAITLISTED 3 CREDIT_LIMIT"})

		// With nobody eligible, a seat is open to all.
		c.drop(eligible, course).accepted()
		c.awaitSeats(course)
		c.enroll(newcomer, course).accepted()

		// A free seat goes to whoever becomes eligible.
		c.resize(course, 3).is(200)
		c.standing(term, held, client.StandingRules{})
		c.awaitSeats(course, newcomer, held)
		c.drop(overloaded, heavy).accepted()
		c.awaitSeats(course, newcomer, held, overloaded)
		c.awaitWaitlist(course, clashing)

		told := func() []string {
			return c.column(`SELECT e->'payload'->>'reason' FROM journal, jsonb_array_elements(convert_from(body, 'UTF8')::jsonb) e
				WHERE e->>'eventType' = 'enrollment.passed_over' AND e->'payload'->>'entityId' = $1 GROUP BY e->>'eventId', 1`, course+":"+clashing)
		}
		awaitValue(c, []string{"This course meets at the same time as " + rival + " (Course RIVAL)"}, told)
	},

	"raising the capacity serves the list in order": func(c campus) {
		s, course := c.students(5), c.course("ART", 2)
		c.fill(course, s...)
		c.resize(course, 4).is(200)
		c.enroll(c.student(), course).refused(400, "COURSE_FULL")
		c.awaitSeats(course, s[:4]...)
		c.awaitPlaces(s[4], places{course: "WAITLISTED 1"})
	},

	"promotion stops at closing, and leaving is always allowed": func(c campus) {
		s, term := c.students(4), c.term("FALL", client.TermRules{})
		course := c.course("ART", 1, inTerm(term, 3))
		c.fill(course, s...)
		c.term("FALL", client.TermRules{ClosesAt: given(longAgo)})
		c.drop(s[0], course).accepted()
		c.awaitSeats(course)
		c.term("FALL", client.TermRules{ClosesAt: given(longAgo), DropDeadline: given(longAgo)})
		c.drop(s[1], course).accepted()
		c.awaitWaitlist(course, s[2], s[3])

		c.term("FALL", client.TermRules{})
		c.awaitSeats(course, s[2])
	},
}

var swapCases = sharedCases{
	"a swap is judged without the old course, and frees its seat": func(c campus) {
		s, term := c.students(2), c.term("FALL", client.TermRules{MaxCredits: given(3.0)})
		rules := inTerm(term, 3, meets("MON", "09:00", "10:00"))
		old, wanted := c.course("OLD", 1, rules), c.course("NEW", 1, rules)
		c.fill(old, s...)
		c.enroll(s[0], wanted).refused(400, "CREDIT_LIMIT")
		c.swap(s[0], old, wanted).accepted()
		assert.NotContains(c.t, c.placesOf(s[0], false), old)
		c.awaitSeats(wanted, s[0])
		c.awaitSeats(old, s[1])
	},

	"any refusal keeps the old seat": func(c campus) {
		student, term := c.student(), c.term("FALL", client.TermRules{MaxCredits: given(6.0)})
		morning := meets("MON", "09:00", "10:00")
		old, kept, free := c.course("OLD", 1, inTerm(term, 3)), c.course("KEPT", 1, inTerm(term, 3, morning)), c.course("FREE", 1)
		c.fill(old, student)
		c.fill(kept, student)
		c.swap(student, old, c.course("FULL", 0)).refused(400, "COURSE_FULL")
		c.swap(student, old, c.course("HEAVY", 1, inTerm(term, 4))).refused(400, "CREDIT_LIMIT")
		c.swap(student, old, c.course("CLASH", 1, inTerm(term, 1, morning))).refused(400, "TIME_CONFLICT")
		c.swap(student, old, kept).refused(400, "ALREADY_ENROLLED")
		c.swap(student, old, c.id("GHOST")).refused(404, "COURSE_NOT_FOUND")
		c.swap(student, c.id("FULL"), free).refused(400, "NOT_ENROLLED")
		c.term("FALL", client.TermRules{DropDeadline: given(longAgo)})
		c.swap(student, old, free).refused(400, "DROP_DEADLINE_PASSED")
		c.awaitPlaces(student, places{old: "CONFIRMED", kept: "CONFIRMED"})
	},

	"a waiting swap drops the old course only at promotion": func(c campus) {
		s, old, wanted := c.students(2), c.course("OLD", 1), c.course("NEW", 1)
		c.fill(old, s[0])
		c.fill(wanted, s[1])
		c.ask(s[0], client.EnrollmentRequest{CourseID: wanted, Replaces: &old, Waitlist: new(true)}).accepted()
		c.awaitPlaces(s[0], places{old: "CONFIRMED", wanted: "WAITLISTED 1"})
		c.drop(s[1], wanted).accepted()
		c.awaitPlaces(s[0], places{wanted: "CONFIRMED"})
		c.awaitSeats(old)
	},

	"those who lose a race to swap keep their seats": func(c campus) {
		s, old, wanted := c.students(20), c.course("OLD", 20), c.course("NEW", 3)
		c.fill(old, s...)
		got := c.atOnce(s, func(_ int, student string) answer { return c.swap(student, old, wanted) })
		require.Equal(c.t, map[string]int{acceptedCode: 3, "COURSE_FULL": 17}, countsOf(got))
		c.awaitSeats(wanted, got[acceptedCode]...)
		c.awaitSeats(old, got["COURSE_FULL"]...)
	},
}
