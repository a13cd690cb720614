package upgrade_test

import (
	"crypto/rand"
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

// request is a student's add, swap or drop. Its body is a map, so that it gains no field that a release would refuse.
type request struct {
	student, key, method, path string
	body                       any
}

func enrollment(student string, body map[string]any) request {
	return request{student, rand.Text(), http.MethodPost, "/enrollments", body}
}

func add(student, course string) request {
	return enrollment(student, map[string]any{"courseId": course})
}

func addOrWait(student, course string) request {
	return enrollment(student, map[string]any{"courseId": course, "waitlist": true})
}

func swapOrWait(student, from, to string) request {
	return enrollment(student, map[string]any{"courseId": to, "replaces": from, "waitlist": true})
}

func drop(student, course string) request {
	return request{student, rand.Text(), http.MethodDelete, "/enrollments/" + course, nil}
}

func (c *campus) send(r request) stack.Response {
	c.t.Helper()
	return c.call(c.api.As(r.student).Key(r.key), r.method, r.path, r.body)
}

// decide returns ACCEPTED or the code of the refusal, also if it took a retry to learn it.
func (c *campus) decide(r request) string {
	c.t.Helper()
	response := c.send(r)
	if response.Status == http.StatusAccepted {
		return "ACCEPTED"
	}
	var problem client.Problem
	if response.Into(&problem); problem.Original != nil {
		return problem.Original.Code
	}
	return problem.Code
}

func (c *campus) accept(requests ...request) {
	c.t.Helper()
	for _, r := range requests {
		require.Equal(c.t, "ACCEPTED", c.decide(r), "%+v", r)
		c.accepted = append(c.accepted, r)
	}
}

func (c *campus) refuse(code string, requests ...request) {
	c.t.Helper()
	for _, r := range requests {
		assert.Equal(c.t, code, c.decide(r), "%+v", r)
	}
}

// checkKeys sends each accepted request again, and then another with its key.
func checkKeys(c *campus) {
	require.NotEmpty(c.t, c.accepted)
	for _, r := range c.accepted {
		var problem client.Problem
		c.send(r).Into(&problem)
		require.Equal(c.t, "DUPLICATE_REQUEST", problem.Code, "%+v", r)
		assert.EqualValues(c.t, http.StatusAccepted, problem.Original.Status, "%+v", r)

		other := add(r.student, "ANOTHER")
		other.key = r.key
		assert.Equal(c.t, "KEY_REUSED", c.send(other).Want(http.StatusConflict).Code(), "%+v", r)
	}
}
