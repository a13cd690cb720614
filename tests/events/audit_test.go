package events

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"registrar/tests/stack"
)

type envelope struct {
	EventID, EventType, Producer string
	OccurredAt                   time.Time
	Payload                      entry
}

func (c *campus) published(t *testing.T, topic, key string, n int) []envelope {
	t.Helper()
	return each(c.records(t, topic, key, n), func(r *kgo.Record) (e envelope) {
		require.NoError(t, json.Unmarshal(r.Value, &e))
		return e
	})
}

func (c *campus) everyChange(t *testing.T) {
	t.Helper()
	c.addStudents("ana", "ben")
	c.addCourse("ART", 1)
	c.addCourse("BIO", 5)
	c.enroll("ana", "ART")
	c.enroll("ben", "ART")
	c.drop("ben", "ART")
	c.drain(t) // A swap travels in its new course's partition, and could overtake the add.
	c.api.As("ana").Key("swap").Post(v1+"/enrollments", object{"courseId": "BIO", "replaces": "ART"}).Want(http.StatusAccepted)
	c.drain(t)
	c.staffEnroll("ben", "ART")
	c.editCourse("ART", object{"totalCapacity": 2})
	c.admin.Do(http.MethodPut, v1+"/admin/terms/FALL", object{}).Want(http.StatusOK)
	c.admin.Do(http.MethodPut, v1+"/admin/terms/FALL/students/ben", object{"hold": "Fees"}).Want(http.StatusOK)
	c.admin.Post(v1+"/admin/import/users", "userId,username,email\ncy,Cy,cy@example.edu\n").Want(http.StatusOK)
	c.admin.Delete(v1 + "/admin/users/ana").Want(http.StatusNoContent)
	stack.Eventually(t, func(ct *assert.CollectT) { assert.Equal(ct, 1, c.count(ct, "audit_log WHERE action = 'RELEASE'")) })
	c.drain(t)
	assert.Equal(t, 1, c.count(t, "audit_log WHERE action = 'RELEASE' AND actor_id = '"+adminID+"'"))
	for query, want := range map[string][]string{
		"userId=ben":              {"CREATE_USER", "JOIN_WAITLIST", "LEAVE_WAITLIST", "STAFF_ENROLL", "SET_STANDING"},
		"courseId=BIO":            {"CREATE_COURSE", "ENROLL", "RELEASE"},
		"userId=ana&courseId=ART": {"ENROLL", "DROP"},
		"userId=ART":              nil,
	} {
		found := c.audit(query)
		assert.ElementsMatch(t, want, each(found.Content, func(e entry) string { return e.Action }), query)
		assert.Equal(t, len(want), found.TotalElements, query)
	}

	for _, want := range []struct {
		topic, entityID string
		actions         []string
	}{
		{enrollments, "ART:ana", []string{"ENROLL", "DROP"}},
		{enrollments, "BIO:ana", []string{"ENROLL", "RELEASE"}},
		{enrollments, "ART:ben", []string{"JOIN_WAITLIST", "LEAVE_WAITLIST", "STAFF_ENROLL"}},
		{"registrar.courses", "ART", []string{"CREATE_COURSE", "UPDATE_COURSE"}},
		{"registrar.courses", "FALL", []string{"SET_TERM"}},
		{"registrar.users", "ana", []string{"CREATE_USER", "REMOVE_USER"}},
		{"registrar.users", "ben", []string{"CREATE_USER", "SET_STANDING"}},
		{"registrar.users", "cy", []string{"CREATE_USER"}},
		{"registrar.users", "users", []string{"IMPORT"}},
	} {
		events := c.published(t, want.topic, want.entityID, len(want.actions))
		require.Equal(t, want.actions, each(events, func(e envelope) string { return e.Payload.Action }), want.entityID)
		entries := c.audit("entityId=" + want.entityID).Content
		require.Len(t, entries, len(events), want.entityID)
		for i, e := range events {
			assert.NotEmpty(t, e.EventType)
			e.Payload.EventID, e.Payload.Producer, e.Payload.OccurredAt = e.EventID, "registrar", e.OccurredAt.Truncate(time.Microsecond)
			assert.Equal(t, e.Payload, entries[len(entries)-1-i])
		}
	}

	byStaff := c.audit("action=STAFF_ENROLL").Content[0]
	assert.Equal(t, []any{adminID, "ADMIN", "Needed to graduate"}, []any{*byStaff.ActorID, *byStaff.ActorRole, byStaff.Reason})
	assert.Equal(t, object{"courseId": "ART", "userId": "ben", "status": "CANCELLED"}, byStaff.BeforeState)
	assert.Equal(t, object{"courseId": "ART", "userId": "ben", "status": "CONFIRMED"}, byStaff.AfterState)
	joined := c.audit("action=JOIN_WAITLIST").Content[0]
	assert.Equal(t, "Name of ben", *joined.ActorName)
	assert.Nil(t, joined.BeforeState)
	edited := c.audit("action=UPDATE_COURSE").Content[0]
	assert.Equal(t, []any{1.0, 2.0}, []any{edited.BeforeState["totalCapacity"], edited.AfterState["totalCapacity"]})
}

