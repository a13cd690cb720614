package app

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"

	"registrar/api"
	"registrar/hotpath/gateway"
	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/internal/identity"
	"registrar/web"
)

// handler routes what is under /api through the gateway, and the rest around it.
func (p *process) handler() http.Handler {
	site := p.site()
	if !p.settings.has(Gateway, Enrollment, Course) {
		return site
	}
	operations := p.gateway().Wrap(p.operations())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/") {
			operations.ServeHTTP(w, r)
		} else {
			site.ServeHTTP(w, r)
		}
	})
}

func (p *process) gateway() *gateway.Gateway {
	s := p.settings
	return &gateway.Gateway{
		Authenticator: identity.Header{}, Ledger: p.Ledger, LocalAdmission: s.has(Enrollment), Origins: s.CORSOrigins, Fail: api.Fail,
		EnrollBucket: ledger.Bucket{PerSecond: s.EnrollRate, Burst: s.EnrollBurst},
		OtherBucket:  ledger.Bucket{PerSecond: s.OtherRate, Burst: s.OtherBurst},
		LookUp: func(ctx context.Context, userID string) (enrollment.User, error) {
			user, err := p.Postgres.User(ctx, userID)
			return user.User, err
		},
	}
}

// site serves what needs no identity.
func (p *process) site() http.Handler {
	router := chi.NewRouter()
	ok := func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, []byte(`{"status":"ok"}`+"\n")) }
	router.Get("/healthz", ok)
	router.Get("/readyz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		if err := p.ready(ctx); err != nil {
			api.Fail(w, r, err)
			return
		}
		ok(w, r)
	})
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(api.Document()) })
	router.Get("/openapi.json", func(w http.ResponseWriter, r *http.Request) {
		body, err := document()
		if err != nil {
			api.Fail(w, r, err)
			return
		}
		writeJSON(w, body)
	})
	if p.settings.has(Gateway) {
		router.Get("/auth/config", func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, []byte(`{"mode":"header"}`+"\n")) })
		router.NotFound(web.Handler().ServeHTTP)
	}
	return router
}

func writeJSON(w http.ResponseWriter, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body)
}

// serveHTTP serves until ctx ends, and then lets the requests in flight finish.
func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if server.Shutdown(finishing) != nil {
		return server.Close()
	}
	return nil
}
