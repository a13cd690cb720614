package e2e_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

type movedIn struct {
	Total        int
	Counts       map[string]int
	CountsByCode map[string]int
	Entries      []client.RefusedRow
}

// outcomes leaves out the counts that are 0.
func (m movedIn) outcomes() map[string]int {
	found := map[string]int{}
	for outcome, n := range m.Counts {
		if n > 0 {
			found[outcome] = n
		}
	}
	return found
}

func (m movedIn) codes() map[int64]string {
	codes := map[int64]string{}
	for _, e := range m.Entries {
		codes[e.Row] = e.Code
	}
	return codes
}

func (c campus) moveIn(file string) (result movedIn, workflowID string) {
	c.t.Helper()
	workflowID = c.finish(c.upload("enrollments", "", file), &result)
	return result, workflowID
}

func (c campus) checkMoveIn(file string) (result movedIn, check client.MoveInCheck) {
	c.t.Helper()
	body := []byte(c.upload("enrollments", "dryRun=true", file).is(http.StatusOK).body)
	require.NoError(c.t, json.Unmarshal(body, &result))
	require.NoError(c.t, json.Unmarshal(body, &check))
	return result, check
}

func csvOf(header string, rows ...[]string) string {
	lines := []string{header}
	for _, row := range rows {
		lines = append(lines, strings.Join(row, ","))
	}
	return strings.Join(lines, "\n") + "\n"
}

// stamps changes with any write of an enrollment.
func (c campus) stamps() []string {
	c.t.Helper()
	return c.column("SELECT concat_ws(' ', course_id, user_id, status, epoch, seq, credits) FROM enrollments WHERE course_id LIKE $1 ORDER BY 1", c.tag+"%")
}

var moveInCases = sharedCases{
	"a file goes in as its dry run says, and a repeat or the export changes nothing": func(c campus) {
		term := c.term("TERM", client.TermRules{})
		s := c.students(5)
		c.standing(term, s[0], client.StandingRules{Hold: given("Unpaid fees")})
		lecture, lab1, lab2 := c.lectureWithLabs()
		art, study := c.section("ART", 2, fields{}), c.section("STUDY", 5, fields{"credits": 1, "creditsMax": 4})
		file := csvOf("Student ID,Course,Status,Units", [][]string{
			{s[0], lab1, "Enrolled", ""},
			{s[4], art, "Waitlisted", ""},
			{s[3], art, "WL", ""},
			{s[0], art, "Enrolled", ""},
			{s[1], art, "", ""},
			{s[2], art, "Enrolled", ""}, // Row 7.
			{s[0], lecture, "Enrolled", "3"},
			{s[1], lecture, "Enrolled", ""},
			{s[1], study, "Enrolled", "2.5"},
			{s[2], study, "Enrolled", "9"},
			{s[3], study, "Dropped", ""},
			{"NOBODY", art, "Enrolled", ""}, // Row 13.
			{s[3], "NOWHERE", "Enrolled", ""},
			{s[2], lecture, "Enrolled", ""},
			{s[2], lab2, "Enrolled", ""},
			{s[2], lab1, "Waitlisted", ""},
			{s[3], lecture, "Enrolled", ""},
			{s[3], lab1, "Waitlisted", ""},
		}...)

		expected, check := c.checkMoveIn(file)
		assert.Equal(c.t, []string{"NOBODY"}, check.UnknownStudents)
		assert.Equal(c.t, []string{"NOWHERE"}, check.UnknownCourses)
		assert.Equal(c.t, []client.Overflow{{CourseID: art, Capacity: 2, Over: 1}}, check.Overflows)
		require.Empty(c.t, c.stamps())

		result, id := c.moveIn(file)
		assert.Equal(c.t, expected, result)
		assert.Equal(c.t, map[string]int{"ENROLLED": 7, "WAITLISTED": 5, "SKIPPED": 1, "REFUSED": 5}, result.outcomes())
		assert.Equal(c.t, map[int64]string{7: "COURSE_FULL", 9: "LINK_REQUIRED", 11: "INVALID_REQUEST", 13: "USER_NOT_FOUND", 14: "COURSE_NOT_FOUND"}, result.codes())
		assert.ElementsMatch(c.t, s[:2], c.confirmed(art), "a finished import is in Postgres")
		c.awaitPlaces(s[4], places{art: "WAITLISTED 1"})
		c.awaitPlaces(s[3], places{art: "WAITLISTED 2", lecture: "WAITLISTED 1", lab1: "WAITLISTED 2"})
		assert.Equal(c.t, []string{"2.5"}, c.column("SELECT credits::text FROM enrollments WHERE course_id = $1", study))
		assert.Empty(c.t, c.column("SELECT wave::text FROM move_in_waves WHERE workflow_id = $1", id))

		before := c.stamps()
		again, id := c.moveIn(file)
		assert.Equal(c.t, map[string]int{"UNCHANGED": 12, "SKIPPED": 1, "REFUSED": 5}, again.outcomes())
		assert.Empty(c.t, c.column("SELECT kind FROM journal WHERE position(convert_to($1, 'UTF8') IN body) > 0", id))
		exported, _ := c.moveIn(c.export("enrollments?termId=" + term))
		assert.Equal(c.t, map[string]int{"UNCHANGED": 12}, exported.outcomes())
		assert.Equal(c.t, before, c.stamps())

		// The wait for the other lab is a swap.
		c.drop(s[0], lecture).accepted()
		c.awaitPlaces(s[2], places{lecture: "CONFIRMED", lab1: "CONFIRMED"})

		amended, _ := c.moveIn(csvOf("userId,courseId,credits", []string{s[1], study, "4"}))
		assert.Equal(c.t, map[string]int{"CREDITS_CHANGED": 1}, amended.outcomes())
		assert.Equal(c.t, []string{"4"}, c.column("SELECT credits::text FROM enrollments WHERE course_id = $1", study))
	},

	"class numbers need a term, and a file that is not understood changes nothing": func(c campus) {
		term, s := c.term("TERM", client.TermRules{}), c.student()
		course := c.section("ART", 2, fields{"number": "01234"})
		c.section("ART-LATER", 2, fields{"number": "01234", "termId": c.term("LATER", client.TermRules{})})
		file := csvOf("Emplid,Class Nbr", []string{s, "1234"})

		c.upload("enrollments", "", file).refused(400, "INVALID_REQUEST", "termId is needed")
		c.upload("enrollments", "termId=NEVER", file).refused(404, "NOT_FOUND", "NEVER")
		c.upload("enrollments", "", csvOf("userId,name", []string{s, "Ann"})).refused(400, "INVALID_REQUEST", "courseId has no column")
		bad := c.upload("enrollments", "", csvOf("userId,courseId,status", []string{s, course, ""}, []string{s, "X", "maybe"}))
		assert.Equal(c.t, []int64{3}, bad.refused(400, "INVALID_REQUEST", "maybe").badRows())
		assert.Contains(c.t, c.importCommand("enrollments", file, "--term", term, "--dry-run").Want(0).Output, "1 enrolled")
		require.Empty(c.t, c.stamps())

		assert.Contains(c.t, c.importCommand("enrollments", file, "--term", term).Want(0).Output, "1 of 1 rows")
		assert.Equal(c.t, []string{s}, c.confirmed(course))
	},

	"refused rows come by pages, and the command lists them all": func(c campus) {
		var rows [][]string
		for i := range 250 {
			rows = append(rows, []string{fmt.Sprint("NOBODY-", i), "NOWHERE"})
		}
		file := csvOf("userId,courseId", rows...)
		first, id := c.moveIn(file)
		assert.Equal(c.t, map[string]int{"USER_NOT_FOUND": 250}, first.CountsByCode)
		assert.Len(c.t, first.Entries, 200)
		var second struct{ Result movedIn }
		require.NoError(c.t, json.Unmarshal([]byte(c.raw(firstAdmin, http.MethodGet, "/admin/workflows/"+id+"?page=1", "").is(200).body), &second))
		require.Len(c.t, second.Result.Entries, 50)
		assert.EqualValues(c.t, 202, second.Result.Entries[0].Row)
		output := c.importCommand("enrollments", file).Want(1).Output
		assert.Equal(c.t, 250, strings.Count(output, "USER_NOT_FOUND"), output)
	},
}

