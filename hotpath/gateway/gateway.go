// Package gateway stands before the API. It finds out who is asking and with what role, takes a token
// from their bucket, answers for CORS, and passes requests on to services that run elsewhere.
package gateway

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-chi/cors"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

// Gateway holds what the gateway needs.
type Gateway struct {
	Authenticator identity.Authenticator
	// Challenge is the WWW-Authenticate header for those who have not said who they are, or empty.
	Challenge string
	Proxies   identity.Proxies
	Ledger    *ledger.Ledger
	// LookUp reads a user from Postgres, for when the ledger can't say who they are.
	LookUp func(ctx context.Context, userID string) (enrollment.User, error)
	// Bucket is for all but a student's adds and drops, which admission charges.
	Bucket  ledger.Bucket
	Origins []string
	// Fail writes an error in the API's shape.
	Fail func(w http.ResponseWriter, r *http.Request, err error)

	visits batcher[ledger.Visit, ledger.Clearance]
}

// Wrap puts the gateway before next.
func (g *Gateway) Wrap(next http.Handler) http.Handler {
	g.visits.call, g.visits.timeout, g.visits.maxWait = g.Ledger.Gate, 700*time.Millisecond, 20*time.Millisecond
	var handler http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := g.check(r)
		if caller.ID == "" && g.Challenge != "" {
			w.Header().Set("WWW-Authenticate", g.Challenge)
		}
		if err != nil {
			g.Fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r.WithContext(identity.With(r.Context(), caller)))
	})
	if len(g.Origins) == 0 { // The library would take that for every origin.
		return handler
	}
	return cors.Handler(cors.Options{
		AllowedOrigins: g.Origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders: []string{"Authorization", "Content-Type", "Idempotency-Key", "If-Match", "Last-Event-ID", "X-Request-Id", expectedUserHeader, identity.UserHeader},
		ExposedHeaders: []string{"ETag", "Location", "Retry-After", "X-Request-Id"},
		MaxAge:         3600,
	})(handler)
}

// expectedUserHeader lets a page say whom it acts for, since another window may have changed the cookie.
const expectedUserHeader = "X-Expected-User"

var errUnexpectedUser = enrollment.Refuse(enrollment.Unauthenticated, "The user whom this request is for is not the one signed in")

func (g *Gateway) check(r *http.Request) (identity.Caller, error) {
	userID, err := g.Authenticator.Authenticate(r)
	if err != nil {
		return identity.Caller{}, err
	}
	if expected := r.Header.Get(expectedUserHeader); expected != "" {
		if id, _ := url.PathUnescape(expected); id != userID {
			return identity.Caller{}, errUnexpectedUser
		}
	}
	if enrolling(r) {
		return identity.Caller{Actor: enrollment.Actor{ID: userID}, Unchecked: true, Charge: func() error { return g.charge(r, userID) }}, nil
	}
	actor, err := g.resolve(r.Context(), g.visit(r, userID))
	actor.ID = userID
	return identity.Caller{Actor: actor}, err
}

func (g *Gateway) visit(r *http.Request, userID string) ledger.Visit {
	return ledger.Visit{UserID: userID, Address: g.Proxies.Client(r), Bucket: g.Bucket}
}

// charge returns only the bucket's own refusal, since the request has another already.
func (g *Gateway) charge(r *http.Request, userID string) error {
	if clearance, err := g.visits.do(g.visit(r, userID)); err == nil && !errors.Is(clearance.Err, ledger.ErrClosed) {
		return clearance.Err
	}
	return nil
}

const (
	enrollmentsPath      = "/api/v1/enrollments"
	checkoutsPath        = "/api/v1/checkouts"
	staffEnrollmentsPath = "/api/v1/admin/enrollments"
)

// enrolling reports whether a request is a student's add, drop or checkout.
func enrolling(r *http.Request) bool {
	return (r.Method == http.MethodPost && (r.URL.Path == enrollmentsPath || r.URL.Path == checkoutsPath)) ||
		((r.Method == http.MethodDelete || r.Method == http.MethodPatch) && strings.HasPrefix(r.URL.Path, enrollmentsPath+"/"))
}

// Route sends the requests that admit to one handler, and all others to the other.
func Route(enrollments, courses http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if under(r.URL.Path, enrollmentsPath) || under(r.URL.Path, staffEnrollmentsPath) || r.URL.Path == checkoutsPath {
			enrollments.ServeHTTP(w, r)
		} else {
			courses.ServeHTTP(w, r)
		}
	})
}

func under(path, root string) bool {
	rest, found := strings.CutPrefix(path, root)
	return found && (rest == "" || rest[0] == '/')
}

const lookUpTimeout = 2 * time.Second

func (g *Gateway) resolve(ctx context.Context, visit ledger.Visit) (enrollment.Actor, error) {
	clearance, err := g.visits.do(visit)
	if err == nil && !errors.Is(clearance.Err, ledger.ErrClosed) {
		return clearance.Actor, clearance.Err
	}
	// The catalog and the admin routes go on without the ledger, and without a limit if Redis is down.
	if visit.UserID == "" {
		return enrollment.Actor{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	user, err := g.LookUp(ctx, visit.UserID)
	if _, unknown := errors.AsType[*enrollment.Refusal](err); unknown || (err == nil && !user.Active) {
		return enrollment.Actor{}, nil
	}
	return user.Actor(), err
}
