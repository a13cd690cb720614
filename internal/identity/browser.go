package identity

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"registrar/internal/enrollment"
)

// BrowserConfig says how people sign in to the web app.
type BrowserConfig struct {
	ClientID string
	// ClientSecret is empty for a public client.
	ClientSecret string
	Scopes       []string
	// PublicURL is the origin at which people reach the web app.
	PublicURL       *url.URL
	CookieSecret    string
	SessionLifetime time.Duration
	// SignOutStores are named for the log.
	SignOutStores map[string]SignOutStore
}

const (
	callbackPath = "/auth/callback"
	logoutPath   = "/auth/logout"

	attemptLifetime = 15 * time.Minute
	// maxAttempts is how many tabs may sign in at once. Each has a cookie, and a proxy takes only so many.
	maxAttempts     = 4
	exchangeTimeout = 10 * time.Second
	// maxNextBytes leaves room for the cookies among an answer's headers.
	maxNextBytes = 400
)

// browser runs the code flow with PKCE, and keeps the session in a cookie.
type browser struct {
	provider   *OIDC
	client     oauth2.Config
	verifier   *oidc.IDTokenVerifier
	home       string
	signOutURL *url.URL
	sameOrigin http.CrossOriginProtection
	signOuts   *signOuts

	// attempt has a variant for each state.
	attempt *cookie[attempt]
	// session holds the user's id.
	session *cookie[string]
	// hint holds the ID token, which some providers want back at sign-out.
	hint *cookie[string]
}

// attempt ties the provider's answer to the browser that asked for it.
type attempt struct {
	State, Nonce, Verifier, Next string
}

func newBrowser(ctx context.Context, o *OIDC, endpoint oauth2.Endpoint, signOutURL string) (*browser, error) {
	config := o.config.Browser
	origin := config.PublicURL.String()
	b := &browser{
		provider: o, verifier: o.verifierFor(config.ClientID), home: origin + "/", signOuts: loadSignOuts(ctx, config.SignOutStores),
		client: oauth2.Config{
			ClientID: config.ClientID, ClientSecret: config.ClientSecret, Endpoint: endpoint, Scopes: config.Scopes, RedirectURL: origin + callbackPath,
		},
	}
	if config.ClientSecret == "" {
		b.client.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	var errs [5]error
	b.attempt, errs[0] = newCookie[attempt](config, "registrar-attempt", "/", attemptLifetime)
	b.session, errs[1] = newCookie[string](config, "registrar-session", "/", config.SessionLifetime)
	b.hint, errs[2] = newCookie[string](config, "registrar-hint", logoutPath, config.SessionLifetime)
	b.signOutURL, errs[3] = url.Parse(signOutURL)
	errs[4] = b.sameOrigin.AddTrustedOrigin(origin)
	return b, errors.Join(errs[:]...)
}

// Handler serves /auth/login, /auth/callback, /auth/session and /auth/logout.
func (o *OIDC) Handler() http.Handler {
	if o.browser == nil {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "This server takes only bearer tokens. Its operator can set REGISTRAR_OIDC_CLIENT_ID to let people sign in.", http.StatusNotFound)
		})
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /auth/login", o.browser.login)
	routes.HandleFunc("GET "+callbackPath, o.browser.callback)
	routes.HandleFunc("GET /auth/session", o.browser.whose)
	routes.HandleFunc("POST "+logoutPath, o.browser.logout)
	return o.browser.sameOrigin.Handler(routes)
}

// sessionOf finds nothing in a cookie that was signed out of.
func (b *browser) sessionOf(r *http.Request) (enrollment.Session, bool) {
	content, found := b.session.get(r)
	session := enrollment.Session{UserID: content.Value, Expires: content.Expires}
	if !found || b.signOuts.has(session) {
		return enrollment.Session{}, false
	}
	return session, true
}

func (b *browser) authenticate(r *http.Request) (string, error) {
	session, found := b.sessionOf(r)
	if found && b.sameOrigin.Check(r) != nil {
		return "", errCrossOrigin
	}
	return session.UserID, nil
}

func (b *browser) login(w http.ResponseWriter, r *http.Request) {
	a := attempt{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier(), Next: localPath(r.URL.Query().Get("next"))}
	b.attempt.trimVariants(w, r, maxAttempts-1)
	if err := b.attempt.variant(a.State).set(w, a); err != nil {
		b.fail(w, r, broken, a.Next, err)
		return
	}
	http.Redirect(w, r, b.client.AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), http.StatusFound)
}

