package gateway

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/url"

	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

// What a gateway tells a service. The id and the name are percent-encoded.
const (
	keyHeader    = "X-Registrar-Service-Key"
	userHeader   = "X-Registrar-User"
	roleHeader   = "X-Registrar-Role"
	nameHeader   = "X-Registrar-Name"
	grantsHeader = "X-Registrar-Grants"

	// keyChallenge lets a gateway tell a refusal of its key from a refusal of the user.
	keyChallenge = "Registrar-Service-Key"
)

// ProbePath is where a service tells gateways whether it is ready for a role: 204 if so, and 503 if not.
func ProbePath(role string) string { return "/gateway/ready/" + role }

// Behind is a service's side of the gateway. It lets through only requests with the service key, and
// believes what they say of the caller.
func Behind(serviceKey string, next http.Handler, fail func(http.ResponseWriter, *http.Request, error)) http.Handler {
	// Comparing hashes hides the key's length too.
	want := sha256.Sum256([]byte(serviceKey))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if got := sha256.Sum256([]byte(r.Header.Get(keyHeader))); subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
			w.Header().Set("WWW-Authenticate", keyChallenge)
			fail(w, r, enrollment.Refuse(enrollment.Unauthenticated, "This service takes requests only from a gateway with the service key"))
			return
		}
		actor := enrollment.Actor{Role: enrollment.Role(r.Header.Get(roleHeader)), Grants: enrollment.Grants(r.Header.Get(grantsHeader))}
		actor.ID, _ = url.QueryUnescape(r.Header.Get(userHeader))
		actor.Name, _ = url.QueryUnescape(r.Header.Get(nameHeader))
		next.ServeHTTP(w, r.WithContext(identity.With(r.Context(), identity.Caller{Actor: actor})))
	})
}

// vouch replaces whatever the client said about itself with what the gateway found out.
func vouch(header http.Header, serviceKey string, actor enrollment.Actor) {
	header.Del(identity.UserHeader)
	header.Del("Authorization")
	header.Del("Cookie")
	header.Set(keyHeader, serviceKey)
	header.Set(userHeader, url.QueryEscape(actor.ID))
	header.Set(roleHeader, string(actor.Role))
	header.Set(grantsHeader, string(actor.Grants))
	header.Set(nameHeader, url.QueryEscape(actor.Name))
}

func refusesKey(response *http.Response) bool {
	return response.StatusCode == http.StatusUnauthorized && response.Header.Get("WWW-Authenticate") == keyChallenge
}