func (c *campus) panicClicks(t *testing.T) {
	t.Helper()
	c.addStudents("dee")
	c.addCourse("CHEM", 5)
	var clicks sync.WaitGroup
	for i := range 10 {
		clicks.Go(func() {
			_, err := c.api.As("dee").Key(fmt.Sprint(max(i, 4))).Try(t.Context(), http.MethodPost, v1+"/enrollments", object{"courseId": "CHEM"})
			assert.NoError(t, err)
		})
	}
	clicks.Wait()
	c.drain(t)
	assert.Equal(t, []string{"ENROLL"}, c.actions("CHEM:dee"))
}

func (c *campus) rolledBack(t *testing.T) {
	t.Helper()
	before := c.audit("").TotalElements
	// A dry run writes its rows and their events, and then rolls back.
	dry := c.admin.Post(v1+"/admin/import/users?dryRun=true", "userId,username,email\nghost,Ghost,ghost@example.edu\n").Want(http.StatusOK)
	require.EqualValues(t, 1, dry.JSON()["created"])
	c.exec(t, `CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''at the commit''; END';
		CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON courses INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.course_id = 'DOOMED') EXECUTE FUNCTION fail()`)
	c.admin.Post(v1+"/courses", object{"courseId": "DOOMED", "courseName": "Doomed", "totalCapacity": 1}).Want(http.StatusInternalServerError)
	c.drain(t)
	assert.Equal(t, before, c.audit("").TotalElements)
}

func (c *campus) foreignShapes(t *testing.T) {
	t.Helper()
	const (
		facts   = `"actorId":"officer-7","actorRole":"WARDEN","actorName":"A Warden","action":"ISSUE_PERMIT","entityType":"Permit","entityId":"%s","beforeState":null,"colour":[1]`
		flat    = `{%s` + facts + `,"afterState":"{\"zone\":\"B\"}"}`
		wrapped = `{%s"eventType":"permit.issued","occurredAt":"2020-02-03T04:05:06Z","producer":"parking","payload":{` + facts + `,"afterState":{"zone":"B"}}}`
	)
	// Each is sent twice. Without an id, nothing says that the second is not a second permit.
	cases := []struct {
		shape, id, entityID string
		entries             int
	}{
		{flat, `"eventId":"0b0e7d5e-5f0c-4c57-9d3e-000000000001",`, "flat-id", 1},
		{flat, ``, "flat", 2},
		{wrapped, `"eventId":"0b0e7d5e-5f0c-4c57-9d3e-000000000002",`, "wrapped-id", 1},
		{wrapped, ``, "wrapped", 2},
	}
	for _, tc := range cases {
		message := fmt.Sprintf(tc.shape, tc.id, tc.entityID)
		c.produce(t, auditEvents, tc.entityID, message, message)
	}
	c.drain(t)
	for _, tc := range cases {
		found := c.audit("entityId=" + tc.entityID).Content
		require.Len(t, found, tc.entries, tc.entityID)
		want := entry{
			EventID: found[0].EventID, Action: "ISSUE_PERMIT", EntityType: "Permit", EntityID: tc.entityID, AfterState: object{"zone": "B"},
			ActorID: new("officer-7"), ActorRole: new("WARDEN"), ActorName: new("A Warden"),
			Producer: "parking", OccurredAt: time.Date(2020, 2, 3, 4, 5, 6, 0, time.UTC),
		}
		if tc.shape == flat {
			want.Producer, want.OccurredAt = "", c.records(t, auditEvents, tc.entityID, 2)[tc.entries-1].Timestamp.UTC()
		}
		assert.Equal(t, want, found[0])
		if tc.id != "" {
			assert.Contains(t, tc.id, found[0].EventID)
		}
	}
}

func (c *campus) furtherTopic(t *testing.T) {
	t.Helper()
	_, err := kadm.NewClient(c.Kafka).CreateTopic(t.Context(), 2, -1, nil, c.Topic("library.loans"))
	require.NoError(t, err)
	c.produce(t, "library.loans", "loan-1", `{"eventType":"loan.opened","payload":{"book":"Emma"}}`, "overdue!")
	assert.Equal(t, "overdue!", string(c.records(t, "library.loans-dlt", "loan-1", 1)[0].Value))
	c.drain(t)
	found := c.audit("entityId=loan-1&action=loan.opened").Content
	require.Len(t, found, 1)
	assert.Equal(t, object{"book": "Emma"}, found[0].AfterState)
}

