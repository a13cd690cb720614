package upgrade_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

// The release's roles stop one by one, so that work is left waiting between each two of them.
func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		t.Run(release.commit, func(t *testing.T) {
			t.Parallel()
			c := newCampus(t, stack.Released(t, release.commit))
			worker, consumers := c.stack.Launch("worker"), c.stack.Launch("audit,notifications")
			c.api = c.stack.Serve(apiRoles)
			c.addStudents("newcomer")
			c.step("store rows", storeRows)
			c.step("store rules", storeRules)
			c.step("prepare for the backlog", prepareBacklog)
			flows := c.awaitEndlessWorkflows()

			consumers.Term()
			c.step("leave events unconsumed", leaveUnconsumed)
			letters := parkDeadLetters(c)
			unfinished := []string{startPurge(c, letters["purging"])}

			freeRelay := holdRelay(c)
			c.step("leave journal rows unrelayed", leaveUnrelayed)

			worker.Term()
			c.step("leave records unpersisted", leaveUnpersisted)
			unfinished = append(unfinished, c.replay(letters["replaying"]), startRelease(c))
			c.api.Term()
			freeRelay()
			c.exec(stopRejecting)
			c.exec(freePurge)
			rows, events := c.column(settledRows), c.backlogEvents()
			require.NotEmpty(t, rows)

			c.migrate()
			c.stack.Launch("worker,audit,notifications")
			c.api = c.stack.Serve(apiRoles)

			assert.Equal(t, rows, c.column(settledRows))
			c.step("the workflows go on", func(c *campus) { checkWorkflows(c, flows, unfinished) })
			c.step("the backlog takes effect", func(c *campus) { checkBacklog(c, events) })
			c.step("the dead letters keep their seats", func(c *campus) { checkParked(c, letters) })
			c.step("the keys are known", checkKeysWhileParked)
			c.verify()
			c.step("the rows hold, and the waitlist is served in order", checkRows)
			c.step("the rules hold", checkRules)
			c.step("the dead letters can be replayed and purged", func(c *campus) { closeDeadLetters(c, letters) })
			c.awaitIdle()
			c.verify()
		})
	}
}
