package e2e_test

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/workflows"
)

// inLedger lists the fields of the ledger's hashes that have some text in them, with their values.
func (c campus) inLedger(text string, hashes ...string) map[string]string {
	c.t.Helper()
	found := map[string]string{}
	for _, hash := range hashes {
		all, err := c.stack.Redis.HGetAll(c.t.Context(), "registrar:"+hash).Result()
		require.NoError(c.t, err)
		for field, value := range all {
			if strings.Contains(field, text) {
				found[hash+" "+field] = value
			}
		}
	}
	return found
}

func (c campus) termState(term string) string {
	return c.column("SELECT archive_state FROM terms WHERE term_id = $1", term)[0]
}

func testArchive(c campus) {
	t, s := c.t, c.students(5)
	term := c.term("TERM", client.TermRules{MaxCredits: given(7.0)})
	lecture, lab, otherLab := c.lectureWithLabs()
	pool, first, second := c.crossListed(1)
	variable, heavy := c.section("IND", 5, fields{"credits": 1, "creditsMax": 6}), c.section("HEAVY", 5, fields{"credits": 1})
	c.standing(term, s[3], client.StandingRules{Hold: given("Fees")})
	c.enrollWith(s[0], lecture, lab).accepted()
	c.enrollWith(s[1], lecture, lab).accepted()
	c.fill(first, s[0], s[2])
	c.ask(s[0], client.EnrollmentRequest{CourseID: variable, Credits: new(4.0)}).accepted()
	c.fill(variable, s[4])

	other := c.in(t)
	next := other.course("NEXT", 5, inTerm(other.term("NEXT-TERM", client.TermRules{}), 1))
	over := other.course("OVER", 5, inTerm(other.term("OVER-TERM", client.TermRules{EndsOn: new("2020-05-01")}), 1))
	c.fill(next, s[4])
	c.fill(over, s[4])
	epoch := c.epochInPostgres()

	assert.Equal(t, workflows.Archival{TermID: term, Archived: true, Courses: 7, Enrollments: 5, WaitsEnded: 3}, resultOf[workflows.Archival](c.archive(term)))
	c.awaitTold(s[1], "DROPPED_BY_STAFF", lab, "Term "+term+" was archived, which ends its waitlists.")
	c.awaitTold(s[2], "DROPPED_BY_STAFF", first, "Term "+term+" was archived, which ends its waitlists.")
	c.awaitAudited(first+":"+s[2], map[string]int{"STAFF_DROP": 1})
	c.enroll(s[0], next).accepted()
	c.removeUser(s[4]).is(204)
	c.awaitSeats(next, s[0])
	c.awaitSeats(over, s[4])
	c.reconcile()
	assert.Equal(t, epoch, c.epochInPostgres(), "no rebuild")

	isHistory := func() {
		assert.Contains(t, c.raw(firstAdmin, http.MethodGet, "/admin/terms/"+term, "").is(200).body, `"archived":true`)
		assert.Empty(t, c.inLedger(term, "schedules", "standings"))
		assert.Empty(t, c.inLedger(c.tag+"-", "courses", "pools", "counters"))
		for _, change := range []answer{
			c.enroll(s[1], heavy), c.enrollOrWait(s[1], first), c.drop(s[0], first), c.swap(s[0], lab, otherLab), c.swap(s[0], first, heavy),
			c.staffEnroll(s[1], heavy), c.sendFields(s[0], http.MethodPatch, "/enrollments/"+variable, fields{"credits": 2}),
			c.resize(heavy, 9), c.sizePool(pool, 9), c.addSection("NEW", 1, fields{}), c.cancel(heavy, ""),
			c.raw(firstAdmin, http.MethodDelete, "/courses/"+heavy, ""), c.raw(firstAdmin, http.MethodPut, "/admin/terms/"+term, "{}"),
			c.raw(firstAdmin, http.MethodPut, "/admin/terms/"+term+"/students/"+s[0], "{}"),
		} {
			change.refused(400, "TERM_ARCHIVED")
		}
		assert.Equal(t, places{lecture: "CONFIRMED", lab: "CONFIRMED", first: "CONFIRMED", variable: "CONFIRMED", next: "CONFIRMED"}, c.placesOf(s[0], false))
		assert.Empty(t, c.placesOf(s[1], false))
		assert.ElementsMatch(t, []string{s[0], s[4]}, c.confirmed(variable))
		assert.Contains(t, c.raw(firstAdmin, http.MethodGet, "/admin/courses/"+lab+"/roster", "").is(200).body, s[0])
		assert.Contains(t, c.export("enrollments?termId="+term), s[0])
		c.verify()
	}
	isHistory()
	c.loseRedis()
	isHistory()
	assert.Contains(t, c.command("term", "archive", term).Want(0).Output, term+" is archived: 7 courses, 5 enrollments, 0 waits ended")

	epoch = c.epochInPostgres()
	assert.Contains(t, c.command("term", "unarchive", term).Want(0).Output, term+" takes changes again")
	c.awaitAudited(term, map[string]int{"SET_TERM": 1, "BEGIN_ARCHIVE_TERM": 1, "ARCHIVE_TERM": 1, "BEGIN_UNARCHIVE_TERM": 1, "UNARCHIVE_TERM": 1})
	c.awaitSeats(lab, s[0])
	assert.InDelta(t, 4, c.rowOf(s[0], variable).Credits, 0)
	c.enroll(s[0], heavy).refused(400, "CREDIT_LIMIT")
	c.enroll(s[1], second).refused(400, "COURSE_FULL")
	c.enroll(s[1], lecture).refused(400, "LINK_REQUIRED")
	c.enroll(s[3], heavy).refused(400, "ON_HOLD")
	c.enrollWith(s[1], lecture, lab).accepted()
	c.drop(s[0], lab).accepted()
	c.awaitSeats(lecture, s[1])
	c.verify()
	assert.Equal(t, epoch, c.epochInPostgres(), "no rebuild")

	c.archive(c.id("NONE")).refused(404, "NOT_FOUND")
	assert.Contains(t, c.command("term", "unarchive", c.id("NONE")).Want(1).Output, "was not found")
}

