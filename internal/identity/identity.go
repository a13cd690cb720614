// Package identity says who is behind a request.
package identity

import (
	"context"
	"net/http"

	"registrar/internal/enrollment"
)

// UserHeader names the user where header identity is allowed.
const UserHeader = "X-User-Id"

// Authenticator finds the id of the user who sent a request. It returns "" for an anonymous request,
// and an *enrollment.Refusal for credentials that are no good.
type Authenticator interface {
	Authenticate(r *http.Request) (userID string, err error)
}

// Header believes UserHeader. Anyone who can reach the server can so be anyone.
type Header struct{}

// Authenticate implements Authenticator.
func (Header) Authenticate(r *http.Request) (string, error) { return r.Header.Get(UserHeader), nil }

// Caller is what the gateway found out about a request.
type Caller struct {
	// Actor has no role if the user is anonymous, unknown or removed.
	enrollment.Actor
	// Unchecked means that the gateway left the role and the token bucket to admission, which checks both
	// in the Lua call that it makes anyway.
	Unchecked bool
}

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
