// Package identity says who is behind a request.
package identity

import (
	"context"
	"net/http"
	"strings"

	"registrar/internal/enrollment"
)

// UserHeader names the user where header identity is allowed.
const UserHeader = "X-User-Id"

// Authenticator finds the id of the user who sent a request. It returns "" for an anonymous request,
// and an *enrollment.Refusal for credentials that are no good.
type Authenticator interface {
	Authenticate(r *http.Request) (userID string, err error)
}

func unauthenticated(format string, args ...any) error {
	return enrollment.Refuse(enrollment.Unauthenticated, format, args...)
}

// checkUserID refuses an id that no user could have. The source says where it was read.
func checkUserID(source, userID string) error {
	if err := enrollment.CheckUserID(source, userID); err != nil {
		return unauthenticated("%v", err)
	}
	return nil
}

// bearerToken returns the token of the Authorization header, if it is of that scheme.
func bearerToken(r *http.Request) (token string, found bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

// errCrossOrigin refuses a write that another site's page made a browser send, with the user's cookies.
var errCrossOrigin = enrollment.Refuse(enrollment.Forbidden, "A page of another origin may not act with your sign-in")

// Caller is what the gateway found out about a request.
type Caller struct {
	// Actor has no role if the user is anonymous, unknown or removed.
	enrollment.Actor
	// Unchecked means that the gateway left the role and the token bucket to admission, which reads the user
	// and writes to the ledger anyway.
	Unchecked bool
	// Charge takes the token that the gateway did not, for an unchecked request that admission did not charge either.
	// It returns a refusal if there was none.
	Charge func() error
}

// LeftToAdmission reports whether the caller has named a user, whom admission has yet to check.
func (c Caller) LeftToAdmission() bool { return c.Unchecked && c.ID != "" }

type callerKey struct{}

// With returns a context that carries the caller.
func With(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// From returns the caller, who is anonymous if no gateway named one.
func From(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}
