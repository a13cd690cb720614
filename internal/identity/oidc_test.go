package identity

import (
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/tests/oidctest"
)

func discover(t *testing.T, p *oidctest.Provider, claim string) *OIDC {
	t.Helper()
	o, err := Discover(t.Context(), Config{Issuer: p.URL, Audience: oidctest.Audience, UserClaim: claim})
	require.NoError(t, err)
	return o
}

func present(o *OIDC, token string) (string, error) {
	r := httptest.NewRequest(http.MethodGet, "/", nil) //nolint:noctx // Nothing cancels it.
	r.Header.Set("Authorization", "bearer "+token)
	return o.Authenticate(r)
}

func accepts(t *testing.T, o *OIDC, token, want string) {
	t.Helper()
	userID, err := present(o, token)
	require.NoError(t, err)
	assert.Equal(t, want, userID)
}

func refuses(t *testing.T, o *OIDC, token string, code enrollment.Code, cause string) {
	t.Helper()
	_, err := present(o, token)
	var refusal *enrollment.Refusal
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, code, refusal.Code)
	assert.Contains(t, refusal.Message, cause)
}

func TestBadTokens(t *testing.T) {
	p := oidctest.Start(t)
	o := discover(t, p, "sub")
	with := func(claim string, value any) string {
		return p.Key().Sign(p.Claims("ann", map[string]any{claim: value}))
	}
	good, stranger := strings.Split(p.Token("ann"), "."), oidctest.NewKey()
	accepts(t, o, strings.Join(good, "."), "ann")
	accepts(t, o, with("aud", []string{"other", oidctest.Audience}), "ann")

	confused, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: x509.MarshalPKCS1PublicKey(&p.Key().Private.PublicKey)}, nil)
	require.NoError(t, err)
	keyAsSecret, err := jwt.Signed(confused).Claims(p.Claims("ann", nil)).Serialize()
	require.NoError(t, err)

	for name, c := range map[string]struct{ token, cause string }{
		"expired":                {with("exp", time.Now().Add(-time.Second).Unix()), "expired"},
		"no expiry":              {with("exp", 0), "expired"},
		"not yet valid":          {with("nbf", time.Now().Add(time.Hour).Unix()), "not before"},
		"wrong audience":         {with("aud", oidctest.ClientID), "audience"},
		"wrong issuer":           {with("iss", p.URL+"/other"), "different provider"},
		"unsigned":               {base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + good[1] + ".", "algorithm"},
		"public key as a secret": {keyAsSecret, "algorithm"},
		"unknown key":            {stranger.Sign(p.Claims("ann", nil)), "no key of the provider"},
		"wrong key, known id":    {oidctest.Key{ID: p.Key().ID, Private: stranger.Private}.Sign(p.Claims("ann", nil)), "no key of the provider"},
		"another's signature":    {good[0] + "." + strings.Split(p.Token("root"), ".")[1] + "." + good[2], "no key of the provider"},
		"not a token":            {"ann", "malformed"},
		"empty":                  {"", "malformed"},
		"no user":                {with("sub", ""), "must not be empty"},
		"impossible user":        {with("sub", "a\x1fb"), "sub claim"},
	} {
		t.Run(name, func(t *testing.T) { refuses(t, o, c.token, enrollment.Unauthenticated, c.cause) })
	}
}

func TestUserClaim(t *testing.T) {
	p := oidctest.Start(t)
	token := func(claims map[string]any) string { return p.Key().Sign(p.Claims("opaque", claims)) }
	byNumber := discover(t, p, "student_no")
	accepts(t, byNumber, token(map[string]any{"student_no": "007"}), "007")
	accepts(t, byNumber, token(map[string]any{"student_no": 20260001234}), "20260001234")
	refuses(t, byNumber, token(nil), enrollment.Unauthenticated, "student_no")
	refuses(t, byNumber, token(map[string]any{"student_no": []string{"a"}}), enrollment.Unauthenticated, "student_no")

	byEmail := discover(t, p, "email")
	accepts(t, byEmail, token(map[string]any{"email": "a@example.edu", "email_verified": true}), "a@example.edu")
	refuses(t, byEmail, token(map[string]any{"email": "a@example.edu", "email_verified": false}), enrollment.Unauthenticated, "not verified")
}

func TestCachedTokenStillExpires(t *testing.T) {
	p := oidctest.Start(t)
	o := discover(t, p, "sub")
	synctest.Test(t, func(t *testing.T) {
		token := p.Token("ann")
		accepts(t, o, token, "ann")

		strict := o.verifier
		o.verifier = o.verifierFor("nobody") // From here, only the cache can say yes.
		time.Sleep(time.Hour - time.Second)
		accepts(t, o, token, "ann")

		o.verifier = strict
		time.Sleep(2 * time.Second)
		refuses(t, o, token, enrollment.Unauthenticated, "expired")
	})
}

func TestKeyRotation(t *testing.T) {
	p := oidctest.Start(t)
	o := discover(t, p, "sub")
	old, oldToken, fresh := p.Key(), p.Token("ann"), oidctest.NewKey()
	accepts(t, o, oldToken, "ann")

	p.Publish(old, fresh)
	accepts(t, o, p.Token("bob"), "bob")
	accepts(t, o, oldToken, "ann")

	p.Publish(fresh)
	o.keys.refresh(t.Context())
	refuses(t, o, oldToken, enrollment.Unauthenticated, "no key of the provider")
	accepts(t, o, p.Token("bob"), "bob")
}

func TestUnknownKeysSpareTheProvider(t *testing.T) {
	p := oidctest.Start(t)
	o, key := discover(t, p, "sub"), oidctest.NewKey()
	began, before := time.Now(), p.KeyFetches.Load()
	for n := range 40 {
		key.ID = fmt.Sprint(n)
		refuses(t, o, key.Sign(p.Claims("ann", nil)), enrollment.Unauthenticated, "no key of the provider")
	}
	assert.LessOrEqual(t, p.KeyFetches.Load()-before, int64(refetchBurst+time.Since(began)/refetchInterval))
}

func TestProviderOutage(t *testing.T) {
	p := oidctest.Start(t)
	o, known := discover(t, p, "sub"), p.Key()
	p.Publish(known, oidctest.NewKey())
	p.Down.Store(true)
	refuses(t, o, p.Token("ann"), enrollment.Unavailable, "provider")
	accepts(t, o, known.Sign(p.Claims("bob", nil)), "bob")

	p.Down.Store(false)
	accepts(t, o, p.Token("ann"), "ann")
}
