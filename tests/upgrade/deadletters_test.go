package upgrade_test

import (
	"fmt"
	"net/http"

	"github.com/stretchr/testify/assert"

	"registrar/api/client"
)

const (
	startRejecting = "ALTER TABLE enrollments ADD CONSTRAINT rejected CHECK (user_id !~ '^(replay|purg)') NOT VALID"
	stopRejecting  = "ALTER TABLE enrollments DROP CONSTRAINT rejected"
)

// deadLetters are the open ones, by student.
type deadLetters map[string]client.DeadLetter

func (c *campus) deadLetters() deadLetters {
	c.t.Helper()
	var page client.DeadLetterPage
	c.admin(http.MethodGet, "/admin/dlq", nil).Want(http.StatusOK).Into(&page)
	letters := deadLetters{}
	for _, letter := range page.Content {
		payload, _ := letter.OriginalPayload.(map[string]any)
		letters[fmt.Sprint(payload["userId"])] = letter
	}
	return letters
}

// parkDeadLetters parks an add and a swap to replay later, the same to purge later, and an add for each workflow
// that the upgrade will interrupt.
func parkDeadLetters(c *campus) deadLetters {
	c.addStudents("replay-add", "replay-swap", "purge-add", "purge-swap", "replaying", "purging")
	c.addCourses(1, "REPLAY", "REPLAY-FROM", "REPLAY-TO", "PURGE", "PURGE-FROM", "PURGE-TO", "REPLAYING", "PURGING")
	c.accept(add("replay-swap", "REPLAY-FROM"), add("purge-swap", "PURGE-FROM"))
	c.awaitIdle()
	c.exec(startRejecting)
	c.accept(
		add("replay-add", "REPLAY"), swapOrWait("replay-swap", "REPLAY-FROM", "REPLAY-TO"),
		add("purge-add", "PURGE"), swapOrWait("purge-swap", "PURGE-FROM", "PURGE-TO"),
		add("replaying", "REPLAYING"), add("purging", "PURGING"),
	)
	// A purge takes back this 202.
	c.accepted = c.accepted[:len(c.accepted)-1]
	await(c, 6, func() int { return len(c.deadLetters()) })
	return c.deadLetters()
}

func (c *campus) replay(letter client.DeadLetter) (workflowID string) {
	c.t.Helper()
	return c.startWorkflow(http.MethodPost, "/admin/dlq/replay", map[string]any{"ids": []int64{letter.ID}})
}

func (c *campus) purge(letter client.DeadLetter) (workflowID string) {
	c.t.Helper()
	return c.startWorkflow(http.MethodDelete, fmt.Sprint("/admin/dlq?ids=", letter.ID), nil)
}

func checkParked(c *campus, parked deadLetters) {
	delete(parked, "replaying")
	delete(parked, "purging")
	assert.Equal(c.t, parked, c.deadLetters())
	for _, course := range []string{"REPLAY", "REPLAY-FROM", "REPLAY-TO", "PURGE", "PURGE-FROM", "PURGE-TO"} {
		c.refuse("COURSE_FULL", add("newcomer", course))
	}
	c.awaitPlaces("replay-add", places{"REPLAY": "PROCESSING"})
}

// checkKeysWhileParked has Postgres reject again, since a retry sends a parked change through the log once more.
func checkKeysWhileParked(c *campus) {
	c.exec(startRejecting)
	checkKeys(c)
	c.awaitLog()
	c.exec(stopRejecting)
	assert.Len(c.t, c.deadLetters(), 4)
}

func closeDeadLetters(c *campus, parked deadLetters) {
	c.awaitCompleted(c.replay(parked["replay-add"]), c.replay(parked["replay-swap"]), c.purge(parked["purge-add"]), c.purge(parked["purge-swap"]))
	assert.Empty(c.t, c.deadLetters())
	c.awaitIdle()
	c.awaitPlaces("replay-add", places{"REPLAY": "CONFIRMED"})
	c.awaitPlaces("replay-swap", places{"REPLAY-FROM": "CANCELLED", "REPLAY-TO": "CONFIRMED"})
	c.awaitPlaces("purge-add", places{})
	c.awaitPlaces("purge-swap", places{"PURGE-FROM": "CONFIRMED"})
	c.refuse("COURSE_FULL", add("newcomer", "REPLAY"), add("newcomer", "REPLAY-TO"), add("newcomer", "PURGE-FROM"))
	c.accept(add("newcomer", "REPLAY-FROM"), add("newcomer", "PURGE"), add("newcomer", "PURGE-TO"), add("newcomer", "PURGING"))
}
