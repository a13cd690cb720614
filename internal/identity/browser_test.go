package identity

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/tests/oidctest"
)

// site is two gateways that take turns behind one https address. Outside /auth it answers with who is asking.
type site struct {
	*httptest.Server
	t        *testing.T
	provider *oidctest.Provider
	config   Config
	gateways [2]*OIDC
}

func newSite(t *testing.T, changes ...func(*Config)) *site {
	t.Helper()
	p, s := oidctest.Start(t), &site{t: t}
	s.provider = p
	var turn atomic.Int64
	s.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o := s.gateways[turn.Add(1)%2]
		if strings.HasPrefix(r.URL.Path, "/auth/") {
			o.Handler().ServeHTTP(w, r)
		} else if userID, err := o.Authenticate(r); err != nil {
			w.WriteHeader(http.StatusForbidden)
		} else {
			_, _ = io.WriteString(w, userID)
		}
	}))
	t.Cleanup(s.Close)
	p.BrowserEnv(s.URL)
	public, err := url.Parse(s.URL)
	require.NoError(t, err)
	s.config = Config{Issuer: p.URL, Audience: oidctest.Audience, UserClaim: "sub", Browser: &BrowserConfig{
		ClientID: oidctest.ClientID, ClientSecret: oidctest.ClientSecret, Scopes: []string{"openid"},
		PublicURL: public, CookieSecret: "one-for-both-gateways", SessionLifetime: time.Hour,
	}}
	for _, change := range changes {
		change(&s.config)
	}
	for i := range s.gateways {
		s.gateways[i], err = Discover(t.Context(), s.config)
		require.NoError(t, err)
	}
	return s
}

// visitor is a browser. It stops short of the callback, so that a test can meddle.
type visitor struct {
	*site
	client *http.Client
}

type page struct {
	status  int
	url     *url.URL
	header  http.Header
	cookies []*http.Cookie
	body    string
}

func (s *site) visitor() visitor {
	jar, err := cookiejar.New(nil)
	require.NoError(s.t, err)
	return visitor{s, &http.Client{Jar: jar, Transport: s.Client().Transport, CheckRedirect: func(r *http.Request, _ []*http.Request) error {
		if r.URL.Scheme == "https" {
			return http.ErrUseLastResponse
		}
		return nil
	}}}
}

func (v visitor) open(method, address string, header ...string) page {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, address, nil)
	require.NoError(v.t, err)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := v.client.Do(request)
	require.NoError(v.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(v.t, err)
	return page{response.StatusCode, response.Request.URL, response.Header, response.Cookies(), string(body)}
}

// authorize signs in at the provider, and returns the callback that it sends the browser to.
func (v visitor) authorize(userID, next string) *url.URL {
	v.t.Helper()
	form := v.open(http.MethodGet, v.URL+"/auth/login?next="+url.QueryEscape(next))
	require.Equal(v.t, http.StatusOK, form.status, form.body)
	callback, err := url.Parse(v.open(http.MethodPost, form.url.String()+"&user="+userID).header.Get("Location"))
	require.NoError(v.t, err)
	require.Equal(v.t, callbackPath, callback.Path)
	return callback
}

func (v visitor) who() string { return v.open(http.MethodGet, v.URL+"/me").body }

func TestSignInAndOut(t *testing.T) {
	s := newSite(t)
	ann := s.visitor()
	assert.Empty(t, ann.open(http.MethodGet, s.URL+"/me", UserHeader, "ann").body)

	callback := ann.authorize("ann", "/courses?q=a%20b#top").String()
	done := ann.open(http.MethodGet, callback)
	assert.Equal(t, s.URL+"/courses?q=a%20b#top", done.header.Get("Location"), done.body)
	assert.Regexp(t, `__Host-registrar-session=[^;]+; Path=/; HttpOnly; Secure; SameSite=Lax`, done.header.Values("Set-Cookie"))
	assert.Equal(t, []string{"ann", "ann"}, []string{ann.who(), ann.who()})
	assert.Equal(t, http.StatusBadRequest, ann.open(http.MethodGet, callback).status)

	for _, path := range []string{"/enroll", logoutPath} {
		assert.Equal(t, http.StatusForbidden, ann.open(http.MethodPost, s.URL+path, "Sec-Fetch-Site", "same-site").status)
		assert.Equal(t, http.StatusForbidden, ann.open(http.MethodPost, s.URL+path, "Origin", "https://other.example").status)
	}
	assert.Equal(t, http.StatusMethodNotAllowed, ann.open(http.MethodGet, s.URL+logoutPath).status)
	assert.Equal(t, "ann", ann.open(http.MethodPost, s.URL+"/enroll", "Sec-Fetch-Site", "same-origin").body)

	var answer struct{ Redirect string }
	require.NoError(t, json.Unmarshal([]byte(ann.open(http.MethodPost, s.URL+logoutPath).body), &answer))
	assert.Empty(t, ann.who())
	assert.Contains(t, answer.Redirect, "id_token_hint=")
	assert.Equal(t, s.URL+"/", ann.open(http.MethodGet, answer.Redirect).header.Get("Location"))
}

