package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"sync"

	"registrar/activities"
	"registrar/api"
	"registrar/hotpath/admission"
	"registrar/hotpath/catalog"
	"registrar/hotpath/ledger"
	"registrar/internal/notify"
)

// process is a serving process.
type process struct {
	*clients
	settings *Settings
	lease    admission.Lease
	admitter *admission.Admitter
	hub      *notify.Hub
	// background outlives the HTTP server, whose last requests still need it.
	background sync.WaitGroup
}

// Serve runs the roles of the settings until ctx ends, and then finishes the requests in flight.
func Serve(ctx context.Context, settings *Settings) error {
	if err := settings.Check(); err != nil {
		return err
	}
	return serve(ctx, settings, settings.needed(), func(context.Context, *process) error { return nil })
}

// serve calls prepare once the workers run, and before the first request is taken.
func serve(ctx context.Context, settings *Settings, stores []string, prepare func(context.Context, *process) error) error {
	c, err := settings.connect(stores...)
	if err != nil {
		return err
	}
	defer c.close()
	p := &process{clients: c, settings: settings}
	if err := p.checkStores(ctx); err != nil {
		return err
	}

	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer p.background.Wait()
	defer stop()
	if err := p.startMetrics(running); err != nil {
		return err
	}
	p.startRoles(running)
	// Streams end as soon as the process is asked to stop, or the HTTP server would wait for them.
	streaming, endStreams := context.WithCancel(ctx)
	defer endStreams()
	p.hub = notify.NewHub(p.Postgres)
	p.background.Go(func() { p.hub.Run(streaming) })
	if err := prepare(ctx, p); err != nil {
		return err
	}
	return p.serveHTTP(ctx)
}

// checkStores refuses to start without a store, but for one case: while the ledger is open, admission
// needs neither Postgres nor Temporal, and must be able to restart during their outage.
func (p *process) checkStores(ctx context.Context) error {
	failures := p.check(ctx)
	if p.Ledger == nil {
		return firstFailure(failures)
	}
	if status, err := p.Ledger.Status(ctx); err == nil && status.Open() {
		for _, setting := range []string{postgresSetting, temporalSetting} {
			if unreachable, ok := errors.AsType[*unreachableError](failures[setting]); ok {
				slog.WarnContext(ctx, "starting without a store", "error", unreachable)
				delete(failures, setting)
			}
		}
	}
	return firstFailure(failures)
}

func (p *process) startRoles(ctx context.Context) {
	s := p.settings
	if s.has(Enrollment, Worker) {
		p.admitter = admission.New(p.Ledger, p.Kafka, &p.lease, ledger.Bucket{PerSecond: s.EnrollRate, Burst: s.EnrollBurst})
		p.background.Go(func() { p.lease.Renew(ctx, p.Kafka) })
		p.background.Go(func() { p.admitter.Run(ctx) })
	}
	if s.has(Worker) {
		a := activities.New(p.Stores, &p.lease, p.admitter, workerID())
		p.background.Go(func() { p.temporal.RunWorker(ctx, a, p.Kafka) })
	}
	p.startConsumers(ctx)
}

func workerID() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%s-%d", host, os.Getpid())
}

// ready returns nil once the process can do the work of its roles.
func (p *process) ready(ctx context.Context) error {
	if p.admitter != nil {
		return p.admitter.Ready(ctx)
	}
	return p.Postgres.CheckSchema(ctx)
}

func (p *process) operations() http.Handler {
	server := &api.Server{
		Admitter: p.admitter, Catalog: catalog.New(p.Postgres, p.Ledger),
		Ledger: p.Ledger, Postgres: p.Postgres, Kafka: p.Kafka, Temporal: p.temporal,
		Notifications: p.hub, AuditTopics: p.settings.AuditTopics,
	}
	return server.Handler(api.Roles{Enrollment: p.settings.has(Enrollment), Course: p.settings.has(Course)})
}
