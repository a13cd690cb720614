package telemetry

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

func scrape(t *testing.T) string {
	t.Helper()
	recorder := httptest.NewRecorder()
	promhttp.Handler().ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	require.Equal(t, http.StatusOK, recorder.Code, recorder.Body)
	return recorder.Body.String()
}

func TestIDAndCodeCrossAGateway(t *testing.T) {
	answers.Reset()
	service := httptest.NewServer(Observe(Service, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.NoError(t, http.NewResponseController(w).SetWriteDeadline(time.Time{}))
		NoteCode(r.Context(), enrollment.RateLimited)
		w.WriteHeader(http.StatusTooManyRequests)
		slog.New(WithRequestIDs(slog.NewTextHandler(w, nil))).With("a", 1).InfoContext(r.Context(), "refused")
	})))
	defer service.Close()
	address, err := url.Parse(service.URL)
	require.NoError(t, err)
	gateway := Observe(Gateway, httputil.NewSingleHostReverseProxy(address))

	for sent, kept := range map[string]bool{"Trace_7.a-b": true, "": false, `a" level=ERROR`: false, strings.Repeat("a", 65): false} {
		request, recorder := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/v1/enrollments", nil), httptest.NewRecorder()
		request.Header.Set(idHeader, sent)
		gateway.ServeHTTP(recorder, request)
		ids := recorder.Header().Values(idHeader)
		require.Len(t, ids, 1)
		if kept {
			assert.Equal(t, sent, ids[0])
		} else {
			assert.Regexp(t, `^[0-9a-f]{16}$`, ids[0])
		}
		assert.Contains(t, recorder.Body.String(), "a=1 request_id="+ids[0]+"\n")
		assert.Empty(t, recorder.Header().Get(codeHeader))
	}
	for _, tier := range []string{"gateway", "service"} {
		assert.Contains(t, scrape(t), `registrar_answers_total{code="RATE_LIMITED",route="enroll",status="429",tier="`+tier+`"} 4`)
	}
}

func TestLineOutsideARequestHasNoID(t *testing.T) {
	var out bytes.Buffer
	slog.New(WithRequestIDs(slog.NewTextHandler(&out, nil))).InfoContext(t.Context(), "started")
	assert.True(t, strings.HasSuffix(out.String(), "msg=started\n"), out.String())
}

func TestOneSDKMetricTakesDifferentTags(t *testing.T) {
	base := Temporal().WithTags(map[string]string{"task_queue": "q", "unknown": "x"})
	base.WithTags(map[string]string{"operation": "Poll"}).Counter("temporal_tried").Inc(2)
	base.Counter("temporal_tried").Inc(1)
	base.Gauge("temporal_slots").Update(7)
	base.Timer("temporal_wait").Record(time.Second)
	for _, line := range []string{
		`temporal_tried_total{.*operation="Poll".*task_queue="q".*} [1-9]`, `temporal_tried_total{.*operation="".*} [1-9]`,
		`temporal_slots{.*} 7`, `temporal_wait_seconds_sum{.*} [1-9]`,
	} {
		assert.Regexp(t, line, scrape(t))
	}
}

type nowhere struct {
	http.ResponseWriter
	header http.Header
}

func (n nowhere) Header() http.Header { return n.header }
func (nowhere) WriteHeader(int)       {}

func BenchmarkObserve(b *testing.B) {
	handler := Observe(Gateway, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusAccepted) }))
	request := httptest.NewRequestWithContext(b.Context(), http.MethodPost, "/api/v1/enrollments", nil)
	var w http.ResponseWriter = nowhere{header: http.Header{}}
	b.ReportAllocs()
	for b.Loop() {
		clear(request.Header)
		handler.ServeHTTP(w, request)
	}
}
