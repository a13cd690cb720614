package telemetry

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"registrar/internal/enrollment"
)

var (
	answers = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "registrar_answers_total", Help: "Answers, by their status and the code in their body.",
	}, []string{"tier", "route", "status", "code"})
	latency = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "registrar_answer_seconds", Help: "The time from a request's headers to the first byte of its answer.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10},
	}, []string{"tier", "route"})
	droppedReceipts = promauto.NewCounter(prometheus.CounterOpts{
		Name: "registrar_receipts_dropped_total", Help: "Refusals whose receipts could not be held or sent.",
	})
)

// DropReceipts counts refusals that will have no receipt.
func DropReceipts(n int) { droppedReceipts.Add(float64(n)) }

// The routes. They are few and fixed, so that no client can make up a label.
const (
	enrollRoute = "enroll"
	adminRoute  = "admin"
	apiRoute    = "api"
	siteRoute   = "site"
	probeRoute  = "probe"
	batchRoute  = "batch"
)

func routeOf(r *http.Request) string {
	switch path := r.URL.Path; {
	case strings.HasPrefix(path, "/api/v1/enrollments") || path == "/api/v1/checkouts":
		return enrollRoute
	case strings.HasPrefix(path, "/api/v1/admin/"):
		return adminRoute
	case strings.HasPrefix(path, "/api/"):
		return apiRoute
	case path == "/gateway/admit":
		return batchRoute
	case path == "/healthz" || path == "/readyz" || strings.HasPrefix(path, "/gateway/"):
		return probeRoute
	}
	return siteRoute
}

// statusLabels spares each answer an allocation. net/http allows no status past 999.
var statusLabels = func() (labels [1000]string) {
	for status := range labels {
		labels[status] = strconv.Itoa(status)
	}
	return labels
}()

const (
	successCode = "OK"
	// otherCode is for an error that is not in the API's shape, such as a missing page.
	otherCode = "OTHER"
)

func count(tier Tier, route string, status int, code enrollment.Code, took time.Duration) {
	if status < http.StatusBadRequest {
		code = successCode
	} else if code == "" {
		code = otherCode
	}
	answers.WithLabelValues(string(tier), route, statusLabels[status], string(code)).Inc()
	latency.WithLabelValues(string(tier), route).Observe(took.Seconds())
}

// CountForwarded counts the answer to an add or drop that came from a gateway in a batch.
func CountForwarded(cause enrollment.Cause, status int, code enrollment.Code, took time.Duration) {
	route := enrollRoute
	if cause == enrollment.ByStaff {
		route = adminRoute
	}
	count(Service, route, status, code, took)
}

// startAtZero makes the series that alerts read, since rate() can't see the first rise of a new one.
func startAtZero(tier Tier) {
	answers.WithLabelValues(string(tier), enrollRoute, "202", successCode)
	answers.WithLabelValues(string(tier), enrollRoute, "503", string(enrollment.Unavailable))
	latency.WithLabelValues(string(tier), enrollRoute)
}
