// Package telemetry gives each request an id, counts answers, and passes on the Temporal SDK's metrics.
// Its metrics go to Prometheus's default registry.
package telemetry

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"registrar/internal/enrollment"
)

const (
	idHeader = "X-Request-Id"
	// codeHeader tells a gateway the code of a service's answer, so that it need not read the body.
	codeHeader = "X-Registrar-Code"

	maxIDLength = 64
)

// Tier says who a process answers. A request that is passed on is counted once in each.
type Tier string

// The tiers.
const (
	// Gateway answers clients.
	Gateway Tier = "gateway"
	// Service answers gateways.
	Service Tier = "service"
)

// exchange is a request's context and its writer at once, so that both take one allocation.
type exchange struct {
	context.Context
	http.ResponseWriter
	route    string
	id       [1]string
	tier     Tier
	code     enrollment.Code
	began    time.Time
	answered bool
}

type exchangeKey struct{}

// Observe gives each request an id, in its context and in both headers, and counts and times its answer.
func Observe(tier Tier, next http.Handler) http.Handler {
	startAtZero(tier)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := &exchange{Context: r.Context(), ResponseWriter: w, tier: tier, route: routeOf(r), began: time.Now()}
		e.id[0] = idOf(r)
		// A proxy passes on the first, and the second is for a handler that flushes before it writes.
		r.Header[idHeader], w.Header()[idHeader] = e.id[:], e.id[:]
		next.ServeHTTP(e, r.WithContext(e))
		e.answer(http.StatusOK)
	})
}

// idOf keeps the client's id if it is safe in a log, and otherwise makes one.
func idOf(r *http.Request) string {
	if sent := r.Header[idHeader]; len(sent) > 0 && sent[0] != "" && len(sent[0]) <= maxIDLength && !strings.ContainsFunc(sent[0], foreignToID) {
		return sent[0]
	}
	var random [8]byte
	var text [16]byte
	binary.LittleEndian.PutUint64(random[:], rand.Uint64())
	hex.Encode(text[:], random[:])
	return string(text[:])
}

func foreignToID(r rune) bool {
	return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '-' && r != '_' && r != '.'
}

// NoteCode names the code that a request is about to be refused with.
func NoteCode(ctx context.Context, code enrollment.Code) {
	if e, ok := ctx.Value(exchangeKey{}).(*exchange); ok {
		e.code = code
	}
}

func (e *exchange) Value(key any) any {
	if key == (exchangeKey{}) {
		return e
	}
	return e.Context.Value(key)
}

// Unwrap lets http.ResponseController flush and set deadlines.
func (e *exchange) Unwrap() http.ResponseWriter { return e.ResponseWriter }

func (e *exchange) WriteHeader(status int) {
	if status >= http.StatusOK {
		e.answer(status)
	}
	e.ResponseWriter.WriteHeader(status)
}

func (e *exchange) Write(body []byte) (int, error) {
	e.answer(http.StatusOK)
	return e.ResponseWriter.Write(body)
}

// answer runs before the first byte, so that a stream or a download does not count as a slow answer.
func (e *exchange) answer(status int) {
	if e.answered {
		return
	}
	e.answered = true
	header := e.Header()
	header[idHeader] = e.id[:] // A proxy has added the service's copy.
	if passedOn := header[codeHeader]; len(passedOn) > 0 {
		e.code = enrollment.Code(passedOn[0])
		delete(header, codeHeader)
	} else if e.tier == Service && e.code != "" {
		header[codeHeader] = []string{string(e.code)}
	}
	count(e.tier, e.route, status, e.code, time.Since(e.began))
}
