package events

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/internal/event"
	"registrar/tests/stack"
	"registrar/workflows"
)

// finish waits for the replay or purge that an answer started, and returns its counts by outcome.
func (c *campus) finish(t *testing.T, started stack.Response) (counts map[string]int) {
	t.Helper()
	id := started.Want(http.StatusAccepted).JSON()["workflowId"].(string)
	require.NoError(t, c.Temporal.GetWorkflow(t.Context(), id, "").Get(t.Context(), &counts))
	return counts
}

func (c *campus) replayAll(t *testing.T) map[string]int {
	t.Helper()
	return c.finish(t, c.admin.Post(v1+"/admin/dlq/replay", object{"all": true}))
}

func (c *campus) deadLetters() []event.DeadLetter {
	var p page[event.DeadLetter]
	c.admin.Get(v1 + "/admin/dlq").Want(http.StatusOK).Into(&p)
	return p.Content
}

func headers(r *kgo.Record) map[string]string {
	all := map[string]string{}
	for _, h := range r.Headers {
		all[h.Key] = string(h.Value)
	}
	return all
}

func (c *campus) stoppedGroup(t *testing.T) {
	t.Helper()
	c.addStudents("ana", "ben")
	c.addCourse("ART", 5)
	c.staffEnroll("ana", "ART")
	// Two users, the course and the enrollment.
	c.await(t, func(ct *assert.CollectT, s system) { assert.Equal(ct, eventLag{Notifications: 4}, *s.EventLag) })
	assert.Equal(t, []string{"STAFF_ENROLL"}, c.actions("ART:ana"))
	assert.Empty(t, c.told("ana"))
}

func (c *campus) lateGroup(t *testing.T) {
	t.Helper()
	c.drain(t)
	assert.Equal(t, []string{"ENROLLED_BY_STAFF"}, c.told("ana"))
}

func (c *campus) retryThenReplay(t *testing.T) {
	t.Helper()
	mendAudit := c.reject(t, "INSERT", "audit_log", "NEW.action = 'BAD'")
	mendNotifications := c.reject(t, "INSERT", "notifications", "NEW.user_id = 'ben'")
	const bad = `{"action":"BAD", "entityId":"permit"}`
	began := time.Now()
	c.produce(t, auditEvents, "permit", `{"action":"BEFORE"}`, bad, `{"action":"AFTER"}`)
	c.staffEnroll("ben", "ART")

	parked := c.records(t, auditEvents+"-dlt", "permit", 1)[0]
	assert.Equal(t, bad, string(parked.Value))
	assert.Greater(t, parked.Timestamp.Sub(began), 1600*time.Millisecond, "the three delays")
	assert.Subset(t, headers(parked), map[string]string{
		"consumerGroup": c.Topic("registrar-audit"), "errorCode": "P0001", "retryCount": "3", "sourceTopic": c.Topic(auditEvents),
	})
	assert.Contains(t, headers(parked)["errorMessage"], "rejected by the test")
	assert.Equal(t, c.Topic("registrar-notifications"), headers(c.records(t, enrollments+"-dlt", "ART:ben", 1)[0])["consumerGroup"])
	c.drain(t)
	assert.ElementsMatch(t, []string{"AFTER", "BEFORE"}, c.actions("permit"), "the partition moved on")
	assert.Equal(t, []string{"STAFF_ENROLL"}, c.actions("ART:ben"), "the other group did not fail")
	assert.ElementsMatch(t, []string{"registrar-audit", "registrar-notifications"},
		each(c.deadLetters(), func(d event.DeadLetter) string { return d.Metadata.ConsumerGroup }))

	mendNotifications()
	assert.Equal(t, map[string]int{"REPLAYED": 1, "FAILED": 1}, c.replayAll(t))
	assert.Equal(t, []string{"ENROLLED_BY_STAFF"}, c.told("ben"))
	assert.Equal(t, 4, c.deadLetters()[0].Metadata.RetryCount)
	mendAudit()
	assert.Equal(t, map[string]int{"REPLAYED": 1}, c.replayAll(t))
	assert.Empty(t, c.deadLetters())

	// The replay gave it the id and the time that reading it again does.
	c.drain(t)
	c.resetGroup(t, "registrar-audit")
	c.drain(t)
	replayed := c.audit("action=BAD").Content
	require.Len(t, replayed, 1)
	assert.Equal(t, c.records(t, auditEvents, "permit", 3)[1].Timestamp.UTC(), replayed[0].OccurredAt)
	assert.Equal(t, 3, c.audit("action=REPLAY_DEAD_LETTER").TotalElements)
	assert.Equal(t, []string{"DEAD_LETTERS"}, c.told(adminID))
	assert.Zero(t, c.count(t, "event_retries"))
}

