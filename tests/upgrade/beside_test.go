package upgrade_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	temporal "go.temporal.io/sdk/client"

	"registrar/tests/stack"
)

// An operator may forget to stop the old processes. A worker of format 1 would apply only a part of a later change,
// so it must stall, and lose nothing by that.
func TestFormat1StallsBesideToday(t *testing.T) {
	t.Parallel()
	c := newCampus(t, stack.Released(t, "0570cee"))
	oldWorker, oldAPI := c.stack.Launch("worker"), c.stack.Serve(apiRoles)
	c.api = oldAPI
	c.addStudents("early", "late", "swapper", "newcomer")
	c.addCourses(10, "ART", "BIO")
	c.accept(add("early", "ART"), add("swapper", "ART"))
	c.awaitIdle()
	const (
		rows    = "SELECT concat_ws(' ', user_id, course_id, status) FROM enrollments ORDER BY user_id, course_id"
		offsets = "SELECT sum(next_offset) FROM log_offsets"
		epoch   = "SELECT newest FROM epochs"
		parked  = "SELECT count(*) FROM dead_letters"
	)
	oldRows, oldOffsets, oldEpoch := c.column(rows), c.number(offsets), c.number(epoch)

	c.migrate()
	c.accept(add("late", "ART"), add("late", "BIO"), swapOrWait("swapper", "ART", "BIO"), drop("early", "ART"))
	c.awaitComplaint(oldWorker, "format 2")
	assert.Equal(t, oldRows, c.column(rows))
	assert.Equal(t, oldOffsets, c.number(offsets))
	assert.Zero(t, c.number(parked))

	logged := len(oldWorker.Log())
	c.api = c.stack.Serve("")
	assert.NotRegexp(t, "ActivityType=(CloseLedger|FenceOldEpochs|LoadLedger)", oldWorker.Log()[logged:], "the old worker spoils the rebuild")
	newEpoch := c.number(epoch)
	assert.Greater(t, newEpoch, oldEpoch)
	refused := add("newcomer", "ART")
	oldAPI.As(refused.student).Key(refused.key).Post("/api/v1"+refused.path, refused.body).Want(http.StatusServiceUnavailable)
	c.accept(refused)
	await(c, []string{
		"early ART CANCELLED", "late ART CONFIRMED", "late BIO CONFIRMED", "newcomer ART CONFIRMED",
		"swapper ART CANCELLED", "swapper BIO CONFIRMED",
	}, func() []string { return c.column(rows) })

	c.awaitSweeps()
	assert.Equal(t, newEpoch, c.number(epoch), "the ledger is rebuilt again and again")
	c.step("the keys are known", checkKeys)
	assert.Zero(t, c.number(parked))
	c.verify()
}

// awaitComplaint waits until a worker's log, or the status of a partition, mentions the text.
func (c *campus) awaitComplaint(worker *stack.Process, text string) {
	c.t.Helper()
	partitions := c.awaitRunning(6, "'PersistPartition'")
	stack.Eventually(c.t, func(t *assert.CollectT) {
		reports := []string{worker.Log()}
		for _, id := range partitions {
			var status struct{ LastError string }
			if answer, err := c.stack.Temporal.QueryWorkflow(c.t.Context(), id, "", "status"); err == nil && answer.Get(&status) == nil {
				reports = append(reports, status.LastError)
			}
		}
		assert.Contains(t, strings.Join(reports, "\n"), text)
	})
}

// awaitSweeps waits for two scheduled sweeps, between which each worker checks the ledger many times, and then for
// one that finds it sound. It asks for that one, since an old worker skips those that it takes.
func (c *campus) awaitSweeps() {
	c.t.Helper()
	ctx := c.t.Context()
	schedule := c.stack.Temporal.ScheduleClient().GetHandle(ctx, "sweep")
	started := func() int {
		described, err := schedule.Describe(ctx)
		require.NoError(c.t, err)
		return described.Info.NumActions
	}
	before := started()
	await(c, true, func() bool { return started() >= before+2 })

	now := c.column("SELECT now()::text")[0]
	await(c, 1, func() int {
		require.NoError(c.t, schedule.Trigger(ctx, temporal.ScheduleTriggerOptions{}))
		return c.number("SELECT count(*) FROM reconciliations WHERE pass = 'sweep' AND finished_at > $1::text::timestamptz", now)
	})
}
