package campus_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/oidctest"
	"registrar/tests/stack"
)

func TestSignOutRevokesTheCookie(t *testing.T) {
	t.Parallel()
	provider, s := oidctest.Start(t), stack.New(t, stack.Options{PrivatePostgres: true, Env: unlimited})
	site := httptest.NewUnstartedServer(nil)
	env := provider.BrowserEnv("http://" + site.Listener.Addr().String())
	first := s.Serve("gateway,enrollment,course,worker", env...)
	second := s.Serve("gateway,enrollment,course", env...)
	target, err := url.Parse(first.URL)
	require.NoError(t, err)
	site.Config.Handler = httputil.NewSingleHostReverseProxy(target)
	site.Start()
	t.Cleanup(site.Close)
	asAdmin := first.With("Authorization", "Bearer "+provider.Token(admin))
	addStudents(t, asAdmin, 1)
	addCourse(t, asAdmin, "OPEN-1", 5)

	signIn := func() string {
		b := newBrowser(t, nil)
		b.submit(b.get(site.URL+"/auth/login"), url.Values{"user": {student(0)}})
		return b.cookies(site.URL)
	}
	// An add needs no Postgres. Once the student is in the course, it is refused with 409.
	adding := func(gateway *stack.Process, cookie string) int {
		return gateway.With("Cookie", cookie).Key("k").Post(enrollments, course("OPEN-1")).Status
	}
	await := func(gateway *stack.Process, cookie string, status int) {
		t.Helper()
		stack.Eventually(t, func(c *assert.CollectT) { assert.Equal(c, status, adding(gateway, cookie)) })
	}
	kept, ended := signIn(), []string{}
	signOut := func() {
		t.Helper()
		cookie := signIn()
		first.With("Cookie", cookie).Post("/auth/logout", nil).Want(http.StatusOK)
		first.With("Cookie", cookie).Get("/api/v1/me").Want(http.StatusUnauthorized)
		await(second, cookie, http.StatusUnauthorized)
		ended = append(ended, cookie)
	}
	restartKnowsAll := func() {
		t.Helper()
		second.Restart()
		await(second, kept, http.StatusConflict)
		for _, cookie := range ended {
			assert.Equal(t, http.StatusUnauthorized, adding(second, cookie))
		}
	}
	signOut()

	t.Log("Redis is lost, and gets back what it lacks")
	s.Servers.Redis.Kill()
	signOut()
	require.NoError(t, s.Servers.Redis.Restart(t.Context()))
	restartKnowsAll()

	t.Log("Postgres is down, and gets what it missed")
	s.Servers.Postgres.Kill()
	signOut()
	restartKnowsAll()
	require.NoError(t, s.Servers.Postgres.Restart(t.Context()))
	stack.Eventually(t, func(c *assert.CollectT) {
		var recorded int
		require.NoError(c, s.DB.QueryRow(t.Context(), "SELECT count(*) FROM sign_outs").Scan(&recorded))
		assert.Equal(c, len(ended), recorded)
	})

	t.Log("Only Postgres remembers")
	first.Kill()
	second.Kill()
	require.NoError(t, s.Redis.FlushAll(t.Context()).Err())
	s.Serve("worker")
	restartKnowsAll()
}

func TestUserIDAsLongAsASubject(t *testing.T) {
	t.Parallel()
	longAdmin, longStudent := strings.Repeat("A", 255), strings.Repeat("s", 255)
	provider := oidctest.Start(t)
	s := stack.New(t, stack.Options{Env: slices.Concat(unlimited, []string{"REGISTRAR_FIRST_ADMIN=" + longAdmin})})
	api := s.Serve("", provider.Env()...)
	asAdmin, asStudent := api.With("Authorization", "Bearer "+provider.Token(longAdmin)), api.With("Authorization", "Bearer "+provider.Token(longStudent))
	asAdmin.Post("/api/v1/admin/import/users", "userId,username,email\n"+longStudent+",Ann,ann@example.edu\n").Want(http.StatusOK)
	asAdmin.Do(http.MethodPut, "/api/v1/admin/terms/FALL", map[string]any{}).Want(http.StatusOK)
	asAdmin.Post("/api/v1/admin/terms/FALL/students/import", "userId,maxCredits\n"+longStudent+",12\n").Want(http.StatusOK)
	addCourse(t, asAdmin, "OPEN-1", 5)
	addCourse(t, asAdmin, "OPEN-2", 5)

	accepted := asStudent.Key("k").Post(enrollments, course("OPEN-1")).Want(http.StatusAccepted)
	asAdmin.Post("/api/v1/admin/enrollments", map[string]any{"userId": longStudent, "courseId": "OPEN-2", "reason": "Asked"}).Want(http.StatusAccepted)
	stack.Eventually(t, func(c *assert.CollectT) {
		assert.Contains(c, string(asStudent.Get(accepted.Header.Get("Location")).Body), "CONFIRMED")
		assert.Contains(c, string(asStudent.Get("/api/v1/users/"+longStudent+"/notifications").Body), "ENROLLED_BY_STAFF")
		assert.Contains(c, string(asAdmin.Get("/api/v1/admin/audit?entityId=OPEN-1:"+longStudent).Body), `"ENROLL"`)
	})
}