func (c *campus) searchAndExport(t *testing.T) {
	t.Helper()
	// One every 20 s from 10:00:00 to 10:03:40, in turn by two clerks.
	start := time.Date(2019, 1, 1, 10, 0, 0, 0, time.UTC)
	for i := range 12 {
		c.produce(t, auditEvents, "", fmt.Sprintf(`{"occurredAt":%q,"action":"FILE","entityType":"Form","entityId":"form-%d","actorId":"clerk-%d","actorName":"=1+1"}`,
			start.Add(time.Duration(i)*20*time.Second).Format(time.RFC3339), i, i%2))
	}
	c.drain(t)
	for query, want := range map[string][]int{
		"entityType=Form":                                               {11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0},
		"action=FILE&actorId=clerk-1":                                   {11, 9, 7, 5, 3, 1},
		"from=2019-01-01T10:00:20Z&to=2019-01-01T10:03:20Z":             {9, 8, 7, 6, 5, 4, 3, 2, 1},
		"action=FILE&from=2019-01-01T10:01:00Z&to=2019-01-01T10:02:00Z": {5, 4, 3},
		"from=2019-01-01T10:01:10Z&to=2019-01-01T10:01:30Z":             {4},
		"action=FILE&entityType=Course":                                 nil,
	} {
		ids := each(want, func(i int) string { return fmt.Sprint("form-", i) })
		found := c.audit(query)
		assert.Equal(t, ids, each(found.Content, func(e entry) string { return e.EntityID }), query)
		assert.Equal(t, len(want), found.TotalElements, query)

		file := c.admin.Get(v1 + "/admin/export/audit?" + query).Want(http.StatusOK)
		rows, err := csv.NewReader(bytes.NewReader(file.Body)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, ids, each(rows[1:], func(row []string) string { return row[4] }), query)
		assert.NotContains(t, string(file.Body), ",=1+1")
	}
	assert.Equal(t, []string{"form-1", "form-0"}, each(c.audit("entityType=Form&size=5&page=2").Content, func(e entry) string { return e.EntityID }))
	assert.Equal(t, c.count(t, "audit_log"), c.audit("").TotalElements)
	c.admin.Get(v1 + "/admin/audit?from=yesterday").Want(http.StatusBadRequest)
	c.api.As("dee").Get(v1 + "/admin/audit").Want(http.StatusForbidden)
	c.api.As("dee").Get(v1 + "/admin/export/audit").Want(http.StatusForbidden)
}

// largeImport is more than a consumer's batch, and than a page of the export.
func (c *campus) largeImport(t *testing.T) {
	t.Helper()
	const users = 5500
	file := []byte("userId,username,email\n")
	for i := range users {
		file = fmt.Appendf(file, "bulk-%d,Bulk,bulk-%[1]d@example.edu\n", i)
	}
	before := c.audit("action=CREATE_USER").TotalElements
	c.admin.Post(v1+"/admin/import/users", file).Want(http.StatusOK)
	c.drain(t)
	assert.Equal(t, before+users, c.audit("action=CREATE_USER").TotalElements)
	exported := c.admin.Get(v1 + "/admin/export/audit?entityType=User").Want(http.StatusOK).Body
	assert.Equal(t, users, bytes.Count(exported, []byte(",User,bulk-")))
}

func (c *campus) groupReset(t *testing.T) {
	t.Helper()
	c.drain(t)
	export := func() string { return string(c.admin.Get(v1 + "/admin/export/audit").Want(http.StatusOK).Body) }
	trail, entries := export(), c.count(t, "audit_log")
	notifications, deadLetters := c.count(t, "notifications"), c.count(t, "dead_letters")
	for _, edit := range []string{"UPDATE audit_log SET reason = 'x'", "DELETE FROM audit_log", "TRUNCATE audit_log"} {
		_, err := c.DB.Exec(t.Context(), edit)
		require.ErrorContains(t, err, "append-only")
	}
	c.exec(t, `ALTER TABLE audit_log DISABLE TRIGGER append_only;
		DELETE FROM audit_log WHERE entity_type <> 'User'; DELETE FROM audit_minutes WHERE entity_type <> 'User';
		ALTER TABLE audit_log ENABLE TRIGGER append_only`)
	c.resetGroup(t, "registrar-audit")
	c.resetGroup(t, "registrar-notifications")
	c.drain(t)
	assert.Equal(t, trail, export())
	assert.Equal(t, entries, c.audit("").TotalElements)
	assert.Equal(t, notifications, c.count(t, "notifications"))
	assert.Equal(t, deadLetters, c.count(t, "dead_letters"))
}
