package identity

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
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
	config   Config
	keys     *keySet
	verifier *oidc.IDTokenVerifier
	// tokens holds those that were verified, by their hash.
	tokens  *lru.Cache[[sha256.Size]byte, verified]
	browser *browser
}

type verified struct {
	userID  string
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
	o := &OIDC{config: config}
	if o.keys, err = newKeySet(ctx, described.KeysURL); err != nil {
		return nil, err
	}
	if o.tokens, err = lru.New[[sha256.Size]byte, verified](cacheSize); err != nil {
		return nil, err
	}
	o.verifier = o.verifierFor(config.Audience)
	if config.Browser != nil {
		o.browser, err = newBrowser(o, provider.Endpoint(), described.SignOutURL)
	}
	return o, err
}

// FollowKeys fetches the provider's keys now and then, until ctx ends.
func (o *OIDC) FollowKeys(ctx context.Context) {
	for ticks := time.Tick(keysInterval); ; {
		select {
		case <-ticks:
			o.keys.refresh(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// Authenticate implements Authenticator.
func (o *OIDC) Authenticate(r *http.Request) (string, error) {
	token, found := bearerToken(r)
	if !found {
		if o.browser == nil {
			return "", nil
		}
		return o.browser.authenticate(r)
	}
	hash, current := sha256.Sum256([]byte(token)), o.keys.current.Load()
	if known, ok := o.tokens.Get(hash); ok && known.keys == current && time.Now().Before(known.expires) {
		return known.userID, nil
	}
	checked, userID, err := o.verify(r.Context(), o.verifier, token)
	if err != nil {
		return "", err
	}
	o.tokens.Add(hash, verified{userID, checked.Expiry, current})
	return userID, nil
}

func (o *OIDC) verifierFor(audience string) *oidc.IDTokenVerifier {
	config := &oidc.Config{ClientID: audience}
	for _, algorithm := range algorithms {
		config.SupportedSigningAlgs = append(config.SupportedSigningAlgs, string(algorithm))
	}
	return oidc.NewVerifier(o.config.Issuer, o.keys, config)
}

// verify returns the user that a token names, or a refusal.
func (o *OIDC) verify(ctx context.Context, verifier *oidc.IDTokenVerifier, token string) (*oidc.IDToken, string, error) {
	checked, err := verifier.Verify(ctx, token)
	if err != nil {
		return nil, "", o.refusal(ctx, err)
	}
	var claims map[string]json.RawMessage
	if err := checked.Claims(&claims); err != nil {
		return nil, "", o.refusal(ctx, err)
	}
	// Some providers keep a student number as a number.
	name, claim := o.config.UserClaim, claims[o.config.UserClaim]
	var userID string
	if json.Unmarshal(claim, &userID) != nil {
		if json.Unmarshal(claim, new(json.Number)) != nil {
			return nil, "", unauthenticated("The token has no user id in its %s claim", name)
		}
		userID = string(claim)
	}
	if name == "email" && strings.Trim(string(claims["email_verified"]), `"`) == "false" {
		return nil, "", unauthenticated("The provider has not verified the token's email address")
	}
	return checked, userID, checkUserID("The token's "+name+" claim", userID)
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
