package e2e_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/workflows"
)

// briefly is an offerHours of 0.36 s, for offers that nobody is to answer.
const briefly = 0.0001

// termOfOffers holds a freed seat for a day.
func (c campus) termOfOffers() string {
	c.t.Helper()
	return c.term("TERM", client.TermRules{OfferHours: given(24.0)})
}

// offerTo has a course's one seat taken and freed, with some students waiting. The first gets the offer.
func (c campus) offerTo(course string, waiting ...string) {
	c.t.Helper()
	holder := c.student()
	c.fill(course, append([]string{holder}, waiting...)...)
	c.drop(holder, course).accepted()
	c.awaitOffers(course, waiting[0])
}

// awaitOffers waits until Postgres has exactly these students' offers in a course, and returns them.
func (c campus) awaitOffers(course string, students ...string) (offers []client.RosterEntry) {
	c.t.Helper()
	awaitValue(c, students, func() (ids []string) {
		offers = fetch[struct{ Content []client.RosterEntry }](c, firstAdmin, "/admin/courses/"+course+"/roster?status=OFFERED").Content
		for _, offer := range offers {
			ids = append(ids, offer.UserID)
		}
		return ids
	})
	return offers
}

// awaitSteps waits for exactly these actions in a pair's audit trail, in any order.
func (c campus) awaitSteps(student, course string, actions ...string) {
	c.t.Helper()
	awaitValue(c, slices.Sorted(slices.Values(actions)), func() (found []string) {
		for _, entry := range c.trail("entityId=" + course + ":" + student) {
			found = append(found, entry.Action)
		}
		slices.Sort(found)
		return found
	})
}

func (c campus) awaitNotices(student string, types ...string) {
	c.t.Helper()
	awaitValue(c, slices.Sorted(slices.Values(types)), func() []string {
		return c.column(`SELECT type FROM notifications WHERE user_id = $1 ORDER BY type COLLATE "C"`, student)
	})
}

// ageOffers has a student's offers of a day look as if they were made so long ago that under a quarter is left.
func (c campus) ageOffers(student string) {
	c.t.Helper()
	c.exec("UPDATE enrollments SET created_at = now() - interval '4 days' WHERE user_id = $1 AND status = 'OFFERED'", student)
}

