package events

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/tests/stack"
)

func (c *campus) studentsAreTold(t *testing.T) {
	t.Helper()
	c.addStudents("eve", "fay", "gus", "hal")
	c.addCourse("DANCE", 1)
	c.editCourse("DANCE", object{"termId": "FALL"})
	for _, student := range []string{"eve", "fay", "gus", "hal"} {
		c.enroll(student, "DANCE")
	}
	c.drop("hal", "DANCE")
	c.admin.Do(http.MethodPut, v1+"/admin/terms/FALL/students/fay", object{"hold": "Unpaid fine"}).Want(http.StatusOK)
	c.admin.Delete(v1 + "/admin/enrollments/DANCE/eve?reason=Wrong+section").Want(http.StatusAccepted)
	stack.Eventually(t, func(ct *assert.CollectT) {
		assert.Equal(ct, 2, c.count(ct, "notifications WHERE type LIKE 'WAITLIST%'"))
	})
	c.editCourse("DANCE", object{"isActive": false})
	c.editCourse("DANCE", object{"isActive": true})
	c.drain(t)

	assert.Equal(t, []string{"DROPPED_BY_STAFF"}, c.told("eve"))
	assert.Equal(t, []string{"COURSE_RESTORED", "COURSE_REMOVED", "WAITLIST_PASSED_OVER"}, c.told("fay"))
	assert.Equal(t, []string{"COURSE_RESTORED", "COURSE_REMOVED", "WAITLIST_PROMOTED"}, c.told("gus"))
	assert.Empty(t, c.told("hal"))
	dropped := c.inbox("eve", "").Content[0]
	assert.Equal(t, "Staff dropped you from Name of DANCE (DANCE). Reason: Wrong section", dropped.Message)
	assert.Equal(t, "/my-courses", dropped.Payload.Link)
	assert.Equal(t, "/courses/DANCE", c.inbox("gus", "").Content[0].Payload.Link)
	assert.Contains(t, c.inbox("fay", "").Content[2].Message, "Unpaid fine")
	assert.Nil(t, c.audit("action=PROMOTE").Content[0].ActorID)

	// A student who has become an admin is not told of removing a course that they are in.
	c.admin.Do(http.MethodPatch, v1+"/admin/users/gus", object{"role": "ADMIN"}).Want(http.StatusOK)
	c.api.As("gus").Do(http.MethodPatch, v1+"/courses/DANCE", object{"isActive": false}).Want(http.StatusOK)
	c.drain(t)
	assert.Len(t, c.told("fay"), 4)
	assert.Len(t, c.told("gus"), 3)
}

func (c *campus) sameEventTwice(t *testing.T) {
	t.Helper()
	c.addStudents("ida")
	c.staffEnroll("ida", "BIO")
	c.produce(t, enrollments, "BIO:ida", string(c.records(t, enrollments, "BIO:ida", 1)[0].Value))
	c.drain(t)
	assert.Equal(t, []string{"STAFF_ENROLL"}, c.actions("BIO:ida"))
	assert.Equal(t, []string{"ENROLLED_BY_STAFF"}, c.told("ida"))
}

func (c *campus) superseded(t *testing.T) {
	t.Helper()
	c.addStudents("jo")
	c.enroll("jo", "BIO")
	c.drain(t)
	// A drop with the epoch's first stamp, which reaches the log after the newer add.
	late := enrollment.Change{
		Version: enrollment.Format, UserID: "jo", Moves: []enrollment.Move{{CourseID: "BIO", Status: enrollment.Cancelled}},
		Stamp: enrollment.Stamp{Seq: 1}, Time: time.Now().Add(-time.Hour), Cause: enrollment.ByStaff, Actor: enrollment.Actor{ID: adminID, Role: enrollment.Admin},
	}
	require.NoError(t, c.DB.QueryRow(t.Context(), "SELECT epoch FROM enrollments WHERE user_id = 'jo'").Scan(&late.Stamp.Epoch))
	c.produce(t, "enrollment_reserved", "BIO", string(event.RecordOf(&late).Bytes))
	c.drain(t)
	assert.Equal(t, []bool{false, true}, each(c.audit("entityId=BIO:jo").Content, func(e entry) bool { return e.Superseded }))
	assert.Empty(t, c.told("jo"))
}

func (c *campus) deadLettersAreTold(t *testing.T) {
	t.Helper()
	c.addStudents("kim")
	c.addUser("lee", "ADMIN")
	defer c.reject(t, "INSERT", "enrollments", "NEW.user_id = 'kim'")()
	for i, course := range []string{"BIO", "CHEM"} {
		c.enroll("kim", course)
		stack.Eventually(t, func(ct *assert.CollectT) { assert.Equal(ct, i+1, c.count(ct, "dead_letters WHERE user_id = 'kim'")) })
	}
	c.finish(t, c.admin.Delete(v1+"/admin/dlq?all=true"))
	c.drain(t)

	assert.Equal(t, []string{"PARK_DEAD_LETTERS", "PARK_DEAD_LETTERS"}, c.actions("enrollment_reserved"))
	assert.Equal(t, []string{"DEAD_LETTERS"}, c.told("lee"))
	assert.Equal(t, []string{"DEAD_LETTERS"}, c.told(adminID))
	assert.Equal(t, "/admin/dead-letters", c.inbox("lee", "").Content[0].Payload.Link)
	assert.Equal(t, []string{"REQUEST_PURGED", "REQUEST_PURGED"}, c.told("kim"))
	assert.Empty(t, c.actions("BIO:kim"))
	assert.Equal(t, 2, c.audit("action=PURGE_DEAD_LETTER&userId=kim").TotalElements)
	assert.Equal(t, 1, c.audit("action=PURGE_DEAD_LETTER&courseId=CHEM").TotalElements)
	purge := c.audit("action=PURGE_DEAD_LETTER").Content[0]
	assert.Equal(t, adminID, *c.published(t, auditEvents, purge.EntityID, 1)[0].Payload.ActorID)

	// A burst goes on for as long as its gaps are under a minute. Another system's is not ours.
	for _, seconds := range []int{600, 650, 700, 800, 900} {
		parked := event.NewParked("later", "", "P0001", 1)
		if parked.OccurredAt = parked.OccurredAt.Add(time.Duration(seconds) * time.Second); seconds == 900 {
			parked.Producer = "parking"
		}
		c.produce(t, auditEvents, "later", string(event.Encode(parked)))
	}
	c.drain(t)
	assert.Len(t, c.told("lee"), 3)
}

