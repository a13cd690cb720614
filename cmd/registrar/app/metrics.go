package app

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"registrar/activities"
	"registrar/internal/audit"
	"registrar/internal/event"
	"registrar/internal/notify"
	"registrar/internal/telemetry"
)

// observe gives the requests of a handler ids, and counts their answers.
func (p *process) observe(handler http.Handler) http.Handler {
	if p.settings.has(Gateway) {
		return telemetry.Observe(telemetry.Gateway, handler)
	}
	return telemetry.Observe(telemetry.Service, handler)
}

// startMetrics serves /metrics until ctx ends, if a setting asks for it.
func (p *process) startMetrics(ctx context.Context) error {
	if p.settings.MetricsListen == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", p.settings.MetricsListen)
	if err != nil {
		return fmt.Errorf("REGISTRAR_METRICS_LISTEN: %w", err)
	}
	slog.InfoContext(ctx, "exporting metrics", "on", listener.Addr().String())
	stores, routes := prometheus.NewRegistry(), http.NewServeMux()
	stores.MustRegister(storeCollector{p})
	// Each scrape reads the stores, so only a few may run at once.
	routes.Handle("GET /metrics", promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, stores}, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	if p.settings.Profiles {
		addProfiles(routes)
	}
	server := &http.Server{Handler: routes, MaxHeaderBytes: 32 << 10, ReadTimeout: 10 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	p.background.Go(func() {
		if err := server.Serve(listener); ctx.Err() == nil {
			slog.ErrorContext(ctx, "no longer exporting metrics", "error", err)
		}
	})
	return nil
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("registrar_"+name, help, labels, nil)
}

var (
	roleMetric       = describe("role", "1 for each role that the process runs.", "role")
	storeUpMetric    = describe("store_up", "1 if the store answered this process during the scrape.", "store")
	ledgerOpenMetric = describe("ledger_open", "1 while the ledger admits requests.")
	pendingMetric    = describe("pending_changes", "Changes that are not yet settled.")
	epochMetric      = describe("epoch", "The newest epoch. Each try at a rebuild takes one.")
	logLagMetric     = describe("log_lag", "Records in the log that Postgres has not reached.", "partition")
	persistedMetric  = describe("log_persisted_total", "Records in the log that Postgres has passed.", "partition")
	journalMetric    = describe("journal_backlog", "Rows of the journal that are not yet relayed.")
	groupLagMetric   = describe("group_lag", "Events that a consumer group has not reached.", "group")
	deadLetterMetric = describe("dead_letters", "Open dead letters.")
	mismatchMetric   = describe("reconciliation_mismatches", "What the latest run of a pass found to mend.", "pass")
	reconciledMetric = describe("reconciliation_finished_timestamp_seconds", "When a pass last finished.", "pass")
)

// scrapeTimeout is well within the 10 s that Prometheus waits by default.
const scrapeTimeout = 3 * time.Second

// storeCollector reads the stores at each scrape. What it can't read it leaves out, since a stale
// figure or a zero would pass for health.
type storeCollector struct{ *process }

// Describe names nothing, since the metrics depend on the roles.
func (storeCollector) Describe(chan<- *prometheus.Desc) {}

func (c storeCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	// Only these two roles have every store.
	s := scrape{process: c.process, out: out, storeWide: c.settings.has(Worker, Course)}
	for role := range storesOf {
		if c.settings.has(role) {
			s.gauge(roleMetric, 1, string(role))
		}
	}
	var group sync.WaitGroup
	probe := func(store string, read func(context.Context) error) {
		group.Go(func() { s.gauge(storeUpMetric, oneIf(read(ctx) == nil), store) })
	}
	if c.Ledger != nil {
		probe("redis", s.readLedger)
	}
	if c.Kafka != nil {
		probe("kafka", s.readKafka)
	}
	if c.Postgres != nil {
		probe("postgres", s.readPostgres)
	}
	if c.temporal != nil {
		probe("temporal", c.temporal.Check)
	}
	if s.storeWide {
		group.Go(func() { s.readMail(ctx) })
		group.Go(func() { s.readOutstanding(ctx) })
		group.Go(func() { s.readJobs(ctx) })
		for name, topics := range map[string][]string{
			audit.Group: audit.Topics(c.settings.AuditTopics), notify.Group: notify.Topics(), activities.ReceiptsGroup().Name: {event.ReceiptsTopic},
		} {
			group.Go(func() {
				if lag, err := c.Kafka.GroupLag(ctx, name, topics); err == nil {
					s.gauge(groupLagMetric, lag, name)
				}
			})
		}
	}
	group.Wait()
}

type scrape struct {
	*process
	out       chan<- prometheus.Metric
	storeWide bool
}

func (s scrape) gauge(metric *prometheus.Desc, value int64, labels ...string) {
	s.out <- prometheus.MustNewConstMetric(metric, prometheus.GaugeValue, float64(value), labels...)
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

func (s scrape) readLedger(ctx context.Context) error {
	status, err := s.Ledger.Status(ctx)
	if err == nil {
		s.gauge(ledgerOpenMetric, oneIf(status.Open()))
		s.gauge(pendingMetric, int64(status.Pending))
	}
	return err
}

func (s scrape) readKafka(ctx context.Context) error {
	end, err := s.Kafka.LogEnd(ctx)
	if err != nil || !s.storeWide {
		return err
	}
	// A failure here is Postgres's, which has a probe of its own.
	if persisted, err := s.Postgres.Offsets(ctx, end.TopicID); err == nil {
		byPartition, _ := end.Lag(persisted)
		for partition, lag := range byPartition {
			label := strconv.Itoa(int(partition))
			s.gauge(logLagMetric, lag, label)
			s.out <- prometheus.MustNewConstMetric(persistedMetric, prometheus.CounterValue, float64(persisted[partition]), label)
		}
	}
	return nil
}

func (s scrape) readPostgres(ctx context.Context) error {
	epochs, err := s.Postgres.Epochs(ctx)
	if err != nil || !s.storeWide {
		return err
	}
	s.gauge(epochMetric, epochs.Newest)
	_, deadLetters, err := s.Postgres.CountDeadLetters(ctx)
	if err != nil {
		return err
	}
	s.gauge(deadLetterMetric, deadLetters)
	backlog, err := s.Postgres.JournalBacklog(ctx)
	if err != nil {
		return err
	}
	s.gauge(journalMetric, backlog)
	passes, err := s.Postgres.Reconciliations(ctx)
	for _, pass := range passes {
		s.gauge(mismatchMetric, pass.Mended, pass.Pass)
		s.gauge(reconciledMetric, pass.FinishedAt.Unix(), pass.Pass)
	}
	return err
}
