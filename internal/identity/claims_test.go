package identity

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/tests/oidctest"
)

func (v visitor) signIn(userID, next string) page {
	v.t.Helper()
	return v.open(http.MethodGet, v.authorize(userID, next).String())
}

// signOut returns the ID token that the provider's sign-out page is given.
func (v visitor) signOut() string {
	v.t.Helper()
	var answer struct{ Redirect string }
	require.NoError(v.t, json.Unmarshal([]byte(v.open(http.MethodPost, v.URL+logoutPath).body), &answer))
	address, err := url.Parse(answer.Redirect)
	require.NoError(v.t, err)
	return address.Query().Get("id_token_hint")
}

func TestIDTokenIsNoBearerToken(t *testing.T) {
	s := newSite(t, func(c *Config) { c.Audience = oidctest.ClientID })
	ann, o, p := s.visitor(), s.gateways[0], s.provider
	ann.signIn("ann", "/")
	refuses(t, o, ann.signOut(), enrollment.Unauthenticated, "ID token")

	with := func(claims map[string]any) map[string]any {
		claims["aud"] = oidctest.ClientID
		return p.Claims("ann", claims)
	}
	for _, claims := range []map[string]any{{"nonce": "n"}, {"at_hash": "h"}, {"c_hash": "h"}, {"typ": "ID"}, {"token_use": "id"}} {
		refuses(t, o, p.Key().Sign(with(claims)), enrollment.Unauthenticated, "ID token")
	}
	for _, claims := range []map[string]any{{}, {"typ": "Bearer", "nonce": "n"}, {"token_use": "access"}} {
		accepts(t, o, p.Key().Sign(with(claims)), "ann")
	}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: p.Key().Private}, new(jose.SignerOptions).WithType("at+jwt"))
	require.NoError(t, err)
	typed, err := jwt.Signed(signer).Claims(with(map[string]any{"nonce": "n"})).Serialize()
	require.NoError(t, err)
	accepts(t, o, typed, "ann")
	accepts(t, discover(t, p, "sub"), p.Key().Sign(p.Claims("ann", map[string]any{"at_hash": "h"})), "ann")
}

func TestLongSubject(t *testing.T) {
	s, id := newSite(t), strings.Repeat("a", 255)
	ann := s.visitor()
	ann.signIn(id, "/")
	assert.Equal(t, id, ann.who())
	accepts(t, s.gateways[0], s.provider.Token(id), id)
	refuses(t, s.gateways[0], s.provider.Token(id+"a"), enrollment.Unauthenticated, "255")
}

func TestBrowserFindsTheClaimInUserInfo(t *testing.T) {
	s := newSite(t, func(c *Config) { c.UserClaim, c.Browser.Scopes = "preferred_username", []string{"openid", "profile"} })
	ann := s.visitor()
	ann.signIn("ann", "/")
	assert.Equal(t, "ann", ann.who())
	o := s.gateways[0]
	idToken, err := o.verify(t.Context(), o.browser.verifier, ann.signOut())
	require.NoError(t, err)
	assert.NotContains(t, idToken.claims, "preferred_username")
}

func TestBearerFindsTheClaimInUserInfo(t *testing.T) {
	p := oidctest.Start(t)
	o := discover(t, p, "email")
	var calls atomic.Int64
	// answering returns a new token, for which UserInfo gives this answer.
	answering := func(status int, body string) string {
		token := p.Key().Sign(p.Claims("opaque", map[string]any{"jti": body}))
		p.UserInfo.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			calls.Add(1)
			assert.Equal(t, "Bearer "+token, r.Header.Get("Authorization"))
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		})))
		return token
	}
	const ann = `{"sub":"opaque","email":"ann@example.edu"}`
	refuses(t, o, answering(http.StatusBadGateway, ann), enrollment.Unavailable, "provider")
	good := answering(http.StatusOK, ann)
	accepts(t, o, good, "ann@example.edu")
	nameless := answering(http.StatusOK, `{"sub":"opaque"}`)
	refuses(t, o, nameless, enrollment.Unauthenticated, "email claim")

	before := calls.Load()
	accepts(t, o, good, "ann@example.edu")
	refuses(t, o, nameless, enrollment.Unauthenticated, "email claim")
	assert.Equal(t, before, calls.Load(), "both answers are remembered")

	signed := map[string]any{"sub": "opaque", "email": "ann@example.edu"}
	accepts(t, o, answering(http.StatusOK, p.Key().Sign(signed)), "ann@example.edu")
	refuses(t, o, answering(http.StatusOK, oidctest.NewKey().Sign(signed)), enrollment.Unauthenticated, "no key")
	refuses(t, o, answering(http.StatusOK, `{"sub":"other","email":"bob@example.edu"}`), enrollment.Unauthenticated, "subject")
	refuses(t, o, answering(http.StatusOK, `{"sub":"opaque","email":"a@example.edu","email_verified":false}`), enrollment.Unauthenticated, "not verified")
	refuses(t, o, answering(http.StatusForbidden, "no scope"), enrollment.Unauthenticated, "403")
}

func TestSignInFitsAProxysBuffer(t *testing.T) {
	s := newSite(t)
	logout, err := url.Parse(s.URL + logoutPath)
	require.NoError(t, err)
	longest := 0
	for padding := int64(0); padding < 4000; padding += 250 {
		s.provider.Padding.Store(padding)
		for _, c := range [][2]string{{"ann", "/"}, {strings.Repeat("a", 255), "/" + strings.Repeat("é", maxNextBytes/2-1)}} {
			ann := s.visitor()
			var headers strings.Builder
			require.NoError(t, ann.signIn(c[0], c[1]).header.Write(&headers))
			assert.Less(t, headers.Len(), 4000)
			assert.Equal(t, c[0], ann.who())
			if hint, found := s.gateways[0].browser.hint.get(carrying(t, ann.client.Jar.Cookies(logout)...)); found {
				longest = max(longest, len(hint.Value))
			}
		}
	}
	assert.Greater(t, longest, 2500, "an ID token of that size is still kept for the provider's sign-out")
}
