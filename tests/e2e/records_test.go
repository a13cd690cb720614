package e2e_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/api/client"
	"registrar/tests/stack"
	"registrar/workflows"
)

func (c campus) transcript(student string) (lines []string) {
	c.t.Helper()
	for _, done := range fetch[[]struct{ Code, Grade, TermID string }](c, student, "/users/"+student+"/completions") {
		lines = append(lines, done.Code+","+done.Grade+","+done.TermID)
	}
	return lines
}

type auditEntry struct {
	Action, ActorID, Reason string
	AfterState              json.RawMessage
}

func (c campus) trail(query string) []auditEntry {
	c.t.Helper()
	return fetch[struct{ Content []auditEntry }](c, firstAdmin, "/admin/audit?"+query).Content
}

// awaitTrail waits until a search finds exactly these entries, each as "ACTION by actor: reason", in any order.
func (c campus) awaitTrail(query string, want ...string) {
	c.t.Helper()
	awaitValue(c, slices.Sorted(slices.Values(want)), func() (found []string) {
		for _, e := range c.trail(query) {
			found = append(found, fmt.Sprintf("%s by %s: %s", e.Action, e.ActorID, e.Reason))
		}
		slices.Sort(found)
		return found
	})
}

var recordCases = sharedCases{
	"archiving turns ungraded seats into completions, and unarchiving takes them back": func(c campus) {
		fall, s := c.termFrom("FALL", "2090-09-01"), c.students(3)
		c.termFrom("TERM", "2091-01-15")
		intro := c.section("INTRO", 2, fields{"code": "CS 1110", "termId": fall})
		next, another := c.section("NEXT", 9, requiring("CS 1110", "C")), c.section("ANOTHER", 9, requiring("CS 1110", "C"))
		c.fill(intro, s...)
		c.complete(s[1], "CS 1110,D,"+fall)

		resultOf[workflows.Archival](c.archive(fall))
		assert.Equal(c.t, []string{"CS 1110,IP," + fall}, c.transcript(s[0]))
		assert.Equal(c.t, []string{"CS 1110,D," + fall}, c.transcript(s[1]))
		assert.Empty(c.t, c.transcript(s[2]), "a wait is no seat")
		c.enroll(s[0], next).accepted()
		c.enroll(s[1], next).refused(400, "PREREQUISITE_MISSING")

		resultOf[workflows.Archival](c.unarchive(fall))
		assert.Empty(c.t, c.transcript(s[0]))
		assert.Equal(c.t, []string{"CS 1110,D," + fall}, c.transcript(s[1]))
		c.drop(s[0], intro).accepted()
		c.enroll(s[0], another).refused(400, "PREREQUISITE_MISSING")
	},

	"a rollover copies who may take a seat, and moves a reserve's end by whole weeks": func(c campus) {
		from, to, undated := c.termFrom("TERM", "2090-01-16"), c.termFrom("NEXT", "2090-08-30"), c.term("UNDATED", client.TermRules{})
		until, student := time.Date(2090, 1, 2, 12, 0, 0, 0, time.UTC), c.student()
		course := c.section("TERM:1", 1, reserving("BIO", 1, until))
		c.patchSection(course, fields{"prerequisites": fields{"code": "BIO 1"}, "restrictedTo": []string{"BIO", "CHEM"}, "consent": true}).is(200)
		type reserve struct{ Until *time.Time }
		for term, want := range map[string]*time.Time{to: new(until.AddDate(0, 0, 32*7)), undated: nil} {
			resultOf[activities.RolledOver](c.rollOver(from, term))
			assert.Equal(c.t, []reserve{{want}}, fetch[struct{ Reserves []reserve }](c, firstAdmin, "/courses/"+term+":1").Reserves)
		}
		copied := to + ":1"
		c.enroll(student, copied).refused(400, "RESTRICTED")
		c.giveTag("CHEM", student)
		c.enroll(student, copied).refused(400, "PREREQUISITE_MISSING")
		c.complete(student, "BIO 1,A,")
		c.enroll(student, copied).refused(400, "CONSENT_REQUIRED")
		c.permit(firstAdmin, student, copied, "CONSENT").is(201)
		c.enroll(student, copied).refused(400, "SEATS_RESERVED")
	},

	"the audit trail says who decided, and why": func(c campus) {
		adviser, student, course := c.user("ADVISER", "STAFF", "ADVISER"), c.student(), c.section("ART", 0, fields{})
		c.liftHold(firstAdmin, student, c.placeHold(adviser, student, "advising", fields{}).createdID()).is(204)
		c.complete(student, "ART 1,B,")
		c.giveTag("ART", student)
		permit := c.permit(adviser, student, course, "CAPACITY").createdID()
		c.enroll(student, course).accepted()
		c.revoke(firstAdmin, permit).is(204)

		const admin = " by " + firstAdmin + ": "
		both := []string{"GRANT_PERMIT by " + adviser + ": " + permitReason, "ENROLL by " + student + ": ", "REVOKE_PERMIT" + admin + "Given in error"}
		c.awaitTrail("courseId="+course, append(both, "CREATE_COURSE"+admin)...)
		c.awaitTrail("userId="+student, append(both,
			"CREATE_USER"+admin, "PLACE_HOLD by "+adviser+": Ask advising", "LIFT_HOLD"+admin+"Settled", "SET_COMPLETIONS"+admin, "UPDATE_USER"+admin)...)
		after := func(action string) string {
			return string(c.trail("userId=" + student + "&action=" + action)[0].AfterState)
		}
		assert.Contains(c.t, after("ENROLL"), `"overCapacityBy":"`+adviser+`"`)
		assert.Contains(c.t, after("ENROLL"), `"permits":["`+permit+`"]`)
		assert.Contains(c.t, after("UPDATE_USER"), `"tags":["ART"]`)
		assert.Contains(c.t, after("SET_COMPLETIONS"), `{"code":"ART 1","grade":"B"}`)
	},
}

