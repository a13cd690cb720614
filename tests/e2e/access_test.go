package e2e_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/api/client"
	"registrar/tests/stack"
)

const allowedOrigin = "https://portal.example.edu"

// audiences says who may call what, apart from all that the product says of itself. The first match
// counts, and an operation that matches nothing is for admins alone.
var audiences = []struct {
	operation *regexp.Regexp
	callers   []string
}{
	{regexp.MustCompile(`^GET /api/v1/(courses|courses/search|courses/\{courseId\}(/offering)?|catalog|terms/\{termId\}/offerings)$`), []string{"nobody", "unknown", "removed", "owner", "other", "admin"}},
	{regexp.MustCompile(`^GET /api/v1/me$`), []string{"owner", "other", "admin"}},
	{regexp.MustCompile(`^\w+ /api/v1/enrollments(/|$)`), []string{"owner", "other"}},
	{regexp.MustCompile(`^\w+ /api/v1/users/\{userId\}/`), []string{"owner", "admin"}},
	{regexp.MustCompile(``), []string{"admin"}},
}

func audienceOf(operation string) []string {
	for _, audience := range audiences {
		if audience.operation.MatchString(operation) {
			return audience.callers
		}
	}
	return nil
}

func (c campus) operations() (operations []string) {
	c.t.Helper()
	response, err := c.Do(c.request("", http.MethodGet, "/openapi.json", ""))
	require.NoError(c.t, err)
	defer response.Body.Close()
	var document struct{ Paths map[string]map[string]any }
	require.NoError(c.t, json.NewDecoder(response.Body).Decode(&document))
	for path, methods := range document.Paths {
		for method := range methods {
			operations = append(operations, strings.ToUpper(method)+" "+path)
		}
	}
	return operations
}

// statusOf reads no body, since a stream has no end. It claims the admin role, which must count for nothing.
func (c campus) statusOf(user, method, path, body string) int {
	c.t.Helper()
	response, err := c.Do(c.request(user, method, path, body, "Idempotency-Key", c.tag, "X-User-Role", "ADMIN"))
	require.NoError(c.t, err)
	require.NoError(c.t, response.Body.Close())
	return response.StatusCode
}

var accessCases = sharedCases{
	"a request that is meant for someone else does nothing": func(c campus) {
		s, course := c.students(2), c.course("ART", 1)
		add := func(expected string) answer {
			return c.raw(s[0], http.MethodPost, "/enrollments", `{"courseId":"`+course+`"}`, "Idempotency-Key", "k", "X-Expected-User", expected)
		}
		add(s[1]).refused(401, "UNAUTHENTICATED", "signed in")
		add(strings.ReplaceAll(s[0], "-", "%2D")).decision().accepted()
	},

	"every operation checks who is asking": func(c campus) {
		operations := c.operations()
		require.Subset(c.t, operations, []string{"POST /api/v1/enrollments", "DELETE /api/v1/admin/users/{userId}"})
		// Each operation has its own owner, since the admin's call may remove them.
		owners, other, removed := c.students(len(operations)), c.student(), c.id("FORMER-ADMIN")
		c.imported("users", "", "userId,username,email,role,isActive\n"+removed+",Former,"+removed+"@example.edu,ADMIN,false\n")
		for i, operation := range operations {
			c.step(operation, func(c campus) {
				method, path, _ := strings.Cut(operation, " ")
				path = regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.ReplaceAll(path, "{userId}", owners[i]), c.id("X"))
				// An admin's body is empty, so that it changes nothing. An enrollment's must get as far as the ledger.
				body := ""
				if path == "/api/v1/enrollments" {
					body = `{"courseId":"` + c.id("X") + `"}`
				} else if operation == "PATCH /api/v1/enrollments/{courseId}" {
					body = `{"credits":1}`
				}
				for _, caller := range []struct {
					name, id string
					refusal  int
				}{
					{"nobody", "", 401},
					{"unknown", c.id("GHOST"), 401},
					{"removed", removed, 401},
					{"owner", owners[i], 403},
					{"other", other, 403},
					{"admin", firstAdmin, 403},
				} {
					status := c.statusOf(caller.id, method, path, body)
					if slices.Contains(audienceOf(operation), caller.name) {
						assert.Contains(c.t, []int{200, 202, 204, 400, 404}, status, caller.name)
					} else {
						assert.Equal(c.t, caller.refusal, status, caller.name)
					}
				}
			})
		}
	},

	"a change of role counts at once": func(c campus) {
		user := c.student()
		for role, status := range map[client.UserPatchRole]int{client.UserPatchRoleADMIN: 200, client.UserPatchRoleSTUDENT: 403} {
			c.answer(c.admin().UpdateUserWithResponse(c.t.Context(), user, client.UserPatch{Role: &role})).is(200)
			c.answer(c.as(user).ListTermsWithResponse(c.t.Context())).is(status)
		}
	},

	"only the configured origins may call from a page": func(c campus) {
		preflight := func(origin string) http.Header {
			return c.raw("", http.MethodOptions, "/enrollments", "", "Origin", origin,
				"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "content-type,idempotency-key,if-match,x-user-id").header
		}
		assert.Equal(c.t, allowedOrigin, preflight(allowedOrigin).Get("Access-Control-Allow-Origin"))
		assert.Contains(c.t, preflight(allowedOrigin).Get("Access-Control-Allow-Headers"), "Idempotency-Key")
		assert.Empty(c.t, preflight(allowedOrigin+".example.com").Get("Access-Control-Allow-Origin"))

		refusal := c.raw("", http.MethodGet, "/me", "", "Origin", allowedOrigin).is(401).header
		assert.Equal(c.t, allowedOrigin, refusal.Get("Access-Control-Allow-Origin"), "a page can read a refusal too")
		assert.Contains(c.t, refusal.Get("Access-Control-Expose-Headers"), "Retry-After")
		assert.Contains(c.t, strings.ToLower(refusal.Get("Access-Control-Expose-Headers")), "etag")
	},
}

// No store is named, so a process that got past the check would stop before it listens, with another message.
func TestHeaderIdentityIsRefusedOnAPublicAddress(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"0.0.0.0:0", ":0", "[::]:0"} {
		assert.Contains(t, stack.Run(t, nil, "serve", "--listen", address).Want(1).Output, "REGISTRAR_OIDC_ISSUER")
	}
	loopback := stack.Run(t, nil, "serve", "--listen", "127.0.0.1:0").Want(1).Output
	assert.Regexp(t, `REGISTRAR_\w+: not set`, loopback)
}