func TestCallbackBelongsToItsBrowser(t *testing.T) {
	s := newSite(t)
	ann, bob := s.visitor(), s.visitor()
	bobs := bob.authorize("bob", "/")
	assert.Equal(t, http.StatusBadRequest, ann.open(http.MethodGet, bobs.String()).status)
	anns := ann.authorize("ann", "/")
	assert.Equal(t, http.StatusBadRequest, ann.open(http.MethodGet, bobs.String()).status)

	// Her state with his code: it is PKCE that refuses this.
	mixed := ann.open(http.MethodGet, s.URL+callbackPath+"?state="+anns.Query().Get("state")+"&code="+url.QueryEscape(bobs.Query().Get("code")))
	assert.Contains(t, mixed.body, "invalid_grant")
	assert.Empty(t, ann.who())

	denied := ann.open(http.MethodGet, s.URL+callbackPath+"?error=access_denied&state="+ann.authorize("ann", "/").Query().Get("state"))
	assert.Equal(t, http.StatusUnauthorized, denied.status)
	assert.Contains(t, denied.body, "access_denied")
}

func TestSeveralTabsSignInAtOnce(t *testing.T) {
	ann := newSite(t).visitor()
	var tabs []*url.URL
	for i := range maxAttempts + 1 {
		tabs = append(tabs, ann.authorize("ann", "/"+strconv.Itoa(i)))
	}
	assert.Equal(t, http.StatusBadRequest, ann.open(http.MethodGet, tabs[0].String()).status, "the oldest made room")
	for i := 1; i < len(tabs); i++ {
		assert.Equal(t, ann.URL+"/"+strconv.Itoa(i), ann.open(http.MethodGet, tabs[i].String()).header.Get("Location"))
	}
	assert.Len(t, ann.client.Jar.Cookies(tabs[0]), 1, "only the session is left")
}

func TestFailureLeadsAPersonToAPage(t *testing.T) {
	ann := newSite(t).visitor()
	state := func() string { return "state=" + ann.authorize("ann", "/my-courses").Query().Get("state") }
	for query, want := range map[string]string{
		"state=unknown":                  "failed=expired&next=%2F",
		state() + "&error=access_denied": "failed=denied&next=%2Fmy-courses",
		state() + "&code=wrong":          "failed=unverified&next=%2Fmy-courses",
	} {
		answer := ann.open(http.MethodGet, ann.URL+callbackPath+"?"+query, "Accept", "text/html,*/*")
		assert.Equal(t, ann.URL+"/sign-in?"+want, answer.header.Get("Location"))
	}
	assert.Empty(t, ann.who())
}

func TestSessionSaysWhoseItIs(t *testing.T) {
	ann := newSite(t).visitor()
	whose := func() string { return ann.open(http.MethodGet, ann.URL+"/auth/session").body }
	assert.JSONEq(t, `{"userId": ""}`, whose())
	ann.signIn("ann", "/")
	assert.JSONEq(t, `{"userId": "ann"}`, whose())
	ann.open(http.MethodPost, ann.URL+logoutPath)
	assert.JSONEq(t, `{"userId": ""}`, whose())
}

func TestNonceIsChecked(t *testing.T) {
	s := newSite(t)
	ann, b := s.visitor(), s.gateways[0].browser
	callback := ann.authorize("ann", "/")
	a, found := b.attempt.variant(callback.Query().Get("state")).get(carrying(t, ann.client.Jar.Cookies(callback)...))
	require.True(t, found)
	a.Value.Nonce = "another"
	_, _, err := b.redeem(t.Context(), callback.Query().Get("code"), a.Value)
	assert.ErrorContains(t, err, "another sign-in")
}

func carrying(t *testing.T, cookies ...*http.Cookie) *http.Request {
	t.Helper()
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	for _, c := range cookies {
		r.AddCookie(c)
	}
	return r
}

func TestCookieCannotBeForgedOrKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bake := func(secret, name, value string) (*cookie[string], string) {
			c, err := newCookie[string](&BrowserConfig{PublicURL: &url.URL{}, CookieSecret: secret}, name, "/", time.Hour)
			require.NoError(t, err)
			w := httptest.NewRecorder()
			require.NoError(t, c.set(w, value))
			set, err := http.ParseSetCookie(w.Header().Get("Set-Cookie"))
			require.NoError(t, err)
			assert.Less(t, len(set.Name+set.Value), 4096)
			return c, set.Value
		}
		session, good := bake("secret", "session", "ann")
		_, otherSecret := bake("other", "session", "ann")
		_, otherCookie := bake("secret", "hint", strings.Repeat("a", 2800))
		read := func(value string) string {
			content, _ := session.get(carrying(t, &http.Cookie{Name: "session", Value: value}))
			return content.Value
		}
		assert.Equal(t, "ann", read(good))
		for _, bad := range []string{"", "ann", good[:len(good)-4], otherSecret, otherCookie} {
			assert.Empty(t, read(bad))
		}
		time.Sleep(time.Hour)
		assert.Empty(t, read(good))
	})
}

func TestNextStaysLocal(t *testing.T) {
	for _, next := range []string{"", "a", "https://other.example", "//other.example", `/\other.example`, "/\t/other.example", "/" + strings.Repeat("a", maxNextBytes)} {
		assert.Equal(t, "/", localPath(next), next)
	}
}
