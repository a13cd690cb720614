// Package api serves the HTTP API and generates its OpenAPI document.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/kafka"
	"registrar/internal/notify"
	"registrar/internal/postgres"
	"registrar/internal/search"
	"registrar/temporal"
)

// Prefix starts the path of every operation.
const Prefix = "/api/v1"

// Admitter is admission, in this process or another.
type Admitter interface {
	Admit(ledger.Request) admission.Answer
	// Room returns the refusal that any request would get now, or nil.
	Room() error
}

// Server holds what the operations act on.
type Server struct {
	Admitter Admitter
	// EnrollBucket is for the callers whom the gateway left to admission.
	EnrollBucket ledger.Bucket
	Catalog      *catalog.Catalog
	Ledger       *ledger.Ledger
	Postgres     *postgres.Store
	Search       *search.Search
	Kafka        *kafka.Cluster
	Temporal     *temporal.Client
	// MailLinks is where the links of mail lead, if that is known.
	MailLinks string
	// PublicURL is the setting alone. Without it, a calendar's address follows the request.
	PublicURL string
	// Notifications feeds the streams.
	Notifications *notify.Hub
	// AuditTopics are those of other systems that the audit trail reads.
	AuditTopics []string
}

// Roles says which operations a process serves.
type Roles struct {
	// Enrollment is the operations that admit.
	Enrollment bool
	// Course is all the others.
	Course bool
}

// Handler serves the operations of some roles. It expects a gateway before it.
func (s *Server) Handler(roles Roles) http.Handler {
	if roles.Enrollment {
		return recoverPanics(s.servePlainly(s.router(roles)))
	}
	return recoverPanics(s.router(roles))
}

func (s *Server) router(roles Roles) http.Handler {
	router := chi.NewRouter()
	router.NotFound(func(w http.ResponseWriter, r *http.Request) {
		Fail(w, r, enrollment.Refuse(enrollment.NotFound, "There is no such route"))
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Allow", allowedMethods(router, r))
		Fail(w, r, newError(http.StatusMethodNotAllowed, "The route does not take this method"))
	})
	s.register(router, roles)
	return router
}

// Document returns the OpenAPI document of every operation.
func Document() *huma.OpenAPI {
	return describe(new(Server).register(chi.NewRouter(), Roles{Enrollment: true, Course: true}).OpenAPI())
}

func (s *Server) register(router chi.Router, roles Roles) huma.API {
	api := humachi.New(router, config())
	if roles.Enrollment {
		s.enrollmentRoutes(api)
		s.checkoutRoute(api)
	}
	if roles.Course {
		for _, routes := range []func(huma.API){
			s.courseRoutes, s.poolRoutes, s.studentRoutes, s.userRoutes, s.termRoutes, s.importRoutes, s.exportRoutes,
			s.analyticsRoutes, s.deadLetterRoutes, s.systemRoutes, s.auditRoutes, s.notificationRoutes, s.jobRoutes,
			s.calendarRoutes, s.feedRoute, s.lmsRoutes,
			s.offeringRoutes, s.clashRoutes, s.recordRoutes, s.holdRoutes, s.permitRoutes,
			s.cartRoutes, s.checkRoute, s.drawRoutes, s.demandRoute,
			s.preferenceRoutes, s.mailRoutes, s.setupRoute,
			s.privacyRoutes,
		} {
			routes(api)
		}
	}
	return api
}

// The ways to say who is asking.
const (
	bearerScheme = "bearerToken"
	cookieScheme = "sessionCookie"
	headerScheme = "userHeader"
)

func config() huma.Config {
	c := huma.DefaultConfig("Registrar", "1")
	c.Info.Description = "Course enrollment that never overbooks, and never loses a seat that it promised."
	// The document is served outside the gateway, and answers carry no $schema.
	c.OpenAPIPath, c.DocsPath, c.SchemasPath, c.CreateHooks = "", "", "", nil
	c.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		bearerScheme: {Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "A token from the campus's OpenID Connect provider, where sign-in is on."},
		cookieScheme: {Type: "apiKey", In: "cookie", Name: "__Host-registrar-session", Description: "The web app's session, which /auth/login starts."},
		headerScheme: {Type: "apiKey", In: "header", Name: "X-User-Id", Description: "The caller's user id, where header identity is allowed."},
	}
	c.OnAddOperation = []huma.AddOpFunc{func(_ *huma.OpenAPI, op *huma.Operation) {
		delete(op.Responses, "422") // newError turns it into 400.
	}}
	return c
}

func allowedMethods(router chi.Router, r *http.Request) string {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if router.Match(chi.NewRouteContext(), method, r.URL.EscapedPath()) {
			allowed = append(allowed, method)
		}
	}
	return strings.Join(allowed, ", ")
}

func recoverPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func(ctx context.Context) {
			switch cause := recover(); cause {
			case nil:
			case http.ErrAbortHandler:
				panic(cause)
			default:
				slog.ErrorContext(ctx, "a handler panicked", "cause", cause, "stack", string(debug.Stack()))
				Fail(w, r, errInternal)
			}
		}(r.Context())
		next.ServeHTTP(w, r)
	})
}
