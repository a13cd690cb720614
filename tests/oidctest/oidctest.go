// Package oidctest runs an OpenID Connect provider on loopback: zitadel/oidc's, over its example storage.
//
//	provider := oidctest.Start(t)
//	api := s.Serve("", provider.Env()...)
//	api.With("Authorization", "Bearer "+provider.Token("STU-00001")).Get("/api/v1/me")
//
// Its sign-in page takes any user id, with no password.
package oidctest

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"html/template"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"github.com/zitadel/oidc/v3/pkg/op"
)

// What the provider knows Registrar by.
const (
	Audience     = "registrar-api"
	ClientID     = "registrar-web"
	ClientSecret = "client-secret-for-tests"
)

// Provider is a running provider, safe for concurrent use.
type Provider struct {
	// URL is the issuer.
	URL string
	// KeyFetches counts the requests for its keys.
	KeyFetches atomic.Int64
	// Down makes it answer everything with 503.
	Down atomic.Bool
	// Padding is how many random characters each ID token carries in a claim, as a user's groups might.
	Padding atomic.Int64
	// UserInfo, once set, answers in place of the provider's own endpoint, which knows no token made with Sign.
	UserInfo atomic.Pointer[http.HandlerFunc]

	server *httptest.Server
	mutex  sync.Mutex
	// keys are the published ones. The last one signs.
	keys []Key
	// origins are where a browser may be sent back to.
	origins []string
}

// Start is New, for as long as a test runs.
func Start(tb testing.TB) *Provider {
	tb.Helper()
	p := New()
	tb.Cleanup(p.Close)
	return p
}

// New starts a provider. Like httptest, it panics if it can't.
func New() *Provider {
	return NewAt(must(new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")), NewKey())
}

// NewAt is New with a given address and key, so that tokens of an earlier provider can still be good.
func NewAt(listener net.Listener, key Key) *Provider {
	routes := http.NewServeMux()
	p := &Provider{keys: []Key{key}}
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p.Down.Load() {
			http.Error(w, "down", http.StatusServiceUnavailable)
			return
		}
		if answer := p.UserInfo.Load(); answer != nil && r.URL.Path == "/userinfo" {
			(*answer)(w, r)
			return
		}
		routes.ServeHTTP(w, r)
	})
	p.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}}
	p.URL = "http://" + p.server.Listener.Addr().String()

	store := newStore(p)
	config := &op.Config{CodeMethodS256: true}
	_, _ = rand.Read(config.CryptoKey[:])
	provider := must(op.NewProvider(config, store, op.StaticIssuer(p.URL), op.WithAllowInsecure()))
	routes.Handle("/", provider)
	routes.HandleFunc("GET /login/username", func(w http.ResponseWriter, r *http.Request) {
		_ = loginPage.Execute(w, r.URL.Query().Get("authRequestID"))
	})
	routes.HandleFunc("POST /login/username", func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 4<<10)
		id := r.FormValue("authRequestID")
		if err := store.CheckUsernamePassword(r.FormValue("user"), "", id); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		http.Redirect(w, r, op.AuthCallbackURL(provider)(op.ContextWithIssuer(r.Context(), p.URL), id), http.StatusSeeOther)
	})
	p.server.Start()
	return p
}

var loginPage = template.Must(template.New("").Parse(`<!doctype html><html lang="en"><title>Test provider</title>
<form method="post"><input type="hidden" name="authRequestID" value="{{.}}">
<label>User id <input name="user"></label> <button>Continue</button></form></html>`))

// Close stops the provider.
func (p *Provider) Close() { p.server.Close() }

// Env returns the settings with which Registrar takes the provider's bearer tokens.
func (p *Provider) Env() []string {
	return []string{"REGISTRAR_OIDC_ISSUER=" + p.URL, "REGISTRAR_OIDC_AUDIENCE=" + Audience}
}

// BrowserEnv registers a web app at publicURL, and returns the settings with which people can sign in there too.
func (p *Provider) BrowserEnv(publicURL string) []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.origins = append(p.origins, publicURL)
	return append(p.Env(), "REGISTRAR_OIDC_CLIENT_ID="+ClientID, "REGISTRAR_OIDC_CLIENT_SECRET="+ClientSecret,
		"REGISTRAR_PUBLIC_URL="+publicURL, "REGISTRAR_COOKIE_SECRET=cookie-secret-for-tests")
}

// Token returns a bearer token for a user, good for an hour. It costs one RSA signature.
func (p *Provider) Token(userID string) string { return p.Key().Sign(p.Claims(userID, nil)) }

// Claims returns those of a good token, with some changed.
func (p *Provider) Claims(userID string, changes map[string]any) map[string]any {
	now := time.Now()
	claims := map[string]any{"iss": p.URL, "aud": Audience, "sub": userID, "iat": now.Unix(), "exp": now.Add(time.Hour).Unix()}
	maps.Copy(claims, changes)
	return claims
}

// Key returns the key that the provider signs with.
func (p *Provider) Key() Key {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.keys[len(p.keys)-1]
}

// Publish replaces the provider's keys. It signs with the last.
func (p *Provider) Publish(keys ...Key) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.keys = keys
}

// Key is an RS256 signing key.
type Key struct {
	ID      string
	Private *rsa.PrivateKey
}

// NewKey makes a key that no provider has published.
func NewKey() Key { return Key{rand.Text(), must(rsa.GenerateKey(rand.Reader, 2048))} }

// Sign returns a token with these claims.
func (k Key) Sign(claims map[string]any) string {
	signer := must(jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: jose.JSONWebKey{KeyID: k.ID, Key: k.Private}}, nil))
	return must(jwt.Signed(signer).Claims(claims).Serialize())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
