// Package events tests the relay, the audit trail and notifications, end to end.
package events

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

const (
	v1          = "/api/v1"
	adminID     = "ADMIN-001"
	enrollments = "registrar.enrollments"
	auditEvents = "audit.events"
)

type object = map[string]any

// campus is a stack that a test's steps share. Each step has students and courses of its own.
type campus struct {
	*stack.Stack
	api   *stack.Process
	admin stack.Client
}

func newCampus(t *testing.T, o stack.Options) *campus {
	t.Helper()
	// Polling must not run into the limits.
	o.Env = append(o.Env, "REGISTRAR_OTHER_RATE=10000", "REGISTRAR_OTHER_BURST=10000", "REGISTRAR_ENROLL_BURST=100")
	return &campus{Stack: stack.New(t, o)}
}

func (c *campus) serve(roles string) {
	c.api = c.Serve(roles)
	c.admin = c.api.As(adminID)
}

func (c *campus) addUser(id, role string) {
	c.admin.Post(v1+"/admin/users", object{"userId": id, "username": "Name of " + id, "email": id + "@example.edu", "role": role}).Want(http.StatusCreated)
}

func (c *campus) addStudents(ids ...string) {
	for _, id := range ids {
		c.addUser(id, "STUDENT")
	}
}

func (c *campus) addCourse(id string, capacity int) {
	c.admin.Post(v1+"/courses", object{"courseId": id, "courseName": "Name of " + id, "totalCapacity": capacity}).Want(http.StatusCreated)
}

func (c *campus) editCourse(id string, patch object) {
	c.admin.Do(http.MethodPatch, v1+"/courses/"+url.PathEscape(id), patch).Want(http.StatusOK)
}

// enroll takes a seat, or else joins the waitlist.
func (c *campus) enroll(userID, courseID string) {
	c.api.As(userID).Key(rand.Text()).Post(v1+"/enrollments", object{"courseId": courseID, "waitlist": true}).Want(http.StatusAccepted)
}

func (c *campus) drop(userID, courseID string) {
	c.api.As(userID).Delete(v1 + "/enrollments/" + courseID).Want(http.StatusAccepted)
}

func (c *campus) staffEnroll(userID, courseID string) {
	c.admin.Post(v1+"/admin/enrollments", object{"userId": userID, "courseId": courseID, "reason": "Needed to graduate"}).Want(http.StatusAccepted)
}

type system struct {
	Ledger   struct{ Pending int }
	Lag      *struct{ Total int }
	EventLag *eventLag
}

type eventLag struct{ Journal, Audit, Notifications int }

// await waits until the system's state passes check.
func (c *campus) await(t *testing.T, check func(*assert.CollectT, system)) {
	t.Helper()
	stack.Eventually(t, func(ct *assert.CollectT) {
		var state system
		response, err := c.admin.Try(t.Context(), http.MethodGet, v1+"/admin/system", nil)
		require.NoError(ct, err)
		require.NoError(ct, json.Unmarshal(response.Body, &state))
		require.NotNil(ct, state.Lag)
		require.NotNil(ct, state.EventLag)
		check(ct, state)
	})
}

// drain waits until every change so far is persisted, and then until both groups have had its events.
func (c *campus) drain(t *testing.T) {
	t.Helper()
	c.await(t, func(ct *assert.CollectT, s system) { assert.Zero(ct, s.Lag.Total+s.Ledger.Pending) })
	c.await(t, func(ct *assert.CollectT, s system) { assert.Zero(ct, *s.EventLag) })
}

type page[T any] struct {
	Content       []T
	TotalElements int
	UnreadCount   int
}

type entry struct {
	EventID, Action, EntityType, EntityID, Reason, Producer string
	TermID                                                  string
	ActorID, ActorRole, ActorName                           *string
	BeforeState, AfterState                                 object
	Superseded                                              bool
	OccurredAt                                              time.Time
}

func (c *campus) audit(query string) (p page[entry]) {
	c.admin.Get(v1 + "/admin/audit?" + query).Want(http.StatusOK).Into(&p)
	return p
}

// actions lists what happened to an entity, newest first.
func (c *campus) actions(entityID string) []string {
	return each(c.audit("entityId="+url.QueryEscape(entityID)).Content, func(e entry) string { return e.Action })
}

type notification struct {
	ID            int64
	Type, Message string
	Payload       struct {
		Link, CourseID string
		ClashesWith    []string
	}
	Read bool
}

func (c *campus) inbox(userID, query string) (p page[notification]) {
	c.api.As(userID).Get(v1 + "/users/" + userID + "/notifications?" + query).Want(http.StatusOK).Into(&p)
	return p
}

// told lists the types of a user's notifications, newest first.
func (c *campus) told(userID string) []string {
	return each(c.inbox(userID, "").Content, func(n notification) string { return n.Type })
}

func each[From, To any](items []From, to func(From) To) (mapped []To) {
	for _, item := range items {
		mapped = append(mapped, to(item))
	}
	return mapped
}

func (c *campus) produce(t *testing.T, topic, key string, values ...string) {
	t.Helper()
	for _, value := range values {
		record := &kgo.Record{Topic: c.Topic(topic), Key: []byte(key), Value: []byte(value)}
		require.NoError(t, c.Kafka.ProduceSync(t.Context(), record).FirstErr())
	}
}

// records reads a topic from its start, as a new group would, and returns the first n records with a key.
func (c *campus) records(t *testing.T, topic, key string, n int) (found []*kgo.Record) {
	t.Helper()
	client := c.KafkaClient(kgo.ConsumeTopics(c.Topic(topic)), kgo.ConsumeResetOffset(kgo.NewOffset().AtStart()))
	defer client.Close()
	ctx, cancel := context.WithTimeout(t.Context(), stack.Timeout)
	defer cancel()
	for len(found) < n {
		client.PollFetches(ctx).EachRecord(func(r *kgo.Record) {
			if string(r.Key) == key {
				found = append(found, r)
			}
		})
		require.NoError(t, ctx.Err(), "%s has %d of %d records with key %s", topic, len(found), n, key)
	}
	return found
}

// resetGroup moves a group back to the start of its topics, as kafka-consumer-groups.sh does.
func (c *campus) resetGroup(t *testing.T, group string) {
	t.Helper()
	admin := kadm.NewClient(c.Kafka)
	committed, err := admin.FetchOffsets(t.Context(), c.Topic(group))
	require.NoError(t, err)
	require.NotEmpty(t, committed)
	var start kadm.Offsets
	committed.Each(func(o kadm.OffsetResponse) { start.AddOffset(o.Topic, o.Partition, 0, -1) })
	require.NoError(t, admin.CommitAllOffsets(t.Context(), c.Topic(group), start))
}

func (c *campus) exec(t *testing.T, sql string) {
	t.Helper()
	_, err := c.DB.Exec(t.Context(), sql)
	require.NoError(t, err)
}

func (c *campus) count(t require.TestingT, from string) (n int) {
	require.NoError(t, c.DB.QueryRow(context.Background(), "SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// reject has Postgres raise an error for some rows until mend is called.
func (c *campus) reject(t *testing.T, operation, table, condition string) (mend func()) {
	t.Helper()
	c.exec(t, fmt.Sprintf(`
		CREATE OR REPLACE FUNCTION reject() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''rejected by the test''; END';
		CREATE TRIGGER reject BEFORE %s ON %s FOR EACH ROW WHEN (%s) EXECUTE FUNCTION reject()`, operation, table, condition))
	return func() { c.exec(t, "DROP TRIGGER reject ON "+table) }
}