var offerCases = sharedCases{
	"a freed seat is held, and accepted once": func(c campus) {
		c.termOfOffers()
		s, course := c.students(3), c.section("ART", 1, fields{})
		c.offerTo(course, s[0], s[1])
		c.awaitPlaces(s[0], places{course: "OFFERED"})
		c.awaitPlaces(s[1], places{course: "WAITLISTED 1"})
		offer := c.awaitOffers(course, s[0])[0]
		assert.WithinDuration(c.t, offer.Since.Add(24*time.Hour), *offer.OfferExpiresAt, time.Millisecond)
		assert.Equal(c.t, offer.OfferExpiresAt, c.rowOf(s[0], course).OfferExpiresAt)
		shown := c.getCourse(course)
		assert.Equal(c.t, []int64{0, 1, 1, 1}, []int64{shown.AvailableSeats, shown.EnrollmentCount, *shown.OfferedCount, shown.WaitlistCount})
		c.enroll(s[2], course).refused(400, "COURSE_FULL")
		c.enroll(s[1], course).refused(400, "ALREADY_WAITLISTED")
		c.rejects("courses_never_overbooked", seatBySQL, course, s[2])
		c.resize(course, 0).is(http.StatusConflict)

		accept := func() answer { return c.enrollWithKey(s[0], "accept", client.EnrollmentRequest{CourseID: course}) }
		accept().decision().accepted()
		assert.Equal(c.t, acceptedCode, accept().refused(409, "DUPLICATE_REQUEST").Original.Code)
		c.dropIf(s[0], "/enrollments/"+course, "OFFERED").refused(409, "STATUS_CHANGED")
		c.awaitSeats(course, s[0])
		assert.Nil(c.t, c.rowOf(s[0], course).OfferExpiresAt)
		assert.Nil(c.t, c.getCourse(course).OfferedCount)
		c.awaitSteps(s[0], course, "JOIN_WAITLIST", "OFFER", "ENROLL")
		c.awaitNotices(s[0], "SEAT_OFFERED")
	},

	"a declined seat moves on, and a course may opt out": func(c campus) {
		c.termOfOffers()
		s, course := c.students(3), c.section("ART", 1, fields{})
		c.offerTo(course, s...)
		c.dropIf(s[0], "/enrollments/"+course, "WAITLISTED").refused(409, "STATUS_CHANGED")
		c.dropIf(s[0], "/enrollments/"+course, "OFFERED").accepted()
		c.awaitOffers(course, s[1])
		c.awaitSteps(s[0], course, "JOIN_WAITLIST", "OFFER", "DECLINE_OFFER")
		c.awaitReceipts(s[0], "ART WAITLISTED", "ART STATUS_CHANGED", "ART CANCELLED")

		c.patchSection(course, fields{"offerHours": 721}).refused(400, "INVALID_REQUEST", "offerHours")
		c.patchSection(course, fields{"offerHours": 0}).is(200)
		c.awaitPlaces(s[1], places{course: "OFFERED"})
		c.drop(s[1], course).accepted()
		c.awaitSeats(course, s[2])
	},

	"it is accepted under the rules of that moment": func(c campus) {
		term := c.term("TERM", client.TermRules{OfferHours: given(24.0), MaxCredits: given(3.0)})
		student, course, other := c.student(), c.section("ART", 1, fields{"credits": 3}), c.section("BIO", 1, fields{"credits": 3})
		c.offerTo(course, student)
		c.enroll(student, other).accepted()
		c.enroll(student, course).refused(400, "CREDIT_LIMIT")
		c.swap(student, course, c.section("CHEM", 1, fields{})).refused(400, "NOT_ENROLLED")
		c.standing(term, student, client.StandingRules{Hold: given("Unpaid fine")})
		c.swap(student, other, course).refused(400, "ON_HOLD")
		c.standing(term, student, client.StandingRules{OpensAt: given(time.Now().Add(48 * time.Hour))})
		assert.Equal(c.t, []string{"ART CONFIRMED", "BIO CANCELLED"}, c.swap(student, other, course).moves())
		c.awaitSeats(course, student)
	},

	"at each deadline the seat moves on": func(c campus) {
		s, course := c.students(4), c.section("ART", 1, fields{"offerHours": briefly})
		c.fill(course, s[:3]...)
		c.drop(s[0], course).accepted()
		for _, student := range s[1:3] {
			awaitValue(c, []string{"1"}, func() []string {
				return c.column("SELECT count(*)::text FROM notifications WHERE user_id = $1 AND type = 'OFFER_EXPIRED'", student)
			})
			assert.Equal(c.t, places{course: "CANCELLED"}, c.placesOf(student, true))
		}
		assert.Len(c.t, c.trail("action=EXPIRE_OFFER&courseId="+course), 2)
		c.awaitSeats(course)
		c.enroll(s[3], course).accepted()
	},

	"no offer outlasts the close": func(c campus) {
		closes := time.Now().Add(time.Hour).UTC().Truncate(time.Second)
		closeAt := func(at time.Time) { c.term("TERM", client.TermRules{OfferHours: given(24.0), ClosesAt: given(at)}) }
		closeAt(closes)
		s, course, removed := c.students(2), c.section("ART", 1, fields{}), c.section("GONE", 1, fields{})
		c.offerTo(course, s...)
		c.offerTo(removed, s[0])
		c.removeCourse(removed)
		assert.Equal(c.t, closes, *c.rowOf(s[0], course).OfferExpiresAt)
		closeAt(closes.Add(-time.Minute))
		assert.Equal(c.t, closes.Add(-time.Minute), *c.rowOf(s[0], course).OfferExpiresAt)
		assert.Equal(c.t, closes.Add(-time.Minute), *c.awaitOffers(course, s[0])[0].OfferExpiresAt)

		closeAt(closes.Add(-2 * time.Hour))
		c.awaitPlaces(s[0], places{})
		c.awaitSeats(course)
		c.awaitPlaces(s[1], places{course: "WAITLISTED 1"})
		closeAt(closes)
		c.awaitOffers(course, s[1])
	},

	"a linked set is offered, reminded of and answered whole": func(c campus) {
		c.termOfOffers()
		lecture, lab, _ := c.lectureWithLabs()
		s := c.students(3)
		for _, student := range s {
			c.enrollWith(student, lecture, lab).accepted()
		}
		c.drop(s[0], lab).accepted()
		c.awaitPlaces(s[1], places{lecture: "OFFERED", lab: "OFFERED"})
		c.ageOffers(s[1])
		c.awaitNotices(s[1], "SEAT_OFFERED", "OFFER_ENDING")
		assert.Equal(c.t, []string{"LEC CANCELLED", "LAB1 CANCELLED"}, c.drop(s[1], lecture).moves())
		c.awaitSteps(s[1], lab, "JOIN_WAITLIST", "OFFER", "REMIND_OF_OFFER", "DECLINE_OFFER")
		c.awaitPlaces(s[2], places{lecture: "OFFERED", lab: "OFFERED"})
		assert.Equal(c.t, []string{"LAB1 CONFIRMED", "LEC CONFIRMED"}, c.enroll(s[2], lab).moves())
		c.awaitSeats(lecture, s[2])
	},

	"a waiting swap keeps the old seat until it is accepted": func(c campus) {
		c.termOfOffers()
		lecture, lab1, lab2 := c.lectureWithLabs()
		s := c.students(2)
		c.enrollWith(s[0], lecture, lab1).accepted()
		c.enrollWith(s[1], lecture, lab2).accepted()
		c.ask(s[1], client.EnrollmentRequest{CourseID: lab1, Replaces: &lab2, Waitlist: new(true)}).accepted()
		c.drop(s[0], lecture).accepted()
		c.awaitPlaces(s[1], places{lecture: "CONFIRMED", lab1: "OFFERED", lab2: "CONFIRMED"})
		assert.Equal(c.t, []string{"LAB1 CONFIRMED", "LAB2 CANCELLED"}, c.enroll(s[1], lab1).moves())
		c.awaitPlaces(s[1], places{lecture: "CONFIRMED", lab1: "CONFIRMED"})
	},

	"an offer fills a pool": func(c campus) {
		c.termOfOffers()
		_, first, second := c.crossListed(1)
		s := c.students(3)
		c.offerTo(first, s[0])
		c.enroll(s[2], second).refused(400, "COURSE_FULL")
		c.rejects("pools_never_overbooked", seatBySQL, second, s[2])
		c.fill(second, s[1])
		c.drop(s[0], first).accepted()
		c.awaitOffers(second, s[1])
		c.enroll(s[1], second).accepted()
		c.awaitSeats(second, s[1])
	},

	"a checkout accepts it, and leaves another alone": func(c campus) {
		c.termOfOffers()
		student, art, bio := c.student(), c.section("ART", 1, fields{}), c.section("BIO", 1, fields{})
		c.offerTo(art, student)
		c.offerTo(bio, student)
		c.checkOut(student, wish(art).orWait(), wish(c.section("CHEM", 1, fields{}))).accepted().gives("ART CONFIRMED, CHEM CONFIRMED")
		c.awaitPlaces(student, places{art: "CONFIRMED", bio: "OFFERED", c.id("CHEM"): "CONFIRMED"})
	},

	"staff drop, remove and enroll offered students": func(c campus) {
		s, course := c.students(3), c.section("ART", 1, fields{"offerHours": 24})
		c.offerTo(course, s...)
		c.dropIf(firstAdmin, "/admin/enrollments/"+course+"/"+s[0], "OFFERED").accepted()
		c.awaitOffers(course, s[1])
		c.removeUser(s[1]).is(204)
		c.awaitOffers(course, s[2])
		c.staffEnroll(s[2], course).accepted()
		c.awaitSeats(course, s[2])
		c.awaitSteps(s[0], course, "JOIN_WAITLIST", "OFFER", "STAFF_DROP")
		c.awaitSteps(s[1], course, "JOIN_WAITLIST", "OFFER", "RELEASE")
	},

	"a cancellation and an archive end offers": func(c campus) {
		term := c.termOfOffers()
		s, art, bio := c.students(2), c.section("ART", 1, fields{}), c.section("BIO", 1, fields{"code": "BIO 1"})
		c.offerTo(art, s...)
		c.offerTo(bio, s...)
		cancelled := resultOf[cancelReport](c.cancel(art, c.section("SPARE", 5, fields{})))
		assert.Equal(c.t, []int{0, 2, 0}, []int{cancelled.Enrolled, cancelled.Waitlisted, cancelled.Moved})
		c.awaitPlaces(s[0], places{bio: "OFFERED"})

		assert.Equal(c.t, 2, resultOf[workflows.Archival](c.archive(term)).WaitsEnded)
		assert.Equal(c.t, places{art: "CANCELLED", bio: "CANCELLED"}, c.placesOf(s[0], true))
		assert.Empty(c.t, c.transcript(s[0]))
	},

	"files carry the hours": func(c campus) {
		term, art := c.term("TERM", client.TermRules{}), c.id("ART")
		file := "courseId,courseName,totalCapacity,termId,Offer Hours\n" + art + ",Art,1," + term + ",%s\n"
		c.imported("courses", "", fmt.Sprintf(file, "1.5"))
		assert.Equal(c.t, new(1.5), c.getCourse(art).OfferHours)
		assert.Contains(c.t, c.export("courses?termId="+term), ",1.5\n")
		for _, bad := range []string{"soon", "-1", "721"} {
			assert.Equal(c.t, []int64{2}, c.upload("courses", "", fmt.Sprintf(file, bad)).badRows(), bad)
		}
		c.imported("courses", "", fmt.Sprintf(file, ""))
		assert.Nil(c.t, c.getCourse(art).OfferHours)

		sections := "Class Number,Code,Title,Capacity,Offer Hours\n7,BIO 1,Cells,9,48\n"
		c.raw(firstAdmin, http.MethodPost, "/admin/terms/"+term+"/sections/import", sections, "Content-Type", "text/csv").is(200)
		assert.Equal(c.t, new(48.0), c.getCourse(term+":7").OfferHours)
		assert.Zero(c.t, c.getCourse(term+":7").Credits)
	},
}