// localPath returns "/" for anything that might lead to another site. Browsers read a backslash as a
// slash, and skip tabs and line breaks.
func localPath(next string) string {
	if len(next) > maxNextBytes || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") ||
		strings.ContainsFunc(next, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }) {
		return "/"
	}
	return next
}

func (b *browser) callback(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	saved := b.attempt.variant(query.Get("state"))
	content, found := saved.get(r)
	a := content.Value
	if !found || query.Get("state") != a.State {
		b.fail(w, r, expired, "/", errors.New("it was not started in this browser, or took too long"))
		return
	}
	saved.clear(w)
	if query.Has("error") {
		b.fail(w, r, denied, a.Next, fmt.Errorf("the provider answered %.50q", query.Get("error")))
		return
	}
	userID, idToken, err := b.redeem(r.Context(), query.Get("code"), a)
	if err != nil {
		b.fail(w, r, unverified, a.Next, err)
		return
	}
	if err := b.session.set(w, userID); err != nil {
		b.fail(w, r, broken, a.Next, err)
		return
	}
	w.Header().Set("Location", b.home+escapeNonASCII(a.Next[1:]))
	b.hint.setIfRoom(w, idToken)
	w.WriteHeader(http.StatusSeeOther)
}

// escapeNonASCII does what http.Redirect would, which sends the headers before they can be measured.
func escapeNonASCII(address string) string {
	var escaped strings.Builder
	for _, r := range address {
		if r > unicode.MaxASCII {
			escaped.WriteString(url.PathEscape(string(r)))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func (b *browser) redeem(ctx context.Context, code string, a attempt) (userID, idToken string, err error) {
	ctx, cancel := context.WithTimeout(ctx, exchangeTimeout)
	defer cancel()
	tokens, err := b.client.Exchange(ctx, code, oauth2.VerifierOption(a.Verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// Without the rest of its answer, which might repeat what was sent.
		return "", "", fmt.Errorf("the provider refused the code, with status %d and %.50q", refused.Response.StatusCode, refused.ErrorCode)
	}
	if err != nil {
		return "", "", err
	}
	idToken, _ = tokens.Extra("id_token").(string)
	t, err := b.provider.verify(ctx, b.verifier, idToken)
	if err != nil {
		return "", "", err
	}
	if t.Nonce != a.Nonce {
		return "", "", errors.New("the ID token belongs to another sign-in")
	}
	userID, err = b.provider.userOf(ctx, t, tokens.AccessToken)
	return userID, idToken, err
}

// failure is a way for a sign-in to fail. The web app has words for each name.
type failure struct {
	name   string
	status int
}

var (
	expired    = failure{"expired", http.StatusBadRequest}
	denied     = failure{"denied", http.StatusUnauthorized}
	unverified = failure{"unverified", http.StatusUnauthorized}
	broken     = failure{"broken", http.StatusInternalServerError}
)

// fail sends a person to the page that explains it, and tells a program the cause.
func (b *browser) fail(w http.ResponseWriter, r *http.Request, f failure, next string, cause error) {
	if f != expired {
		slog.WarnContext(r.Context(), "a sign-in failed", "error", cause)
	}
	if !strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Error(w, "Signing in failed: "+cause.Error(), f.status)
		return
	}
	http.Redirect(w, r, b.home+"sign-in?"+url.Values{"failed": {f.name}, "next": {next}}.Encode(), http.StatusSeeOther)
}

// whose says whom the provider vouched for, so that the page can tell someone who is no user here from someone who is signed out.
func (b *browser) whose(w http.ResponseWriter, r *http.Request) {
	session, _ := b.sessionOf(r)
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]string{"userId": session.UserID})
}

// logout revokes the session, and tells the page where to go next: to the provider, if that can end its own session too.
func (b *browser) logout(w http.ResponseWriter, r *http.Request) {
	if session, found := b.sessionOf(r); found {
		b.signOuts.end(r.Context(), session)
	}
	redirect := b.home
	if target := *b.signOutURL; target.IsAbs() {
		query := target.Query()
		query.Set("client_id", b.client.ClientID)
		query.Set("post_logout_redirect_uri", b.home)
		if hint, _ := b.hint.get(r); hint.Value != "" {
			query.Set("id_token_hint", hint.Value)
		}
		target.RawQuery = query.Encode()
		redirect = target.String()
	}
	b.session.clear(w)
	b.hint.clear(w)
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]string{"redirect": redirect})
}
