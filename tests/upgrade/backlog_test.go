package upgrade_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

// A stage is where changes wait at the upgrade. Each has students and courses of its own, named after it.
var stages = []string{"unconsumed", "unrelayed", "unpersisted"}

const unrelayedRows = "SELECT count(*) FROM journal WHERE NOT relayed"

func prepareBacklog(c *campus) {
	for _, s := range stages {
		c.addStudents(s+"-add", s+"-wait", s+"-drop", s+"-swap")
		c.addCourses(1, s+"-ADDED", s+"-DROPPED", s+"-FROM", s+"-TO")
		c.accept(add(s+"-drop", s+"-DROPPED"), add(s+"-swap", s+"-FROM"))
	}
	c.addStudents("removed")
	c.addCourses(1, "RELEASED")
	c.accept(add("removed", "RELEASED"))
	// A removed user can't retry.
	c.accepted = c.accepted[:len(c.accepted)-1]
	c.awaitIdle()
}

func (c *campus) changeIn(s string) {
	c.t.Helper()
	c.accept(add(s+"-add", s+"-ADDED"), addOrWait(s+"-wait", s+"-ADDED"), drop(s+"-drop", s+"-DROPPED"), swapOrWait(s+"-swap", s+"-FROM", s+"-TO"))
}

func leaveUnconsumed(c *campus) {
	c.changeIn("unconsumed")
	c.awaitIdle()
	await(c, 0, func() int { return c.number(unrelayedRows) })
	assert.Zero(c.t, c.number("SELECT count(*) FROM audit_log WHERE actor_id = 'unconsumed-add'"))
}

// holdRelay takes the lock by which relays take turns.
func holdRelay(c *campus) (free func()) {
	tx, err := c.stack.DB.Begin(c.t.Context())
	require.NoError(c.t, err)
	free = func() { _ = tx.Rollback(context.Background()) }
	c.t.Cleanup(free)
	_, err = tx.Exec(c.t.Context(), "SELECT pg_advisory_xact_lock(1380271945, 101)")
	require.NoError(c.t, err)
	return free
}

func leaveUnrelayed(c *campus) {
	before := c.number(unrelayedRows)
	c.changeIn("unrelayed")
	c.awaitLog()
	assert.Greater(c.t, c.number(unrelayedRows), before)
}

func leaveUnpersisted(c *campus) {
	c.changeIn("unpersisted")
	assert.Zero(c.t, c.number("SELECT count(*) FROM enrollments WHERE user_id = 'unpersisted-add'"))
}

// backlogEvents works out from the release's records what the audit trail must come to hold. A record has the id of
// its first event, and that of a swap's drop is one higher.
func (c *campus) backlogEvents() (events []string) {
	c.t.Helper()
	actions := map[string]string{"CONFIRMED": "ENROLL", "WAITLISTED": "JOIN_WAITLIST", "CANCELLED": "DROP"}
	for _, record := range c.log() {
		var r struct{ EventID, UserID, CourseID, Status, Replaces string }
		require.NoError(c.t, json.Unmarshal(record.Value, &r))
		if stage, _, _ := strings.Cut(r.UserID, "-"); !slices.Contains(stages, stage) {
			continue
		}
		events = append(events, fmt.Sprintf("%s %s %s:%s", r.EventID, actions[r.Status], r.CourseID, r.UserID))
		if r.Replaces != "" {
			tail, err := strconv.ParseUint(r.EventID[24:], 16, 64)
			require.NoError(c.t, err)
			events = append(events, fmt.Sprintf("%s%012x DROP %s:%s", r.EventID[:24], tail+1, r.Replaces, r.UserID))
		}
	}
	// The log may repeat a record.
	slices.Sort(events)
	events = slices.Compact(events)
	require.Len(c.t, events, 7*len(stages))
	return events
}

func (c *campus) log() (records []*kgo.Record) {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), stack.Timeout)
	defer cancel()
	topic := c.stack.Topic("enrollment_reserved")
	ends, err := kadm.NewClient(c.stack.Kafka).ListEndOffsets(ctx, topic)
	require.NoError(c.t, err)
	require.NoError(c.t, ends.Error())
	total := 0
	ends.Each(func(end kadm.ListedOffset) { total += int(end.Offset) })
	for reader := c.stack.KafkaClient(kgo.ConsumeTopics(topic)); len(records) < total; {
		fetches := reader.PollFetches(ctx)
		require.NoError(c.t, fetches.Err())
		records = append(records, fetches.Records()...)
	}
	return records
}

func checkBacklog(c *campus, events []string) {
	await(c, events, func() []string {
		return c.column(`SELECT concat_ws(' ', event_id, action, entity_id) FROM audit_log
			WHERE split_part(actor_id, '-', 1) = ANY($1) AND NOT superseded ORDER BY event_id`, stages)
	})
	for _, s := range stages {
		c.awaitPlaces(s+"-add", places{s + "-ADDED": "CONFIRMED"})
		c.awaitPlaces(s+"-wait", places{s + "-ADDED": "WAITLISTED 1"})
		c.awaitPlaces(s+"-drop", places{s + "-DROPPED": "CANCELLED"})
		c.awaitPlaces(s+"-swap", places{s + "-FROM": "CANCELLED", s + "-TO": "CONFIRMED"})
	}
}