func testEligibilityInTheLedger(c campus) {
	s := c.students(4)
	able, plain, held, major := s[0], s[1], s[2], s[3]
	reserved, beyond := c.section("RESERVED", 2, reserving("BIO", 2, farAhead)), c.section("BEYOND", 0, fields{"code": "GEN 1"})
	c.giveTag("BIO", able, major)
	c.complete(able, "BIO 1,B,")
	c.complete(plain, "BIO 1,D,")
	c.permitWith(firstAdmin, able, fields{"code": "GEN 2", "waives": []string{"CONSENT", "CAPACITY"}}).is(201)
	c.placeHold(firstAdmin, held, "bursar", fields{"blocksDrops": true}).is(201)
	c.enroll(major, reserved).accepted()
	c.enrollBeyond(held, beyond).accepted()
	c.awaitSeats(reserved, major)
	c.awaitSeats(beyond, held)

	// Each round has courses of its own, made while Postgres is up.
	prepare := func(round string) (decide func()) {
		advanced, restricted := c.section(round+"-ADVANCED", 9, requiring("BIO 1", "C")), c.section(round+"-MAJORS", 9, fields{"restrictedTo": []string{"BIO"}})
		seminar := c.section(round+"-SEMINAR", 0, fields{"code": "GEN 2", "repeatable": true, "consent": true})
		open := c.section(round+"-OPEN", 9, fields{})
		return func() {
			assert.Equal(c.t, []string{"RESTRICTED"}, c.findings(plain, wish(restricted))[0].codes())
			c.checkOut(plain, wish(advanced, open), wish(reserved)).accepted().gives(round + "-OPEN CONFIRMED, RESERVED SEATS_RESERVED")
			for course, code := range map[string]string{advanced: "PREREQUISITE_MISSING", restricted: "RESTRICTED", seminar: "CONSENT_REQUIRED"} {
				c.enroll(plain, course).refused(400, code)
				c.enroll(able, course).accepted()
			}
			c.enroll(plain, reserved).refused(400, "SEATS_RESERVED")
			c.enroll(plain, beyond).refused(400, "COURSE_FULL")
			c.enroll(held, advanced).refused(400, "ON_HOLD", "Ask bursar")
			c.drop(held, beyond).refused(400, "ON_HOLD")
		}
	}

	decide, redis := prepare("TAMPERED"), c.stack.Redis
	for _, hash := range []string{"registrar:completions", "registrar:permits"} {
		require.NoError(c.t, redis.HSet(c.t.Context(), hash, plain, redis.HGet(c.t.Context(), hash, able).Val()).Err())
	}
	require.NoError(c.t, redis.HDel(c.t.Context(), "registrar:holds", held).Err())
	output := stack.Run(c.t, c.stack.Env(), "verify").Want(1).Output
	for _, finding := range []string{`completions "` + plain, `permits "` + plain, `holds "` + held} {
		assert.Contains(c.t, output, finding)
	}
	assert.Equal(c.t, 3, c.reconcile().Catalog.Mended)
	decide()

	decide = prepare("REBUILT")
	c.loseRedis()
	decide()

	decide = prepare("OUTAGE")
	c.stack.Servers.Postgres.Kill()
	decide()
	c.enroll(able, reserved).accepted()
	require.NoError(c.t, c.stack.Servers.Postgres.Restart(c.t.Context()))
	c.stack.DB.Reset()
	c.awaitMarks(reserved, seatMarks{major: "BIO", able: "BIO"})
	c.awaitMarks(c.id("OUTAGE-SEMINAR"), seatMarks{able: firstAdmin})
	c.verify()
}
