package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"sync"
	"time"

	"registrar/activities"
	"registrar/api"
	"registrar/hotpath/admission"
	"registrar/hotpath/ledger"
	"registrar/internal/catalog"
	"registrar/internal/notify"
	"registrar/internal/postgres"
	"registrar/internal/search"
)

// process is a serving process.
type process struct {
	*clients
	settings *Settings
	lease    admission.Lease
	admitter *admission.Admitter
	hub      *notify.Hub
	search   *search.Search
	// listening gets the address, which has the real port if the setting says 0.
	listening chan string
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
	c.ReceiptLife = time.Duration(settings.ReceiptDays) * 24 * time.Hour
	c.Retention = settings.retention()
	p := &process{clients: c, settings: settings, search: search.New(c.Postgres), listening: make(chan string, 1)}
	if err := p.checkStores(ctx); err != nil {
		return err
	}

	ctx, outdated := context.WithCancelCause(ctx)
	defer outdated(nil)
	go p.watchFormat(ctx, outdated)

	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer p.background.Wait()
	defer stop()
	if err := p.startMetrics(running); err != nil {
		return err
	}
	if err := p.startMail(running); err != nil {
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
	if err := p.serveHTTP(ctx); err != nil || !isOutdated(context.Cause(ctx)) {
		return err
	}
	return context.Cause(ctx)
}

func isOutdated(err error) bool {
	return errors.Is(err, postgres.ErrOutdated) || errors.Is(err, ledger.ErrOutdated)
}

// watchFormat stops the process once a later release has moved a store to a format that it may not use.
func (p *process) watchFormat(ctx context.Context, stop context.CancelCauseFunc) {
	const every = 5 * time.Second
	for ticks := time.Tick(every); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		asking, cancel := context.WithTimeout(ctx, every)
		var schemaErr, ledgerErr error
		if p.Ledger != nil {
			_, ledgerErr = p.Ledger.Status(asking)
		}
		if p.Postgres != nil {
			schemaErr = p.Postgres.CheckSchema(asking)
		}
		cancel()
		for _, err := range []error{schemaErr, ledgerErr} {
			if isOutdated(err) {
				stop(err)
			}
		}
	}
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
		if p.admitter = admission.New(p.Ledger, p.Kafka, &p.lease); s.ReceiptDays > 0 {
			p.admitter.Receipts = &admission.Receipts{}
			p.background.Go(func() { p.admitter.Receipts.Run(ctx, p.Kafka) })
		}
		p.background.Go(func() { p.lease.Renew(ctx, p.Kafka) })
		p.background.Go(func() { p.admitter.Run(ctx) })
	}
	if s.has(Worker) {
		w := activities.NewWorker(p.Stores, &p.lease, p.admitter, workerID())
		p.background.Go(func() { p.temporal.RunWorker(ctx, w, p.Kafka) })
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

func (p *process) operations(admitter api.Admitter, roles api.Roles) http.Handler {
	server := &api.Server{
		PublicURL: p.settings.PublicURL, Admitter: admitter, EnrollBucket: p.settings.enrollBucket(), Catalog: catalog.New(p.Postgres, p.Ledger),
		Ledger: p.Ledger, Postgres: p.Postgres, Search: p.search, Kafka: p.Kafka, Temporal: p.temporal,
		Notifications: p.hub, AuditTopics: p.settings.AuditTopics,
		MailLinks: p.settings.linkBase(),
	}
	return server.Handler(roles)
}
