package app

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"registrar/api"
	"registrar/hotpath/admission"
	"registrar/hotpath/gateway"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/telemetry"
)

// ServiceSettings join a gateway to services that run as other processes.
type ServiceSettings struct {
	ServiceKey     string   `group:"Separate services" help:"The secret by which services know a gateway."`
	EnrollmentURLs []string `name:"enrollment-urls" group:"Separate services" help:"The enrollment instances, for a gateway without that role."`
	CourseURLs     []string `name:"course-urls" group:"Separate services" help:"The course instances, for a gateway without that role."`
}

// behindGateway reports whether the process serves the API to gateways only.
func (s *Settings) behindGateway() bool { return s.has(Enrollment, Course) && !s.has(Gateway) }

// descriptorsPerConnection is two for a gateway that passes requests on, each on a connection of its own.
func (s *Settings) descriptorsPerConnection() int {
	if s.has(Gateway) && !s.has(Course) {
		return 2
	}
	return 1
}

func urlsSetting(role Role) string { return "REGISTRAR_" + strings.ToUpper(string(role)) + "_URLS" }

// instances lists where a gateway finds a role that it does not run itself.
func (s *Settings) instances(role Role) ([]*url.URL, error) {
	if !s.has(Gateway) || s.has(role) {
		return nil, nil
	}
	var addresses []*url.URL
	for _, text := range map[Role][]string{Enrollment: s.EnrollmentURLs, Course: s.CourseURLs}[role] {
		address, err := parseOrigin(urlsSetting(role), strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		addresses = append(addresses, address)
	}
	return addresses, nil
}

func (s *Settings) checkServices() error {
	if s.behindGateway() {
		return checkSecret("REGISTRAR_SERVICE_KEY", s.ServiceKey, "for the enrollment or course role without the gateway role")
	}
	remote := 0
	for _, role := range []Role{Enrollment, Course} {
		addresses, err := s.instances(role)
		if err != nil {
			return err
		}
		remote += len(addresses)
	}
	if remote > 0 {
		return checkSecret("REGISTRAR_SERVICE_KEY", s.ServiceKey, "for a gateway that calls other processes")
	}
	if s.has(Gateway) && !s.has(Enrollment, Course) {
		return errors.New("a gateway alone needs REGISTRAR_ENROLLMENT_URLS and REGISTRAR_COURSE_URLS")
	}
	return nil
}

// pool returns the instances of a role, or nil if it runs in this process.
func (p *process) pool(ctx context.Context, role Role) (*gateway.Pool, error) {
	if p.settings.has(role) {
		return nil, nil
	}
	addresses, err := p.settings.instances(role)
	if err != nil {
		return nil, err
	}
	if len(addresses) == 0 {
		slog.WarnContext(ctx, "the gateway has no instance of a role, and answers its routes with 503", "setting", urlsSetting(role))
	}
	pool := gateway.NewPool(gateway.Service{Role: string(role), URLs: addresses, ServiceKey: p.settings.ServiceKey})
	p.background.Go(func() { pool.Watch(ctx) })
	return pool, nil
}

// readyThrough returns nil if a gateway could have an enrollment admitted by the pool.
func (p *process) readyThrough(ctx context.Context, pool *gateway.Pool) error {
	if err := pool.Ready(); err != nil {
		return err
	}
	status, err := p.Ledger.Status(ctx)
	if err == nil && !status.Open() {
		return ledger.ErrClosed
	}
	return err
}

var errStopping = enrollment.Retry("The process is stopping")

// serviceHandler serves a process that is behind a gateway. Only its health needs no service key.
func (p *process) serviceHandler(stopping context.Context) http.Handler {
	ready := func(ctx context.Context) error {
		if stopping.Err() != nil {
			return errStopping
		}
		return p.ready(ctx)
	}
	forGateways := chi.NewRouter()
	for _, role := range p.settings.Roles {
		forGateways.Get(gateway.ProbePath(string(role)), whenReady(ready, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusNoContent)
		}))
	}
	roles := api.Roles{Enrollment: p.settings.has(Enrollment), Course: p.settings.has(Course)}
	if roles.Enrollment {
		forGateways.Post(gateway.AdmitPath, gateway.ServeBatches(p.admitBatch, api.Fail))
	}
	guarded := gateway.Behind(p.settings.ServiceKey, split(p.operations(p.admitter, roles), forGateways), api.Fail)
	site := healthRoutes(p.andDials(ready))
	site.NotFound(guarded.ServeHTTP)
	return split(guarded, site)
}

// admitBatch counts each request of a gateway's batch as an answer of this service.
func (p *process) admitBatch(requests []ledger.Request) []admission.Answer {
	began := time.Now()
	answers := p.admitter.AdmitAll(requests)
	took := time.Since(began)
	for i, answer := range answers {
		status, code := http.StatusAccepted, enrollment.Code("")
		if refusal := answer.Refusal(); refusal != nil {
			status, code = api.StatusOf(refusal.Code), refusal.Code
		}
		telemetry.CountForwarded(requests[i].Cause, status, code, took)
	}
	return answers
}