func (c *campus) retryHeals(t *testing.T) {
	t.Helper()
	deadLetters := c.count(t, "dead_letters")
	c.exec(t, "CREATE SEQUENCE tries")
	defer c.reject(t, "INSERT", "audit_log", "CASE WHEN NEW.action = 'FLAKY' THEN nextval('tries') <= 3 END")()
	c.produce(t, auditEvents, "flaky", `{"action":"FLAKY"}`)
	stack.Eventually(t, func(ct *assert.CollectT) {
		assert.Equal(ct, 1, c.count(ct, "audit_log WHERE action = 'FLAKY'"))
		assert.Zero(ct, c.count(ct, "event_retries"))
	})
	assert.Equal(t, deadLetters, c.count(t, "dead_letters"))
}

func (c *campus) undecodable(t *testing.T) {
	t.Helper()
	const garbage = "\xff\x00{not json"
	c.produce(t, "registrar.courses", "junk", garbage, `{"action":"NEXT"}`)
	var groups []string
	for _, parked := range c.records(t, "registrar.courses-dlt", "junk", 2) {
		assert.Equal(t, garbage, string(parked.Value))
		assert.Subset(t, headers(parked), map[string]string{"errorCode": "UNREADABLE", "retryCount": "0"})
		groups = append(groups, headers(parked)["consumerGroup"])
	}
	assert.ElementsMatch(t, []string{c.Topic("registrar-audit"), c.Topic("registrar-notifications")}, groups)
	c.drain(t)
	assert.Equal(t, []string{"NEXT"}, c.actions("junk"))
	assert.Equal(t, []byte(garbage), c.deadLetters()[0].OriginalBytes)
	assert.Equal(t, map[string]int{"PURGED": 2}, c.finish(t, c.admin.Delete(v1+"/admin/dlq?all=true")))
}

// awaitFailures waits until a workflow has failed for some rounds in a row.
func (c *campus) awaitFailures(t *testing.T, workflowID string, rounds int) {
	t.Helper()
	stack.Eventually(t, func(ct *assert.CollectT) {
		answer, err := c.Temporal.QueryWorkflow(t.Context(), workflowID, "", workflows.StatusQuery)
		require.NoError(ct, err)
		var status workflows.FlowStatus
		require.NoError(ct, answer.Get(&status))
		assert.GreaterOrEqual(ct, status.Failures, rounds)
	})
}

func (c *campus) postgresOutage(t *testing.T) {
	t.Helper()
	c.drain(t)
	deadLetters := c.count(t, "dead_letters")
	var again object
	require.NoError(t, json.Unmarshal(c.records(t, enrollments, "ART:ana", 1)[0].Value, &again))
	again["eventId"] = "during-the-outage"

	c.Servers.Postgres.Kill()
	c.produce(t, enrollments, "ART:ana", string(event.Encode(again)))
	// That takes longer than all the retry delays together.
	c.awaitFailures(t, "consume-registrar-audit", 3)
	c.awaitFailures(t, "consume-registrar-notifications", 3)
	require.NoError(t, c.Servers.Postgres.Restart(t.Context()))
	c.DB.Reset()
	c.drain(t)
	assert.Len(t, c.actions("ART:ana"), 2)
	assert.Len(t, c.told("ana"), 2)
	assert.Equal(t, deadLetters, c.count(t, "dead_letters"))
}

func (c *campus) repeatedSend(t *testing.T) {
	t.Helper()
	c.addStudents("cy")
	c.drain(t)
	mend := c.reject(t, "UPDATE", "journal", "true")
	c.staffEnroll("cy", "ART")
	sent := c.records(t, enrollments, "ART:cy", 2)
	mend()
	assert.Equal(t, string(sent[0].Value), string(sent[1].Value))
	c.drain(t)
	assert.Len(t, c.actions("ART:cy"), 1)
	assert.Len(t, c.told("cy"), 1)
}

func (c *campus) killAndTrim(t *testing.T) {
	t.Helper()
	// Holding the relay's turn keeps what commits from being published.
	turn, err := c.DB.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = turn.Rollback(t.Context()) }()
	_, err = turn.Exec(t.Context(), "SELECT pg_advisory_xact_lock(1380271945, 101)")
	require.NoError(t, err)
	c.drop("cy", "ART")
	c.editCourse("ART", object{"totalCapacity": 6})
	c.await(t, func(ct *assert.CollectT, s system) { assert.Equal(ct, 2, s.EventLag.Journal) })
	c.api.Kill()

	var young int64
	require.NoError(t, c.DB.QueryRow(t.Context(), "SELECT max(journal_id) FROM journal WHERE relayed").Scan(&young))
	c.exec(t, fmt.Sprintf("UPDATE journal SET created_at = now() - interval '1 hour' * CASE journal_id WHEN %d THEN 23 ELSE 25 END", young))
	require.NoError(t, turn.Rollback(t.Context()))
	c.api.Restart()
	c.drain(t)
	assert.Equal(t, []string{"DROP", "STAFF_ENROLL"}, c.actions("ART:cy"))
	assert.Equal(t, []string{"UPDATE_COURSE", "CREATE_COURSE"}, c.actions("ART"))
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Equal(ct, 1, c.count(ct, "journal")) })
	assert.Equal(t, 1, c.count(t, fmt.Sprint("journal WHERE journal_id = ", young)))
}