func TestOffersThroughOutages(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.step("an offer survives a rebuild, and verify compares its deadline", testOfferInARebuild)
	c.step("an expiry that is parked is tried ever less often", testParkedExpiry)
	c.step("the deadline holds without a worker", testOfferWithoutWorker)
	c.verify()
}

func testOfferInARebuild(c campus) {
	s, course := c.students(3), c.section("ART", 1, fields{"offerHours": 24})
	c.offerTo(course, s[0], s[1])
	c.awaitPlaces(s[0], places{course: "OFFERED"})
	before := c.rowOf(s[0], course)
	c.loseRedis()
	assert.Equal(c.t, before, c.rowOf(s[0], course))
	c.enroll(s[2], course).refused(400, "COURSE_FULL")
	c.verify()

	epoch := c.epochInPostgres()
	c.exec("UPDATE enrollments SET offer_expires_at = offer_expires_at + interval '1 hour' WHERE user_id = $1", s[0])
	c.reconcile()
	c.awaitRebuild(epoch)
	assert.Equal(c.t, before.OfferExpiresAt.Add(time.Hour), *c.rowOf(s[0], course).OfferExpiresAt)
	c.enroll(s[0], course).accepted()
	c.awaitSeats(course, s[0])
}

func testParkedExpiry(c campus) {
	c.termOfOffers()
	s, course := c.students(2), c.section("ART", 1, fields{})
	c.offerTo(course, s...)
	c.rejectInPostgres(s[0])
	c.term("TERM", client.TermRules{ClosesAt: given(time.Now().Add(-time.Hour))})
	c.awaitDeadLetters(counts{"23514": 1})
	awaitValue(c, []string{s[0]}, func() []string {
		return c.column("SELECT user_id FROM open_offers WHERE course_id = $1 AND due_at > now() + interval '10 seconds'", course)
	})
	c.termOfOffers()
	assert.Equal(c.t, []string{s[0]}, c.holders(course))

	c.exec("ALTER TABLE enrollments DROP CONSTRAINT rejected")
	c.replay()
	c.awaitOffers(course, s[1])
}

