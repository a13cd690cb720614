package e2e_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"

	"registrar/api/client"
	"registrar/tests/stack"
)

func TestReconciliation(t *testing.T) {
	t.Parallel()
	c := campusOn(t, stack.New(t, stack.Options{PrivatePostgres: true}))
	c.step("keys, waitlists and rules outlast Redis", testLossOfRedis)
	c.step("the schedules mend plain SQL and tampering unasked", testSchedules)
	c.step("verify names each difference, and a run by hand mends them", testVerify)
	// The schedules are paused from here on.
	c.step("who may take a seat outlasts tampering, Redis and Postgres", testEligibilityInTheLedger)
	c.step("with no worker, an ended reserve still serves the waitlist first", testReleaseWithoutWorker)
}

func testLossOfRedis(c campus) {
	s, term := c.students(5), c.term("FALL", client.TermRules{MaxCredits: given(4.0)})
	morning := meets("MON", "09:00", "10:00")
	art, old := c.course("ART", 1, inTerm(term, 3, morning)), c.course("OLD", 1)
	clashing, heavy := c.course("CLASH", 1, inTerm(term, 1, morning)), c.course("HEAVY", 1, inTerm(term, 2))
	request := client.EnrollmentRequest{CourseID: art}
	c.enrollWithKey(s[0], "before", request).decision().accepted()
	c.fill(old, s[3])
	c.standing(term, s[4], client.StandingRules{Hold: given("Unpaid fine")})
	// The order is not that of the ids.
	c.ask(s[3], client.EnrollmentRequest{CourseID: art, Replaces: &old, Waitlist: new(true)}).accepted()
	c.fill(art, s[2])
	shopper, cart := c.student(), cartOf(wish(art, c.course("SPARE", 1, inTerm(term, 1))), wish(art))
	c.checkOutWithKey(shopper, "before", cart).decision().accepted()

	c.loseRedis()
	c.checkOutWithKey(shopper, "before", cart).refused(409, "DUPLICATE_REQUEST").gives("SPARE CONFIRMED, ART COURSE_FULL")
	c.fill(art, s[1])
	duplicate := c.enrollWithKey(s[0], "before", request).refused(409, "DUPLICATE_REQUEST")
	assert.Equal(c.t, &client.OriginalAnswer{Status: 202, Code: acceptedCode}, duplicate.Original)
	c.enrollWithKey(s[0], "before", client.EnrollmentRequest{CourseID: old}).refused(409, "KEY_REUSED")
	c.enroll(s[0], art).refused(400, "ALREADY_ENROLLED")
	c.enroll(s[0], clashing).refused(400, "TIME_CONFLICT")
	c.enroll(s[0], heavy).refused(400, "CREDIT_LIMIT")
	c.enroll(s[4], heavy).refused(400, "ON_HOLD")
	c.awaitPlaces(s[2], places{art: "WAITLISTED 2"})
	c.awaitPlaces(s[1], places{art: "WAITLISTED 3"})

	c.drop(s[0], art).accepted()
	c.awaitPlaces(s[3], places{art: "CONFIRMED"})
	c.awaitSeats(old)
	c.awaitWaitlist(art, s[2], s[1])
}

var schedules = []string{"sweep", "reconcile-catalog", "reconcile-seats"}

func (c campus) schedule(id string) temporal.ScheduleHandle {
	return c.stack.Temporal.ScheduleClient().GetHandle(c.t.Context(), id)
}

func testSchedules(c campus) {
	s, resized, robbed, added := c.students(2), c.course("RESIZED", 1), c.course("ROBBED", 1), c.id("ADDED")
	c.fill(resized, s...)
	c.fill(robbed, s[0])
	c.awaitPlaces(s[0], places{resized: "CONFIRMED", robbed: "CONFIRMED"})

	c.exec("UPDATE courses SET total_capacity = 2 WHERE course_id = $1", resized)
	c.exec("INSERT INTO courses (course_id, course_name, total_capacity, available_seats) VALUES ($1, 'Added', 1, 1)", added)
	epoch := c.epochInPostgres()
	require.NoError(c.t, c.stack.Redis.HDel(c.t.Context(), "registrar:counters", "seats:"+robbed).Err())

	awaitValue(c, acceptedCode, func() string { return c.enroll(s[0], added).Code })
	c.awaitSeats(resized, s...)
	c.awaitRebuild(epoch)
	c.enroll(s[1], robbed).refused(400, "COURSE_FULL")
	awaitValue(c, len(schedules), func() int { return len(c.system().LastReconciliation) })

	for _, id := range schedules {
		described, err := c.schedule(id).Describe(c.t.Context())
		require.NoError(c.t, err)
		assert.Positive(c.t, described.Info.NumActions, id)
		assert.LessOrEqual(c.t, described.Schedule.Spec.Intervals[0].Every, 30*time.Second, "%s must leave half of the minute for the mending", id)
	}
}

func testVerify(c campus) {
	s, course := c.students(2), c.course("ART", 2)
	c.fill(course, s[0])
	c.awaitPlaces(s[0], places{course: "CONFIRMED"})
	for _, id := range schedules {
		require.NoError(c.t, c.schedule(id).Pause(c.t.Context(), temporal.SchedulePauseOptions{}))
		awaitValue(c, 0, func() int {
			described, err := c.schedule(id).Describe(c.t.Context())
			require.NoError(c.t, err)
			// A schedule learns late that a run has ended, so ask the run.
			running := 0
			for _, run := range described.Info.RunningWorkflows {
				if strings.Contains(c.raw(firstAdmin, http.MethodGet, "/admin/workflows/"+run.WorkflowID, "").is(200).body, "RUNNING") {
					running++
				}
			}
			return running
		})
	}
	c.verify()

	epoch := c.epochInPostgres()
	require.NoError(c.t, c.stack.Redis.HSet(c.t.Context(), "registrar:schedules", "\x1f"+s[1], "0\x1e"+course+"\x1fC\x1f1\x1f\x1f\x1f\x1fseats:"+course).Err())
	require.NoError(c.t, c.stack.Redis.HSet(c.t.Context(), "registrar:users", "INTRUDER", "1\x1f1\x1fADMIN\x1fIntruder").Err())
	output := stack.Run(c.t, c.stack.Env(), "verify").Want(1).Output
	assert.Contains(c.t, output, `"`+s[1]+`" in "`+course+`": Postgres has no row`)
	assert.Contains(c.t, output, `users "INTRUDER"`)
	assert.Contains(c.t, output, `"seats:`+course+`": the ledger counts 1, and its schedules have 2`)
	assert.Contains(c.t, output, "differ in 3 places")

	passes := c.reconcile()
	assert.Equal(c.t, []int{0, 1, 2}, []int{passes.Sweep.Mended, passes.Catalog.Mended, passes.Seats.Mended})
	c.awaitRebuild(epoch)
	c.awaitSeats(course, s[0])
	c.raw("INTRUDER", http.MethodGet, "/admin/users", "").is(401)
	c.verify()
}
