package identity

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
)

// claims are what the provider says, in a token or at its UserInfo endpoint.
type claims map[string]json.RawMessage

// text is empty for a claim that is missing, or is neither text nor a number.
func (c claims) text(name string) (text string) {
	// Some providers keep a student number as a number.
	if json.Unmarshal(c[name], &text) != nil && json.Unmarshal(c[name], new(json.Number)) == nil {
		return string(c[name])
	}
	return text
}

// token is one whose signature, issuer, audience and times are good.
type token struct {
	*oidc.IDToken
	raw    string
	claims claims
}

// isIDToken knows a token that only tells a client who signed in. Such a token shows in the address of the
// provider's sign-out page, so it must open nothing, even where the API's audience is the web app's client id.
func (o *OIDC) isIDToken(t token) bool {
	// Keycloak and Cognito say which kind it is in a claim, and RFC 9068 in the header.
	for _, kind := range []string{t.claims.text("typ"), t.claims.text("token_use"), headerType(t.raw)} {
		switch strings.TrimPrefix(strings.ToLower(kind), "application/") {
		case "id":
			return true
		case "bearer", "access", "at+jwt":
			return false
		}
	}
	// Each ID token of the web app has a nonce. The hashes prove less, since Dex puts one in its access tokens too.
	forWebApp := o.config.Browser != nil && slices.Contains(t.Audience, o.config.Browser.ClientID)
	return t.Nonce != "" || (forWebApp && t.AccessTokenHash+t.claims.text("c_hash") != "")
}

func headerType(raw string) string {
	signed, err := jose.ParseSignedCompact(raw, algorithms)
	if err != nil {
		return ""
	}
	kind, _ := signed.Signatures[0].Header.ExtraHeaders[jose.HeaderType].(string)
	return kind
}

// userOf returns the user that a token names, or a refusal. If the token lacks the claim, accessToken asks for it.
func (o *OIDC) userOf(ctx context.Context, t token, accessToken string) (userID string, err error) {
	name, c := o.config.UserClaim, t.claims
	if name != "sub" && c.text(name) == "" && o.userInfoURL != "" {
		if c, err = o.userInfo(ctx, t.Subject, accessToken); err != nil {
			return "", err
		}
	}
	if userID = c.text(name); userID == "" {
		return "", unauthenticated("The provider gave no user id: the %s claim must not be empty", name)
	}
	unverified := func(c claims) bool { return strings.Trim(string(c["email_verified"]), `"`) == "false" }
	if name == "email" && (unverified(c) || unverified(t.claims)) {
		return "", unauthenticated("The provider has not verified the token's email address")
	}
	return userID, checkUserID("The token's "+name+" claim", userID)
}

// userInfo stands in for go-oidc's, whose errors don't tell an outage from a refusal, and quote the answer.
func (o *OIDC) userInfo(ctx context.Context, subject, accessToken string) (claims, error) {
	status, document, err := ask(ctx, o.userInfoURL, accessToken)
	if err != nil || status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		slog.WarnContext(ctx, "the sign-in provider's UserInfo is not answering", "status", status, "error", err)
		return nil, errProviderDown
	}
	if status != http.StatusOK {
		return nil, unauthenticated("The token has no %s claim, and the provider's UserInfo answered %d", o.config.UserClaim, status)
	}
	if document = bytes.TrimSpace(document); !bytes.HasPrefix(document, []byte("{")) {
		if document, err = o.keys.VerifySignature(ctx, string(document)); err != nil {
			return nil, o.refusal(ctx, err)
		}
	}
	var c claims
	if json.Unmarshal(document, &c) != nil || subject == "" || c.text("sub") != subject {
		return nil, unauthenticated("The provider's UserInfo is not about the token's subject")
	}
	return c, nil
}
