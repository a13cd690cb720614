package e2e_test

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

var (
	longAgo  = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	farAhead = time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC)
)

func (c campus) me(user string) client.Profile {
	c.t.Helper()
	response, err := c.as(user).GetMeWithResponse(c.t.Context())
	c.answer(response, err).is(http.StatusOK)
	return *response.JSON200
}

func (c campus) staffEnroll(student, course string) answer {
	body := client.StaffEnrollment{UserID: student, CourseID: course, Reason: "Needed to graduate"}
	return c.answer(c.admin().EnrollStudentWithResponse(c.t.Context(), &client.EnrollStudentParams{IdempotencyKey: new(rand.Text())}, body)).decision()
}

var ruleCases = sharedCases{
	"registration opens by the server's clock": func(c campus) {
		student, course := c.student(), c.course("ART", 1, inTerm(c.id("FALL"), 3))
		opens := c.me(student).ServerTime.Add(2 * time.Second).Truncate(time.Second)
		c.term("FALL", client.TermRules{OpensAt: given(opens)})
		for {
			before := c.me(student).ServerTime
			a := c.raw(student, http.MethodPost, "/enrollments", `{"courseId":"`+course+`"}`,
				"Idempotency-Key", rand.Text(), "Date", farAhead.Format(http.TimeFormat)).decision()
			if a.Code == acceptedCode {
				break
			}
			a.refused(400, "NOT_OPEN_YET", opens.UTC().Format(time.RFC3339))
			require.True(c.t, before.Before(opens), "refused after the opening")
			time.Sleep(50 * time.Millisecond)
		}
		c.awaitSeats(course, student)
		assert.Equal(c.t, []string{"in time"}, c.column("SELECT 'in time' FROM enrollments WHERE course_id = $1 AND created_at >= $2", course, opens))
	},

	"a personal opening is read in the term's zone, and replaces the term's": func(c campus) {
		s, term := c.students(3), c.term("FALL", client.TermRules{OpensAt: given(farAhead), TimeZone: new("America/New_York")})
		course := c.course("ART", 3, inTerm(term, 3))
		// Daylight saving began on the Sunday before.
		file := c.file("Student ID,Appointment,Credit Limit", s[0]+",2088-03-15 08:00,", s[1]+",2020-01-01 08:00,2")
		c.importCommand("standings", file, "--term", term).Want(0)
		c.enroll(s[0], course).refused(400, "NOT_OPEN_YET", "2088-03-15T12:00:00Z")
		c.enroll(s[1], course).refused(400, "CREDIT_LIMIT", "limit is 2")
		c.enrollOrWait(s[2], course).refused(400, "NOT_OPEN_YET", "2099-01-01T00:00:00Z")
		c.standing(term, s[1], client.StandingRules{OpensAt: given(longAgo)})
		c.enroll(s[1], course).accepted()
	},

	"closing stops adds, and the deadline stops drops": func(c campus) {
		s, term := c.students(3), c.term("FALL", client.TermRules{OpensAt: given(longAgo), ClosesAt: given(farAhead)})
		course := c.course("ART", 3, inTerm(term, 3))
		c.fill(course, s[0], s[1])
		c.term("FALL", client.TermRules{ClosesAt: given(longAgo), DropDeadline: given(farAhead)})
		c.enroll(s[2], course).refused(400, "REGISTRATION_CLOSED", "2020-01-01T00:00:00Z")
		c.drop(s[0], course).accepted()
		c.term("FALL", client.TermRules{DropDeadline: given(longAgo)})
		c.drop(s[1], course).refused(400, "DROP_DEADLINE_PASSED", "2020-01-01T00:00:00Z")
		c.awaitSeats(course, s[1])
	},

	"the credit limit can be reached exactly, in halves, term by term": func(c campus) {
		student, term := c.student(), c.term("FALL", client.TermRules{MaxCredits: given(4.0)})
		big, extra := c.course("BIG", 1, inTerm(term, 3.5)), c.course("EXTRA", 1, inTerm(term, 0.5))
		c.enroll(student, big).accepted()
		c.enroll(student, c.course("HALF", 1, inTerm(term, 0.5))).accepted()
		c.enroll(student, extra).refused(400, "CREDIT_LIMIT", "4.5 credits", "limit is 4")
		c.enroll(student, c.course("SPRING", 1, inTerm(c.term("SPRING", client.TermRules{MaxCredits: given(4.0)}), 4))).accepted()
		c.drop(student, big).accepted()
		c.enroll(student, extra).accepted()
	},

	"of two adds at 15 of 18 credits, exactly one is admitted": func(c campus) {
		s, term := c.students(10), c.term("FALL", client.TermRules{MaxCredits: given(18.0)})
		c.fill(c.course("BASE", 10, inTerm(term, 15)), s...)
		courses := []string{c.course("A", 10, inTerm(term, 3)), c.course("B", 10, inTerm(term, 3))}
		for _, student := range s {
			got := c.atOnce(courses, func(_ int, course string) answer { return c.enroll(student, course) })
			assert.Equal(c.t, map[string]int{acceptedCode: 1, "CREDIT_LIMIT": 1}, countsOf(got))
		}
	},

	"a clash needs a shared term, weekday, hours and dates": func(c campus) {
		during := func(m client.Meeting, from, until string) client.Meeting {
			m.From, m.Until = &from, &until
			return m
		}
		term, monday := c.id("FALL"), meets("MON", "09:00", "10:00")
		taken := c.course("TAKEN", 20, inTerm(term, 3, during(monday, "2027-01-04", "2027-03-03")))
		for name, other := range map[string]struct {
			rules   courseOption
			clashes bool
		}{
			"the same hours":      {inTerm(term, 3, monday), true},
			"one minute":          {inTerm(term, 3, meets("TUE", "09:00", "10:00"), meets("MON", "09:59", "11:00")), true},
			"one day":             {inTerm(term, 3, during(monday, "2027-03-01", "2027-05-01")), true},
			"back to back":        {inTerm(term, 3, meets("MON", "10:00", "11:00"), meets("MON", "08:00", "09:00")), false},
			"another day":         {inTerm(term, 3, meets("TUE", "09:00", "10:00")), false},
			"another term":        {inTerm(c.id("SPRING"), 3, monday), false},
			"no Monday in common": {inTerm(term, 3, during(monday, "2027-03-02", "2027-05-01")), false},
		} {
			c.step(name, func(c campus) {
				student := c.student()
				c.enroll(student, taken).accepted()
				if a := c.enroll(student, c.course("OTHER", 1, other.rules)); other.clashes {
					a.refused(400, "TIME_CONFLICT", taken, "Course TAKEN")
				} else {
					a.accepted()
				}
			})
		}
	},

	"new meetings evict nobody and count at once": func(c campus) {
		s, term, morning := c.students(2), c.id("FALL"), meets("MON", "09:00", "10:00")
		art, bio := c.course("ART", 2, inTerm(term, 3, morning)), c.course("BIO", 2, inTerm(term, 3))
		c.fill(art, s...)
		c.fill(bio, s[0])
		c.patch(bio, client.CoursePatch{Meetings: &[]client.Meeting{morning}}).is(200)
		c.enroll(s[1], bio).refused(400, "TIME_CONFLICT")
		c.awaitPlaces(s[0], places{art: "CONFIRMED", bio: "CONFIRMED"})
	},

	"a removed course counts for nothing": func(c campus) {
		student, term := c.student(), c.term("FALL", client.TermRules{MaxCredits: given(3.0), DropDeadline: given(longAgo)})
		rules := inTerm(term, 3, meets("MON", "09:00", "10:00"))
		art, bio := c.course("ART", 1, rules), c.course("BIO", 1, rules)
		c.fill(art, student)
		c.removeCourse(art)
		c.enroll(student, bio).accepted()
		c.drop(student, art).accepted()
	},

	"a hold gives its reason, and blocks adding but not dropping": func(c campus) {
		student, term := c.student(), c.term("FALL", client.TermRules{})
		art, bio := c.course("ART", 1, inTerm(term, 3)), c.course("BIO", 1, inTerm(term, 3))
		c.fill(art, student)
		c.standing(term, student, client.StandingRules{Hold: given("Unpaid library fine")})
		assert.Contains(c.t, c.me(student).Terms, client.OwnTerm{TermID: term, TimeZone: "UTC", Hold: new("Unpaid library fine")})
		c.enroll(student, bio).refused(400, "ON_HOLD", "Unpaid library fine")
		c.swap(student, art, bio).refused(400, "ON_HOLD")
		c.drop(student, art).accepted()
		c.standing(term, student, client.StandingRules{})
		c.enroll(student, bio).accepted()
	},

	"staff waive every rule but capacity": func(c campus) {
		s, term := c.students(3), c.term("FALL", client.TermRules{})
		rules := inTerm(term, 3, meets("MON", "09:00", "10:00"))
		art, bio := c.course("ART", 1, rules), c.course("BIO", 1, rules)
		c.fill(art, s[0])
		c.fill(bio, s[1], s[2], s[0])
		c.term("FALL", client.TermRules{ClosesAt: given(longAgo), DropDeadline: given(longAgo), MaxCredits: given(3.0)})
		c.standing(term, s[0], client.StandingRules{Hold: given("Unpaid fine")})
		c.staffEnroll(s[1], art).refused(400, "COURSE_FULL")

		c.answer(c.admin().DropStudentWithResponse(c.t.Context(), bio, s[1], nil, client.StaffDrop{Reason: new("Left the university")})).accepted()
		c.awaitSeats(bio)
		c.staffEnroll(s[0], bio).accepted()
		c.awaitSeats(bio, s[0])
		c.awaitWaitlist(bio, s[2])
		log := c.logOf(bio)
		assert.Regexp(c.t, `"id":"ADMIN-001".*"reason":"Needed to graduate"`, log[len(log)-1])

		c.staffEnroll(c.id("GHOST"), bio).refused(404, "USER_NOT_FOUND")
		c.staffEnroll(firstAdmin, bio).refused(404, "USER_NOT_FOUND")
	},
}