func testJobsWithDeadLetters(c campus) {
	term := c.term("TERM", client.TermRules{})
	s, course := c.students(3), c.section("ART", 1, fields{})
	c.fill(course, s...)
	c.awaitWaitlist(course, s[1], s[2])
	awaitValue(c, int64(0), func() int64 { return c.system().Ledger.Pending })

	c.rejectInPostgres(s[1])
	assert.Regexp(c.t, "^Term "+term+" has dead letters", c.awaitFailure(c.archive(term).workflowID()))
	assert.Empty(c.t, c.termState(term))
	c.archive(term).refused(409, "TERM_LOCKED", "dead letters")
	c.cancel(course, "").refused(409, "TERM_LOCKED", "dead letters")
	c.rejectInPostgres(s[0])
	c.replay()

	// A move that is parked and then purged never happened.
	target := c.section("TARGET", 1, fields{})
	assert.Contains(c.t, c.awaitFailure(c.cancel(course, target).workflowID()), "has dead letters")
	c.purge()
	c.exec("ALTER TABLE enrollments DROP CONSTRAINT rejected")
	report := resultOf[cancelReport](c.cancel(course, ""))
	assert.Equal(c.t, [2]int{0, 1}, [2]int{report.Moved, report.Dropped})
	c.awaitSeats(course)
	c.awaitSeats(target)
	assert.True(c.t, resultOf[workflows.Archival](c.archive(term)).Archived)
}

func testHalfWay(c campus) {
	term := c.term("FALL/27 É", client.TermRules{})
	s, course := c.students(2), c.section("ART", 1, fields{"termId": term})
	c.fill(course, s[0])
	// strand starts a workflow, and terminates it as it is about to leave a state.
	strand := func(state string, start, opposite func(string) answer) {
		gate := c.gate("UPDATE", "terms", fmt.Sprintf("OLD.archive_state = '%s'", state))
		id := start(term).workflowID()
		gate.awaitCaller()
		assert.Equal(c.t, id, start(term).workflowID())
		opposite(term).refused(409, "TERM_LOCKED", id)
		require.NoError(c.t, c.stack.Temporal.TerminateWorkflow(c.t.Context(), id, "", "by the test"))
		gate.turnAway()
		require.Equal(c.t, state, c.termState(term))
		assert.NotEmpty(c.t, c.jobState(id).Progress.Step, "it says where it stopped")
		c.enroll(s[1], course).refused(400, "TERM_ARCHIVED")
	}
	ends := func(archived bool, call answer) {
		require.Equal(c.t, archived, resultOf[workflows.Archival](call).Archived)
		if archived {
			assert.Empty(c.t, c.inLedger(course, "courses", "counters"))
		} else {
			c.awaitSeats(course, s[0])
			c.enroll(s[1], course).refused(400, "COURSE_FULL")
		}
	}
	strand("ARCHIVING", c.archive, c.unarchive)
	ends(false, c.unarchive(term))
	strand("ARCHIVING", c.archive, c.unarchive)
	ends(true, c.archive(term))
	strand("RESTORING", c.unarchive, c.archive)
	ends(true, c.archive(term))
	strand("RESTORING", c.unarchive, c.archive)
	ends(false, c.unarchive(term))
}