// stallMoveIns lets an import admit the wave that passes a count, and never record it, until the result is called.
func (c campus) stallMoveIns(when string) (release func()) {
	c.t.Helper()
	c.exec("CREATE OR REPLACE FUNCTION stall_move_in() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$")
	c.exec("CREATE TRIGGER stall BEFORE UPDATE ON move_ins FOR EACH ROW WHEN (" + when + ") EXECUTE FUNCTION stall_move_in()")
	return func() { c.exec("DROP TRIGGER stall ON move_ins") }
}

// crowd has a row for each of 300 new students in two courses, which makes three waves.
func (c campus) crowd() (students []string, rows [][]string) {
	c.t.Helper()
	students = c.students(300)
	for _, course := range []string{c.course("ART", 300), c.course("BIO", 300)} {
		for _, student := range students {
			rows = append(rows, []string{student, course, "enrolled"})
		}
	}
	return students, rows
}

func (c campus) startMoveIn(file string) (answer, string) {
	c.t.Helper()
	call := c.upload("enrollments", "", file).accepted()
	var started client.StartedWorkflow
	require.NoError(c.t, json.Unmarshal([]byte(call.body), &started))
	return call, started.WorkflowID
}

func (c campus) awaitEnrollments(n int) {
	c.t.Helper()
	awaitValue(c, n, func() int { return len(c.stamps()) })
}