func testOfferWithoutWorker(c campus) {
	s, course := c.students(3), c.section("ART", 0, fields{"offerHours": briefly})
	c.fill(course, s[0], s[1])
	c.awaitWaitlist(course, s[0], s[1])
	c.worker.Kill()
	c.resize(course, 1).is(200)
	c.enroll(s[2], course).refused(400, "COURSE_FULL")
	deadline := c.rowOf(s[0], course).OfferExpiresAt
	require.NotNil(c.t, deadline)
	awaitValue(c, true, func() bool { return c.me(s[0]).ServerTime.After(*deadline) })
	c.enroll(s[0], course).refused(400, "OFFER_EXPIRED", course)

	c.patchSection(course, fields{"offerHours": 24}).is(200)
	c.worker.Restart()
	c.awaitOffers(course, s[1])
}

func TestRecordHistoriesOfOffers(t *testing.T) {
	if !*recordHistories {
		t.Skip("runs only with -record-histories")
	}
	c := newCampus(t)
	s := c.students(2)
	c.offerTo(c.section("ART", 1, fields{"offerHours": 0.003}), s[0])
	c.offerTo(c.section("BIO", 1, fields{"offerHours": 0.001}), s[1])
	c.awaitPlaces(s[0], places{})
	c.saveHistory("WatchOffers", "watch-offers")
}
