package identity

import (
	"context"
	"crypto/sha256"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	lru "github.com/hashicorp/golang-lru/v2"
)

// Config says which OpenID Connect provider to believe.
type Config struct {
	Issuer string
	// Audience is what a bearer token must be meant for.
	Audience string
	// UserClaim holds the user's id.
	UserClaim string
	// Browser is nil if only programs call.
	Browser *BrowserConfig
}

// cacheSize has room for every student of a large campus, in some 25 MB.
const cacheSize = 1 << 17

// OIDC knows users by a bearer token, or by the cookie that signing in gave their browser.
type OIDC struct {
	config      Config
	userInfoURL string
	keys        *keySet
	verifier    *oidc.IDTokenVerifier
	// tokens holds those that were verified, by their hash.
	tokens  *lru.Cache[[sha256.Size]byte, verified]
	browser *browser
}

type verified struct {
	userID string
	// refusal is kept too, or a token that names no user would cost the provider a call each time.
	refusal error
	expires time.Time
	// keys were current when the token was checked. After a rotation it is checked again.
	keys *keys
}

// Discover reads the provider's description and its keys.
func Discover(ctx context.Context, config Config) (*OIDC, error) {
	provider, err := oidc.NewProvider(ctx, config.Issuer)
	if err != nil {
		return nil, err
	}
	var described struct {
		KeysURL    string `json:"jwks_uri"`
		SignOutURL string `json:"end_session_endpoint"`
	}
	if err := provider.Claims(&described); err != nil {
		return nil, err
	}
	o := &OIDC{config: config, userInfoURL: provider.UserInfoEndpoint()}
	if o.keys, err = newKeySet(ctx, described.KeysURL); err != nil {
		return nil, err
	}
	if o.tokens, err = lru.New[[sha256.Size]byte, verified](cacheSize); err != nil {
		return nil, err
	}
	o.verifier = o.verifierFor(config.Audience)
	if config.Browser != nil {
		o.browser, err = newBrowser(ctx, o, provider.Endpoint(), described.SignOutURL)
	}
	return o, err
}

// Follow keeps up with the provider's keys and the other gateways' sign-outs, until ctx ends.
func (o *OIDC) Follow(ctx context.Context) {
	var group sync.WaitGroup
	defer group.Wait()
	if o.browser != nil {
		group.Go(func() { o.browser.signOuts.follow(ctx) })
	}
	every(ctx, keysInterval, func() { o.keys.refresh(ctx) })
}

func every(ctx context.Context, interval time.Duration, work func()) {
	for ticks := time.Tick(interval); ; {
		select {
		case <-ticks:
			work()
		case <-ctx.Done():
			return
		}
	}
}

// Authenticate implements Authenticator.
func (o *OIDC) Authenticate(r *http.Request) (string, error) {
	raw, found := bearerToken(r)
	if !found {
		if o.browser == nil {
			return "", nil
		}
		return o.browser.authenticate(r)
	}
	hash, current := sha256.Sum256([]byte(raw)), o.keys.current.Load()
	if known, ok := o.tokens.Get(hash); ok && known.keys == current && time.Now().Before(known.expires) {
		return known.userID, known.refusal
	}
	t, err := o.verify(r.Context(), o.verifier, raw)
	if err != nil {
		return "", err
	}
	if o.isIDToken(t) {
		return "", unauthenticated("The token is an ID token; send an access token")
	}
	userID, err := o.userOf(r.Context(), t, raw)
	if !errors.Is(err, errProviderDown) {
		o.tokens.Add(hash, verified{userID, err, t.Expiry, current})
	}
	return userID, err
}

func (o *OIDC) verifierFor(audience string) *oidc.IDTokenVerifier {
	config := &oidc.Config{ClientID: audience}
	for _, algorithm := range algorithms {
		config.SupportedSigningAlgs = append(config.SupportedSigningAlgs, string(algorithm))
	}
	return oidc.NewVerifier(o.config.Issuer, o.keys, config)
}

// verify returns a refusal for a token that is no good.
func (o *OIDC) verify(ctx context.Context, verifier *oidc.IDTokenVerifier, raw string) (t token, err error) {
	t.raw = raw
	if t.IDToken, err = verifier.Verify(ctx, raw); err == nil {
		err = t.Claims(&t.claims)
	}
	if err != nil {
		return t, o.refusal(ctx, err)
	}
	return t, nil
}

func (o *OIDC) refusal(ctx context.Context, cause error) error {
	if _, expired := errors.AsType[*oidc.TokenExpiredError](cause); expired {
		return unauthenticated("The token has expired")
	}
	// go-oidc keeps only the text of a key set's error.
	if strings.HasSuffix(cause.Error(), errSignature.Error()) && o.keys.failing.Load() {
		return errProviderDown // The key may be a new one.
	}
	slog.DebugContext(ctx, "refused a token", "cause", cause)
	return unauthenticated("The token is not valid: %.200s", strings.TrimPrefix(cause.Error(), "oidc: "))
}