func (c *campus) markingAsRead(t *testing.T) {
	t.Helper()
	const path = v1 + "/users/fay/notifications"
	fay, inbox := c.api.As("fay"), c.inbox("fay", "")
	require.Equal(t, 4, inbox.UnreadCount)
	others := c.inbox("eve", "").Content[0].ID

	one := fmt.Sprintf("%s/%d/read", path, inbox.Content[0].ID)
	for range 2 {
		assert.EqualValues(t, 3, fay.Post(one, nil).Want(http.StatusOK).JSON()["unreadCount"])
	}
	fay.Post(path+"/read", object{"ids": []int64{inbox.Content[1].ID, others}}).Want(http.StatusOK)
	assert.Equal(t, page[notification]{inbox.Content[2:], 2, 2}, c.inbox("fay", "unread=true"))
	assert.Equal(t, []bool{true, true, false, false}, each(c.inbox("fay", "").Content, func(n notification) bool { return n.Read }))
	assert.EqualValues(t, 0, fay.Post(path+"/read", object{"all": true}).Want(http.StatusOK).JSON()["unreadCount"])

	fay.Post(path+"/read", object{}).Want(http.StatusBadRequest)
	fay.Post(fmt.Sprintf("%s/%d/read", path, others), nil).Want(http.StatusNotFound)
	fay.With("Last-Event-ID", "soon").Get(path + "/stream").Want(http.StatusBadRequest)
	assert.Equal(t, 1, c.inbox("eve", "").UnreadCount)
	c.api.As("eve").Get(path).Want(http.StatusForbidden)
	c.api.As("eve").Get(path + "/stream").Want(http.StatusForbidden)
	c.api.As("eve").Post(one, nil).Want(http.StatusForbidden)
}

func follow(t *testing.T, p *stack.Process, userID, lastEventID string) (next func() map[string]string) {
	t.Helper()
	return followAs(t, p, userID, userID, lastEventID)
}

// followAs opens a stream. Each call of next returns the fields of its next block, or nil at its end.
func followAs(t *testing.T, p *stack.Process, callerID, userID, lastEventID string) (next func() map[string]string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), stack.Timeout)
	t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.URL+v1+"/users/"+userID+"/notifications/stream", nil)
	require.NoError(t, err)
	request.Header = http.Header{"X-User-Id": {callerID}, "Last-Event-Id": {lastEventID}}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	require.Equal(t, "text/event-stream", response.Header.Get("Content-Type"))
	lines := bufio.NewScanner(response.Body)
	return func() map[string]string {
		fields := map[string]string{}
		for lines.Scan() {
			if name, value, _ := strings.Cut(lines.Text(), ": "); name != "" {
				fields[name] = value
			} else if lines.Text() == "" && len(fields) > 0 {
				return fields
			}
		}
		require.NoError(t, lines.Err(), "the stream was cut, not ended")
		return nil
	}
}

func (c *campus) streams(t *testing.T) {
	t.Helper()
	other := c.Launch("gateway,course")
	received := func(block map[string]string) (n notification) {
		require.Equal(t, "notification", block["event"])
		require.NoError(t, json.Unmarshal([]byte(block["data"]), &n))
		require.Equal(t, fmt.Sprint(n.ID), block["id"])
		return n
	}
	// Ida has a notification already, which a new stream does not repeat.
	here, there := follow(t, c.api, "ida", ""), follow(t, other, "ida", "")
	opened := there()["id"]
	require.Equal(t, opened, here()["id"])
	c.staffEnroll("jo", "CHEM")
	c.staffEnroll("ida", "CHEM")
	first := received(there())
	assert.Equal(t, c.inbox("ida", "").Content[0], first)
	assert.Equal(t, first, received(here()))

	other.Term()
	require.Nil(t, there())
	c.editCourse("CHEM", object{"isActive": false})
	c.editCourse("CHEM", object{"isActive": true})
	missed := []notification{received(here()), received(here())}
	for after, want := range map[string][]notification{fmt.Sprint(first.ID): missed, opened: {first, missed[0], missed[1]}} {
		resumed := follow(t, c.api, "ida", after)
		require.Equal(t, after, resumed()["id"])
		for _, n := range want {
			assert.Equal(t, n, received(resumed()))
		}
	}

	// More than a stream is handed at once, and than it reads at once.
	c.exec(t, `INSERT INTO notifications (event_id, user_id, type, message, payload, created_at)
		SELECT 'many-' || n, 'ida', 'COURSE_RESTORED', n, '{}', now() FROM generate_series(1, 450) n`)
	for n := range 450 {
		require.Equal(t, fmt.Sprint(n+1), received(here()).Message)
	}
}
