package events

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/tests/stack"
)

// reader follows the feed in small pages.
type reader struct {
	c      *campus
	next   string
	events []json.RawMessage
}

// readerAtTheEnd has read all that has happened so far, and forgotten it.
func (c *campus) readerAtTheEnd(t *testing.T) *reader {
	t.Helper()
	c.drain(t)
	r := &reader{c: c}
	r.catchUp(1000)
	r.events = nil
	return r
}

func (r *reader) catchUp(limit int) {
	for {
		var page struct {
			Events []json.RawMessage
			Next   string
		}
		r.c.admin.Get(fmt.Sprintf("%s/admin/events?limit=%d&after=%s", v1, limit, r.next)).Want(http.StatusOK).Into(&page)
		if r.next, r.events = page.Next, append(r.events, page.Events...); len(page.Events) == 0 {
			return
		}
	}
}

// await returns the actions and entities read, once there are n.
func (r *reader) await(t *testing.T, n int) []string {
	t.Helper()
	stack.Eventually(t, func(ct *assert.CollectT) {
		r.catchUp(3)
		assert.GreaterOrEqual(ct, len(r.events), n)
	})
	return each(r.events, func(encoded json.RawMessage) string {
		var e event.Event
		require.NoError(t, json.Unmarshal(encoded, &e))
		return e.Payload.Action + " " + e.Payload.EntityID
	})
}

func (c *campus) feedInOrder(t *testing.T) {
	t.Helper()
	r := c.readerAtTheEnd(t)
	c.addStudents("feeder")
	c.addCourse("FEED", 1)
	c.staffEnroll("feeder", "FEED")
	c.drop("feeder", "FEED")
	c.produce(t, auditEvents, "foreign", `{"action":"LEND_BOOK"}`)
	c.drain(t)
	assert.Equal(t, []string{"CREATE_USER feeder", "CREATE_COURSE FEED", "STAFF_ENROLL FEED:feeder", "DROP FEED:feeder"}, r.await(t, 4))
	for i, record := range c.records(t, enrollments, "FEED:feeder", 2) {
		assert.JSONEq(t, string(record.Value), string(r.events[2+i]))
	}
	for query, mention := range map[string]string{"after=nonsense": "no cursor", "after=999999-0": "no cursor", "limit=1001": "limit", "since=1": "since"} {
		assert.Contains(t, c.admin.Get(v1 + "/admin/events?" + query).Want(http.StatusBadRequest).JSON()["error"], mention)
	}
}

func (c *campus) feedUnderLoad(t *testing.T) {
	t.Helper()
	const writers, eachWrites = 4, 10
	r := c.readerAtTheEnd(t)
	slow, err := c.DB.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = slow.Rollback(t.Context()) }()
	late := event.Encode([]event.Event{event.New(event.PoolSet, enrollment.Actor{}, "SLOW", nil, nil)})
	_, err = slow.Exec(t.Context(), "INSERT INTO journal (kind, body) VALUES ('EVENTS', $1)", late)
	require.NoError(t, err)

	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			for i := range eachWrites {
				c.addStudents(fmt.Sprintf("feed%d-%d", w, i))
			}
		})
	}
	r.await(t, writers*eachWrites)
	group.Wait()

	require.NoError(t, slow.Commit(t.Context()))
	c.drain(t)
	read := r.await(t, writers*eachWrites+1)
	require.Equal(t, []string{"SET_POOL SLOW"}, read[writers*eachWrites:], "it began first, and the reader had passed all the others")
	written := make([]int, writers)
	for _, line := range read[:writers*eachWrites] {
		var w, i int
		_, err := fmt.Sscanf(line, "CREATE_USER feed%d-%d", &w, &i)
		require.NoError(t, err)
		require.Equal(t, written[w], i, "writer %d's events come once each, in order", w)
		written[w]++
	}
}

func (c *campus) calendarsAreAudited(t *testing.T) {
	t.Helper()
	c.addStudents("subscriber")
	address := c.api.As("subscriber").Post(v1+"/users/subscriber/calendar", nil).Want(http.StatusOK).JSON()["url"].(string)
	c.api.Get(strings.TrimPrefix(address, c.api.URL)).Want(http.StatusOK)
	token := path.Base(path.Dir(address))
	assert.Zero(t, c.count(t, "calendars c WHERE c::text LIKE '%"+token+"%' OR digest = '"+token+"'"))
	for range 2 {
		c.admin.Delete(v1 + "/users/subscriber/calendar").Want(http.StatusNoContent)
	}
	c.drain(t)
	assert.Equal(t, []string{"REVOKE_CALENDAR", "ISSUE_CALENDAR", "CREATE_USER"}, each(c.audit("userId=subscriber").Content, func(e entry) string { return e.Action }))
	assert.NotContains(t, c.api.Log()+string(c.admin.Get(v1+"/admin/export/audit").Body), token)
}

func (c *campus) droppedAndWaiting(t *testing.T) {
	t.Helper()
	c.addStudents("lms-a", "lms-b", "lms-c")
	c.addCourse("LMS", 1)
	c.editCourse("LMS", object{"termId": "LMS-TERM"})
	c.enroll("lms-a", "LMS")
	c.enroll("lms-b", "LMS")
	c.drop("lms-a", "LMS")
	c.drain(t)
	c.enroll("lms-a", "LMS")
	c.enroll("lms-c", "LMS")
	stack.Eventually(t, func(ct *assert.CollectT) {
		assert.Equal(ct, 2, c.count(ct, "enrollments WHERE course_id = 'LMS' AND status = 'WAITLISTED'"))
	})
	c.drain(t)
	body := c.admin.Get(v1 + "/admin/export/canvas?termId=LMS-TERM").Want(http.StatusOK).Body
	files, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	require.NoError(t, err)
	rows, err := fs.ReadFile(files, "enrollments.csv")
	require.NoError(t, err)
	assert.Equal(t, []string{"LMS,LMS,lms-a,student,deleted", "LMS,LMS,lms-b,student,active"}, strings.Fields(string(rows))[1:])
}
