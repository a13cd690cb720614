package telemetry

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.temporal.io/sdk/client"
)

// Temporal returns a handler for the SDK's metrics. Counters get the suffix _total, and timers _seconds.
func Temporal() client.MetricsHandler { return sdkTags{} }

// The SDK gives one metric different tags at different times, which a registry does not allow. So every
// metric has all of these labels, and Prometheus drops the empty ones.
var sdkLabels = [...]string{
	"task_queue", "worker_type", "poller_type", "workflow_type", "activity_type", "operation", "status_code", "failure_reason", "cause",
}

const sdkHelp = "From the Temporal SDK."

type sdkTags [len(sdkLabels)]string

func (t sdkTags) WithTags(tags map[string]string) client.MetricsHandler {
	for i, label := range sdkLabels {
		if value, set := tags[label]; set {
			t[i] = value
		}
	}
	return t
}

func (t sdkTags) Counter(name string) client.MetricsCounter {
	return sdkCounter{family(name+"_total", func(name string) *prometheus.CounterVec {
		return promauto.NewCounterVec(prometheus.CounterOpts{Name: name, Help: sdkHelp}, sdkLabels[:])
	}).WithLabelValues(t[:]...)}
}

func (t sdkTags) Gauge(name string) client.MetricsGauge {
	return sdkGauge{family(name, func(name string) *prometheus.GaugeVec {
		return promauto.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: sdkHelp}, sdkLabels[:])
	}).WithLabelValues(t[:]...)}
}

func (t sdkTags) Timer(name string) client.MetricsTimer {
	return sdkTimer{family(name+"_seconds", func(name string) *prometheus.HistogramVec {
		buckets := []float64{.005, .025, .1, .5, 1, 5, 30, 120}
		return promauto.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: sdkHelp, Buckets: buckets}, sdkLabels[:])
	}).WithLabelValues(t[:]...)}
}

var (
	familiesMutex sync.Mutex
	families      = map[string]any{}
)

// family registers a metric the first time that the SDK names it.
func family[Vec any](name string, register func(name string) Vec) Vec {
	familiesMutex.Lock()
	defer familiesMutex.Unlock()
	if families[name] == nil {
		families[name] = register(name)
	}
	return families[name].(Vec)
}

type (
	sdkCounter struct{ counter prometheus.Counter }
	sdkGauge   struct{ gauge prometheus.Gauge }
	sdkTimer   struct{ histogram prometheus.Observer }
)

func (c sdkCounter) Inc(n int64)             { c.counter.Add(float64(n)) }
func (g sdkGauge) Update(value float64)      { g.gauge.Set(value) }
func (t sdkTimer) Record(took time.Duration) { t.histogram.Observe(took.Seconds()) }
