package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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
	"registrar/web"
)

// handler serves the process's roles. What it starts, and its streams, end with ctx.
func (p *process) handler(ctx context.Context) (http.Handler, error) {
	switch {
	case p.settings.has(Gateway):
		return p.gatewayHandler(ctx)
	case p.settings.behindGateway():
		return p.serviceHandler(ctx), nil
	}
	return healthRoutes(p.andDials(p.ready)), nil
}

func (p *process) gatewayHandler(ctx context.Context) (http.Handler, error) {
	enrollments, err := p.pool(ctx, Enrollment)
	if err != nil {
		return nil, err
	}
	courses, err := p.pool(ctx, Course)
	if err != nil {
		return nil, err
	}
	// A gateway reads every add and drop itself, and sends another process only what admission needs.
	admitter, ready := api.Admitter(p.admitter), p.ready
	if enrollments != nil {
		admitter, ready = enrollments.Forwarder(), func(ctx context.Context) error { return p.readyThrough(ctx, enrollments) }
	}
	operations := p.operations(admitter, api.Roles{Enrollment: true, Course: courses == nil})
	if courses != nil {
		operations = gateway.Route(operations, courses.Proxy(ctx, api.Fail))
	}
	g, site := p.gateway(), healthRoutes(p.andDials(ready))
	if err := p.setUpSignIn(ctx, g, site); err != nil {
		return nil, err
	}
	publicRoutes(site)
	return split(g.Wrap(operations), site), nil
}

// split sends what is under /api to operations, and the rest to site.
func split(operations, site http.Handler) http.Handler {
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
		Ledger: p.Ledger, Origins: s.CORSOrigins, Fail: api.Fail,
		Bucket: ledger.Bucket{PerSecond: s.OtherRate, Burst: s.OtherBurst},
		LookUp: func(ctx context.Context, userID string) (enrollment.User, error) {
			user, err := p.Postgres.User(ctx, userID)
			return user.User, err
		},
	}
}

// andDials adds to a check of readiness that the process can still open a connection to Kafka. Those that it has
// may go on working long after it can't, and each round of a worker needs new ones.
func (p *process) andDials(ready func(context.Context) error) func(context.Context) error {
	if p.Kafka == nil {
		return ready
	}
	return func(ctx context.Context) error {
		if err := ready(ctx); err != nil {
			return err
		}
		if p.Kafka.Dial(ctx) != nil {
			return enrollment.Retry("Kafka takes no new connection from this process")
		}
		return nil
	}
}

func healthRoutes(ready func(context.Context) error) chi.Router {
	router := chi.NewRouter()
	ok := func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, []byte(`{"status":"ok"}`+"\n")) }
	router.Get("/healthz", ok)
	router.Get("/readyz", whenReady(ready, ok))
	return router
}

func whenReady(ready func(context.Context) error, answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		if err := ready(ctx); err != nil {
			api.Fail(w, r, err)
			return
		}
		answer(w, r)
	}
}

// publicRoutes adds what a gateway serves to anyone.
func publicRoutes(router chi.Router) {
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(api.Document()) })
	router.Get("/openapi.json", func(w http.ResponseWriter, r *http.Request) {
		body, err := document()
		if err != nil {
			api.Fail(w, r, err)
			return
		}
		writeJSON(w, body)
	})
	router.NotFound(web.Handler().ServeHTTP)
}

func writeJSON(w http.ResponseWriter, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body)
}

// serveHTTP serves until ctx ends, and then lets the requests in flight finish.
func (p *process) serveHTTP(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	handler, err := p.handler(ctx)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", p.settings.Listen)
	if err != nil {
		return fmt.Errorf("REGISTRAR_LISTEN: %w", err)
	}
	capped, err := gateway.Cap(listener, p.settings.descriptorsPerConnection())
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	p.listening <- listener.Addr().String()
	slog.InfoContext(ctx, "serving", "address", listener.Addr().String(), "roles", p.settings.Roles)
	server := &http.Server{
		ConnState: capped.Note, ConnContext: capped.Context,
		Handler: p.observe(capped.CapStreams(handler, api.Fail)), MaxHeaderBytes: 32 << 10, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		// An upload extends the first. The second leaves room for the slowest upload and the longest import.
		ReadTimeout: 30 * time.Second, WriteTimeout: 25 * time.Minute,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(capped) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	if p.settings.behindGateway() {
		time.Sleep(gateway.DrainTime)
	}
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	if server.Shutdown(finishing) != nil {
		return server.Close()
	}
	return nil
}