func TestAnImportOfEnrollmentsIsSafeToInterrupt(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.stack.Launch("audit,notifications")

	c.step("by a killed worker and a lost ledger", func(c campus) {
		s, rows := c.crowd()
		small := c.course("SMALL", 1)
		rows = append(rows, []string{s[0], small, "enrolled"}, []string{s[1], small, "enrolled"}, []string{s[3], small, "waiting"}, []string{s[2], small, "waiting"})
		release := c.stallMoveIns("NEW.enrolled > 256")
		call, id := c.startMoveIn(csvOf("userId,courseId,status", rows...))
		c.awaitEnrollments(512)
		c.worker.Kill()
		require.NoError(c.t, c.stack.Redis.FlushAll(c.t.Context()).Err())
		release()
		// A refusal, and then a wait, are each asked for twice too.
		release = c.stallMoveIns("NEW.refused > 0")
		c.worker.Restart()
		awaitValue(c, true, func() bool {
			described, err := c.stack.Temporal.DescribeWorkflow(c.t.Context(), id, "")
			require.NoError(c.t, err)
			pending := described.RawResponse.GetPendingActivities()
			return len(c.stamps()) == 601 && len(pending) == 1 && strings.Contains(pending[0].GetLastFailure().GetMessage(), "disk_full")
		})
		c.exec("CREATE TRIGGER stall_waits BEFORE UPDATE ON move_ins FOR EACH ROW WHEN (NEW.waitlisted > 0) EXECUTE FUNCTION stall_move_in()")
		release()
		c.awaitEnrollments(602)
		c.exec("DROP TRIGGER stall_waits ON move_ins")

		var result movedIn
		c.finish(call, &result)
		assert.Equal(c.t, map[string]int{"ENROLLED": 601, "WAITLISTED": 2, "REFUSED": 1}, result.outcomes())
		assert.Equal(c.t, []client.RefusedRow{{Row: 603, UserID: s[1], CourseID: small, Code: "COURSE_FULL", Reason: "Course is full"}}, result.Entries)
		c.awaitPlaces(s[2], places{c.id("ART"): "CONFIRMED", c.id("BIO"): "CONFIRMED", small: "WAITLISTED 2"})

		awaitValue(c, []string{"IMPORT 1", "IMPORT_ENROLL 601", "JOIN_WAITLIST 2"}, func() []string {
			return c.column(`SELECT action || ' ' || count(*) FROM audit_log WHERE actor_id = $1 AND reason = $2 GROUP BY action ORDER BY action COLLATE "C"`, firstAdmin, "Import "+id)
		})
		awaitValue(c, true, func() bool {
			lag := c.system().EventLag
			return lag != nil && *lag == client.EventLag{}
		})
		assert.Empty(c.t, c.column("SELECT user_id FROM notifications WHERE user_id LIKE $1", c.tag+"%"))
	})

	c.step("by a cancellation, and then the same file", func(c campus) {
		_, rows := c.crowd()
		file := csvOf("userId,courseId,status", rows...)
		release := c.stallMoveIns("NEW.enrolled > 256")
		_, id := c.startMoveIn(file)
		c.awaitEnrollments(512)
		require.NoError(c.t, c.stack.Temporal.CancelWorkflow(c.t.Context(), id, ""))
		require.ErrorContains(c.t, c.stack.Temporal.GetWorkflow(c.t.Context(), id, "").Get(c.t.Context(), nil), "canceled")
		release()
		assert.Empty(c.t, c.column("SELECT wave::text FROM move_in_waves"))

		result, _ := c.moveIn(file)
		assert.Equal(c.t, map[string]int{"UNCHANGED": 512, "ENROLLED": 88}, result.outcomes())
		assert.Len(c.t, c.stamps(), 600)

		c.exec("UPDATE move_ins SET updated_at = now() - interval '31 days' WHERE workflow_id = $1", id)
		c.reconcile()
		assert.Len(c.t, c.column("SELECT workflow_id FROM move_ins"), 2)
	})

	c.step("by the removal of its admin", func(c campus) {
		_, rows := c.crowd()
		admin := c.id("ADMIN")
		c.imported("users", "", csvOf("userId,username,email,role", []string{admin, "Leaving", admin + "@example.edu", "ADMIN"}))
		release := c.stallMoveIns("NEW.enrolled > 256")
		var started client.StartedWorkflow
		call := c.raw(admin, http.MethodPost, "/admin/import/enrollments", csvOf("userId,courseId,status", rows...))
		require.NoError(c.t, json.Unmarshal([]byte(call.accepted().body), &started))
		c.awaitEnrollments(512)
		c.removeUser(admin).is(http.StatusNoContent)
		release()
		require.ErrorContains(c.t, c.stack.Temporal.GetWorkflow(c.t.Context(), started.WorkflowID, "").Get(c.t.Context(), nil), "no longer an admin")
		assert.Empty(c.t, c.column("SELECT wave::text FROM move_in_waves"))
		assert.Len(c.t, c.stamps(), 512)
	})
	c.verify()
}

func TestRecordHistoriesOfMovingIn(t *testing.T) {
	if !*recordHistories {
		t.Skip("runs only with -record-histories")
	}
	c := newCampus(t)
	_, rows := c.crowd()
	_, id := c.moveIn(csvOf("userId,courseId,status", rows...))
	c.saveHistory("ImportEnrollments", id)
}
