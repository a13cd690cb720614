package campus_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"registrar/tests/oidctest"
	"registrar/tests/stack"
)

// What makes a token or a cookie good is tested in internal/identity. This is the whole way, through the binary.
func TestSignIn(t *testing.T) {
	t.Parallel()
	provider, s := oidctest.Start(t), stack.New(t, stack.Options{})
	api := s.Serve("gateway,enrollment,course,worker", provider.Env()...)
	bearing := func(token string) stack.Client { return api.With("Authorization", "Bearer "+token) }
	adminToken := provider.Token(admin)
	asAdmin, asStudent := bearing(adminToken), bearing(provider.Token(student(0)))

	assert.Equal(t, "oidc", api.Get("/auth/config").Want(http.StatusOK).JSON()["mode"])
	api.Get("/api/v1/courses").Want(http.StatusOK)
	assert.Equal(t, "Bearer", api.As(admin).Get("/api/v1/me").Want(http.StatusUnauthorized).Header.Get("WWW-Authenticate"))
	assert.Contains(t, string(api.Get("/auth/login").Want(http.StatusNotFound).Body), "REGISTRAR_OIDC_CLIENT_ID")

	addStudents(t, asAdmin, 2)
	addCourse(t, asAdmin, "OPEN-1", 5)
	api.As(student(0)).Key("k").Post(enrollments, course("OPEN-1")).Want(http.StatusUnauthorized)
	bearing(oidctest.NewKey().Sign(provider.Claims(student(0), nil))).Key("k").Post(enrollments, course("OPEN-1")).Want(http.StatusUnauthorized)
	accepted := asStudent.As(student(1)).Key("k").Post(enrollments, course("OPEN-1")).Want(http.StatusAccepted)
	assert.Contains(t, accepted.Header.Get("Location"), student(0))

	checkCalendar(t, api, asStudent)

	// The token says who, and the users say what they may do.
	bearing(provider.Key().Sign(provider.Claims(student(1), map[string]any{"role": "ADMIN"}))).Get("/api/v1/admin/users").Want(http.StatusForbidden)
	bearing(provider.Token("STRANGER")).Get("/api/v1/me").Want(http.StatusUnauthorized)
	removed := bearing(provider.Token(student(1)))
	removed.Get("/api/v1/me").Want(http.StatusOK)
	asAdmin.Delete("/api/v1/admin/users/" + student(1)).Want(http.StatusNoContent)
	removed.Get("/api/v1/me").Want(http.StatusUnauthorized)

	api.With("Authorization", "Bearer "+strings.Repeat("a", 64<<10)).Get("/api/v1/me").Want(http.StatusRequestHeaderFieldsTooLarge)
	assert.NotContains(t, api.Log(), adminToken)
}
