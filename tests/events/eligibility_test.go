package events

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (c *campus) holdsAndPermits(t *testing.T) {
	t.Helper()
	const holds = v1 + "/admin/users/uma/holds"
	c.addStudents("uma", "vic")
	c.addCourse("LATIN", 1)
	c.admin.Do(http.MethodPut, v1+"/admin/terms/WINTER", object{"name": "Winter term"}).Want(http.StatusOK)
	place := func(hold object) string {
		return c.admin.Post(holds, hold).Want(http.StatusCreated).JSON()["id"].(string)
	}
	grant := func(permit object) string {
		permit["userId"], permit["reason"] = "uma", "Asked in person"
		return c.admin.Post(v1+"/admin/permits", permit).Want(http.StatusCreated).JSON()["id"].(string)
	}

	fees := place(object{"source": "bursar", "reason": "Unpaid fees"})
	place(object{"source": "bursar", "reason": "Unpaid fees"})
	place(object{"source": "health", "reason": "No vaccination record", "termId": "WINTER", "blocksDrops": true})
	c.admin.Delete(holds + "/" + fees + "?reason=Paid+by+a+relative").Want(http.StatusNoContent)
	permit := grant(object{"courseId": "LATIN", "waives": []string{"CAPACITY", "PREREQUISITE"}})
	grant(object{"code": "GREEK 101", "waives": []string{"CONSENT"}, "expiresAt": "2099-01-02T03:04:00Z"})
	grant(object{"code": "GREEK 102", "waives": []string{"CONSENT"}, "expiresAt": "2001-01-01T00:00:00Z"})
	c.admin.Delete(v1 + "/admin/permits/" + permit).Want(http.StatusNoContent)
	c.drain(t)

	inbox := c.inbox("uma", "").Content
	assert.ElementsMatch(t, []string{
		"HOLD_PLACED /my-courses You have a hold from bursar, and can't add courses. Reason: Unpaid fees",
		"HOLD_PLACED /my-courses You have a hold from health, and can't add or drop courses in Winter term. Reason: No vaccination record",
		"HOLD_LIFTED /my-courses Your hold from bursar has been lifted. It said: Unpaid fees",
		"PERMIT_GRANTED /my-courses You have a permit to take Name of LATIN (LATIN) without its prerequisites and even if it is full. " +
			"It does not enroll you. Reason: Asked in person",
		"PERMIT_GRANTED /my-courses You have a permit to take GREEK 101 with the instructor's consent. It does not enroll you. " +
			"It expires on Fri 2 Jan 2099 at 03:04 UTC. Reason: Asked in person",
	}, each(inbox, func(n notification) string { return n.Type + " " + n.Payload.Link + " " + n.Message }))
	assert.NotContains(t, string(c.api.As("uma").Get(v1+"/users/uma/notifications").Body), "relative", "why it was lifted is for the audit trail")
	assert.Equal(t, 1, c.inbox("uma", "termId=WINTER").TotalElements)
	assert.Empty(t, c.told("vic"))

	assert.Equal(t,
		[]string{"user.created", "hold.placed", "hold.placed", "hold.lifted", "permit.granted", "permit.granted", "permit.granted", "permit.revoked"},
		each(c.published(t, "registrar.users", "uma", 8), func(e envelope) string { return e.EventType }))
}

func (c *campus) streamOfAnother(t *testing.T) {
	t.Helper()
	c.addStudents("wes")
	c.addUser("desk", "STAFF")
	c.addUser("deputy", "ADMIN")
	edit := func(userID string, patch object) {
		c.admin.Do(http.MethodPatch, v1+"/admin/users/"+userID, patch).Want(http.StatusOK)
	}
	edit("desk", object{"grants": []string{"VIEWER"}})
	tell := func(reason string) {
		c.admin.Post(v1+"/admin/users/wes/holds", object{"source": "library", "reason": reason}).Want(http.StatusCreated)
	}
	own, viewer, admin := follow(t, c.api, "wes", ""), followAs(t, c.api, "desk", "wes", ""), followAs(t, c.api, "deputy", "wes", "")
	tell("First book")
	for _, next := range []func() map[string]string{own, viewer, admin} {
		next()
		require.Contains(t, next()["data"], "First book")
	}

	edit("desk", object{"grants": []string{"ADVISER"}})
	edit("deputy", object{"isActive": false})
	tell("Second book")
	assert.Contains(t, own()["data"], "Second book")
	assert.Nil(t, viewer())
	assert.Nil(t, admin())
}
