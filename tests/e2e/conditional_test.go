package e2e_test

import (
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
)

func (c campus) etag(path string) string {
	c.t.Helper()
	tag := c.raw(firstAdmin, http.MethodGet, path, "").is(http.StatusOK).header.Get("ETag")
	require.NotEmpty(c.t, tag)
	return tag
}

func (c campus) ifMatch(tag, method, path, body string) answer {
	c.t.Helper()
	return c.raw(firstAdmin, method, path, body, "If-Match", tag)
}

// editsNeedTheTag edits one row with bodies made from format and a number.
func (c campus) editsNeedTheTag(method, path, format string) {
	c.t.Helper()
	edit := func(tag string, n int) answer { return c.ifMatch(tag, method, path, fmt.Sprintf(format, n)) }
	first := c.etag(path)
	second := edit(first, 11).is(http.StatusOK).header.Get("ETag")
	require.NotEqual(c.t, first, second)

	edit(first, 12).refused(412, "EDITED_MEANWHILE")
	edit(first, 11).is(http.StatusOK) // A retry changes nothing, so its stale tag passes.
	require.Equal(c.t, second, c.etag(path))

	edit(first+", W/"+second, 13).is(http.StatusOK)
	edit("*", 14).is(http.StatusOK)

	tag := c.etag(path)
	got := c.atOnce(make([]string, 6), func(i int, _ string) answer { return edit(tag, 20+i) })
	assert.Equal(c.t, map[string]int{"": 1, "EDITED_MEANWHILE": 5}, countsOf(got))
}

func (c campus) removalNeedsTheTag(path, edit string) {
	c.t.Helper()
	stale := c.etag(path)
	c.raw(firstAdmin, http.MethodPatch, path, edit).is(http.StatusOK)
	c.ifMatch(stale, http.MethodDelete, path, "").refused(412, "EDITED_MEANWHILE")
	assert.Contains(c.t, c.raw(firstAdmin, http.MethodGet, path, "").body, `"isActive":true`)
	c.ifMatch(c.etag(path), http.MethodDelete, path, "").is(http.StatusNoContent)
}

func (c campus) dropIf(user, path, status string) answer {
	c.t.Helper()
	return c.raw(user, http.MethodDelete, path+"?ifStatus="+status, `{"reason":"Asked to"}`, "Idempotency-Key", rand.Text()).decision()
}

var conditionalCases = sharedCases{
	"a course is edited and removed only with its current tag": func(c campus) {
		path := "/courses/" + c.course("ART", 1)
		c.editsNeedTheTag(http.MethodPatch, path, `{"totalCapacity":%d}`)
		c.removalNeedsTheTag(path, `{"courseName":"Renamed"}`)
	},

	"a user is edited and removed only with their current tag": func(c campus) {
		path := "/admin/users/" + c.student()
		c.editsNeedTheTag(http.MethodPatch, path, `{"username":"Student %d"}`)
		c.removalNeedsTheTag(path, `{"username":"Renamed"}`)
	},

	"a term and a standing are replaced only with their current tags": func(c campus) {
		path := "/admin/terms/" + c.term("FALL", client.TermRules{})
		c.editsNeedTheTag(http.MethodPut, path, `{"maxCredits":%d}`)
		c.editsNeedTheTag(http.MethodPut, path+"/students/"+c.student(), `{"maxCredits":%d}`)
	},

	"the tag 0 creates and never replaces": func(c campus) {
		path := "/admin/terms/" + c.id("FALL")
		c.ifMatch("*", http.MethodPut, path, `{}`).refused(412, "EDITED_MEANWHILE")
		c.ifMatch(`"0"`, http.MethodPut, path, `{"maxCredits":18}`).is(http.StatusOK)
		c.ifMatch(`"0"`, http.MethodPut, path, `{}`).refused(412, "EDITED_MEANWHILE")
	},

	"enrolling leaves a course's tag alone, and a stale edit takes no seat away": func(c campus) {
		s, course := c.students(2), c.course("ART", 2)
		path := "/courses/" + course
		tag := c.etag(path)
		c.fill(course, s[0])
		c.awaitSeats(course, s[0])
		c.ifMatch(tag, http.MethodPatch, path, `{"courseName":"Renamed"}`).is(http.StatusOK)
		c.ifMatch(tag, http.MethodPatch, path, `{"totalCapacity":1}`).refused(412, "EDITED_MEANWHILE")
		c.enroll(s[1], course).accepted()
	},

	"a drop that expects a waitlist keeps the seat that a promotion gave": func(c campus) {
		s, course := c.students(3), c.course("ART", 1)
		own, staff := "/enrollments/"+course, "/admin/enrollments/"+course+"/"+s[1]
		c.fill(course, s...)
		c.dropIf(s[1], own, "CONFIRMED").refused(409, "STATUS_CHANGED")
		c.dropIf(s[0], own, "CONFIRMED").accepted()
		c.awaitSeats(course, s[1])

		c.dropIf(s[1], own, "WAITLISTED").refused(409, "STATUS_CHANGED", "CONFIRMED")
		c.dropIf(firstAdmin, staff, "WAITLISTED").refused(409, "STATUS_CHANGED")
		c.dropIf(s[0], own, "CONFIRMED").refused(409, "STATUS_CHANGED")
		c.dropIf(s[2], own, "PROCESSING").refused(400, "INVALID_REQUEST")
		c.dropIf(s[2], own, "WAITLISTED").accepted()
		c.awaitWaitlist(course)
		c.awaitSeats(course, s[1])

		c.dropIf(firstAdmin, staff, "CONFIRMED").accepted()
		c.awaitSeats(course)
	},

	"a key stands for the status that its drop expects": func(c campus) {
		student, course := c.student(), c.course("ART", 1)
		c.fill(course, student)
		drop := func(status string) answer {
			return c.raw(student, http.MethodDelete, "/enrollments/"+course+"?ifStatus="+status, "", "Idempotency-Key", "one")
		}
		drop("WAITLISTED").decision().refused(409, "STATUS_CHANGED")
		assert.Equal(c.t, "STATUS_CHANGED", drop("WAITLISTED").refused(409, "DUPLICATE_REQUEST").Original.Code)
		drop("CONFIRMED").refused(409, "KEY_REUSED")
		c.awaitSeats(course, student)
	},
}
