package campus_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/stack"
)

func TestKeycloak(t *testing.T) {
	home := os.Getenv("KEYCLOAK_HOME")
	if home == "" {
		t.Skip("`make test-keycloak` runs this")
	}
	const clerk = "clerk"
	ann, a := strings.Repeat("ann", 30), newAuthority(t)
	k := startKeycloak(t, a, home, clerk, ann)
	s := stack.New(t, stack.Options{Env: append([]string{
		"SSL_CERT_FILE=" + a.caFile, "REGISTRAR_FIRST_ADMIN=" + clerk, "REGISTRAR_OIDC_ISSUER=" + k.issuer,
		"REGISTRAR_OIDC_USER_CLAIM=campus_id", "REGISTRAR_COOKIE_SECRET=cookie-secret-for-tests",
	}, unlimited...)})
	s.Serve("worker")
	// serve puts a gateway behind nginx. Its audience is its client's id, which is the hard case.
	serve := func(client, secret string, padding int, directives string, env ...string) string {
		port := reservePort(t)
		origin := "https://" + port.Addr()
		k.addClient(client, secret, origin, padding)
		gateway := s.Serve("gateway,enrollment,course", append(env, "REGISTRAR_PUBLIC_URL="+origin,
			"REGISTRAR_OIDC_AUDIENCE="+client, "REGISTRAR_OIDC_CLIENT_ID="+client, "REGISTRAR_OIDC_CLIENT_SECRET="+secret)...)
		startNginx(t, a, port, gateway.URL, directives)
		return origin
	}
	site := serve("confidential", realmPassword, 950, "")
	public := serve("public", "", 3500, "client_max_body_size 64m; proxy_read_timeout 25m;")
	brief := serve("brief", realmPassword, 0, "", "REGISTRAR_SESSION_LIFETIME=1s")

	want := func(t *testing.T, status int, p page) page {
		t.Helper()
		require.Equal(t, status, p.status, p.body)
		return p
	}
	signIn := func(t *testing.T, origin, user string) browser {
		t.Helper()
		b := newBrowser(t, a.config)
		landed := b.submit(b.get(origin+"/auth/login?next=/my-courses"), url.Values{"username": {user}, "password": {realmPassword}})
		require.Equal(t, origin+"/my-courses", landed.url.String(), landed.body)
		return b
	}
	signOut := func(t *testing.T, b browser, origin string) *url.URL {
		t.Helper()
		var answer struct{ Redirect string }
		require.NoError(t, json.Unmarshal([]byte(want(t, http.StatusOK, b.open(http.MethodPost, origin+"/auth/logout", "")).body), &answer))
		address, err := url.Parse(answer.Redirect)
		require.NoError(t, err)
		return address
	}
	staff := signIn(t, site, clerk)
	want(t, http.StatusCreated, staff.open(http.MethodPost, site+"/api/v1/courses", `{"courseId":"ART-1","courseName":"Art","totalCapacity":5}`))
	want(t, http.StatusCreated, staff.open(http.MethodPost, site+"/api/v1/admin/users", `{"userId":"`+ann+`","username":"Ann","email":"ann@example.edu"}`))

	t.Run("a student with a large ID token enrolls and signs out", func(t *testing.T) {
		b, other := signIn(t, site, ann), newBrowser(t, a.config)
		want(t, http.StatusAccepted, b.open(http.MethodPost, site+enrollments, `{"courseId":"ART-1"}`, "Idempotency-Key", "k"))
		copied := b.cookies(site)
		want(t, http.StatusOK, other.open(http.MethodGet, site+"/api/v1/me", "", "Cookie", copied))

		address := signOut(t, b, site)
		idToken := address.Query().Get("id_token_hint")
		assert.Greater(t, len(idToken), 2500)
		assert.Contains(t, want(t, http.StatusUnauthorized, other.open(http.MethodGet, site+"/api/v1/me", "", "Authorization", "Bearer "+idToken)).body, "ID token")
		want(t, http.StatusUnauthorized, other.open(http.MethodGet, site+"/api/v1/me", "", "Cookie", copied))
		assert.Equal(t, site+"/", b.get(address.String()).url.String())
		assert.Contains(t, b.get(site+"/auth/login").body, `name="password"`)
	})

	t.Run("a public client, with an ID token too large to keep", func(t *testing.T) {
		b := signIn(t, public, ann)
		assert.Contains(t, want(t, http.StatusOK, b.get(public+"/api/v1/me")).body, ann)
		address := signOut(t, b, public)
		assert.False(t, address.Query().Has("id_token_hint"))
		assert.Contains(t, want(t, http.StatusOK, b.get(address.String())).body, "confirmLogout")
	})

	t.Run("a program's access token passes, and its ID token does not", func(t *testing.T) {
		b := newBrowser(t, a.config)
		access, id := k.tokens("campus", "public", ann)
		assert.Contains(t, want(t, http.StatusOK, b.open(http.MethodGet, public+"/api/v1/me", "", "Authorization", "Bearer "+access)).body, ann)
		want(t, http.StatusUnauthorized, b.open(http.MethodGet, site+"/api/v1/me", "", "Authorization", "Bearer "+access))
		assert.Contains(t, want(t, http.StatusUnauthorized, b.open(http.MethodGet, public+"/api/v1/me", "", "Authorization", "Bearer "+id)).body, "ID token")
	})

	// The sites are on one host and have one secret, so a session from the brief one is good at the others.
	t.Run("a session expires during an edit", func(t *testing.T) {
		const path, edit = "/api/v1/courses/ART-1", `{"courseName":"Drawing"}`
		b := signIn(t, site, clerk)
		version := want(t, http.StatusOK, b.get(site+path)).header.Get("ETag")
		require.NotEmpty(t, version)
		want(t, http.StatusOK, b.get(brief+"/auth/login"))
		stack.Eventually(t, func(c *assert.CollectT) { assert.Equal(c, http.StatusUnauthorized, b.get(site+"/api/v1/me").status) })

		assert.Contains(t, want(t, http.StatusUnauthorized, b.open(http.MethodPatch, site+path, edit, "If-Match", version)).body, "UNAUTHENTICATED")
		assert.NotContains(t, want(t, http.StatusOK, b.get(site+path)).body, "Drawing")
		back := b.get(site + "/auth/login?next=/admin/courses/ART-1")
		assert.Equal(t, site+"/admin/courses/ART-1", back.url.String(), "the provider's own session spares the password")
		assert.Contains(t, want(t, http.StatusOK, b.open(http.MethodPatch, site+path, edit, "If-Match", version)).body, "Drawing")
	})

	t.Run("a large import needs the manual's body limit", func(t *testing.T) {
		b, file := signIn(t, site, clerk), "courseId,courseName,totalCapacity\nART-2,Clay,5\n"+strings.Repeat(strings.Repeat(" ", 1023)+"\n", 1100)
		const path = "/api/v1/admin/import/courses?dryRun=true"
		want(t, http.StatusRequestEntityTooLarge, b.open(http.MethodPost, site+path, file, "Content-Type", "text/csv", "Expect", "100-continue"))
		want(t, http.StatusOK, b.open(http.MethodPost, public+path, file, "Content-Type", "text/csv"))
	})
}
