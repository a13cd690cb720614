package gateway

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"strings"
	"sync"
	"time"

	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

const (
	idempotencyHeader = "Idempotency-Key"

	// maxHeldBody covers every JSON body. These are held, so that they can be sent again; files stream through.
	maxHeldBody     = 64 << 10
	heldBodyTimeout = 10 * time.Second
	uploadTimeout   = 10 * time.Minute
)

// Proxy passes requests on to the pool, for the caller that the gateway found. Event streams end with
// stopping, since they would never finish by themselves.
func (p *Pool) Proxy(stopping context.Context, fail func(http.ResponseWriter, *http.Request, error)) http.Handler {
	proxy := &httputil.ReverseProxy{
		Rewrite: p.rewrite, Transport: p, BufferPool: &buffers{}, ErrorHandler: fail,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
		ModifyResponse: func(response *http.Response) error {
			if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
				body := response.Body
				response.Body = &eventStream{body, context.AfterFunc(stopping, func() { _ = body.Close() })}
			}
			return nil
		},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, getBody, err := takeBody(w, r)
		if err != nil {
			fail(w, r, enrollment.Invalid("body", "did not arrive in full"))
			return
		}
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		r = r.WithContext(ctx)
		r.Body, r.GetBody = body, getBody
		proxy.ServeHTTP(w, r)
	})
}

func (p *Pool) rewrite(r *httputil.ProxyRequest) {
	header := r.Out.Header
	vouch(header, p.ServiceKey, identity.From(r.In.Context()).Actor)
	r.Out.URL.RawQuery = r.In.URL.RawQuery
	// For an answer that has the system's own address in it.
	header.Set("X-Forwarded-Host", cmp.Or(r.In.Header.Get("X-Forwarded-Host"), r.In.Host))
	header["X-Forwarded-Proto"] = r.In.Header["X-Forwarded-Proto"]
	header.Del("Expect")
	// net/http itself repeats a request that has either of these, even empty, when a connection breaks.
	header.Del("X-Idempotency-Key")
	header.Del(idempotencyHeader)
}

// takeBody returns the body to pass on, and for a small one a way to start it again.
func takeBody(w http.ResponseWriter, r *http.Request) (body io.ReadCloser, again func() (io.ReadCloser, error), err error) {
	if r.ContentLength == 0 {
		return nil, nil, nil
	}
	control := http.NewResponseController(w)
	var held []byte
	if r.ContentLength <= maxHeldBody {
		_ = control.SetReadDeadline(time.Now().Add(heldBodyTimeout))
		if held, err = io.ReadAll(io.LimitReader(r.Body, maxHeldBody+1)); err != nil {
			return nil, nil, err
		}
		if len(held) <= maxHeldBody {
			again = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(held)), nil }
			return io.NopCloser(bytes.NewReader(held)), again, nil
		}
	}
	_ = control.SetReadDeadline(time.Now().Add(uploadTimeout))
	// Otherwise net/http would hold a refusal back until more of the upload has come.
	w.Header().Set("Connection", "close")
	return io.NopCloser(io.MultiReader(bytes.NewReader(held), r.Body)), nil, nil
}

// eventStream ends cleanly however it was cut off: its client reconnects, and resumes from the last whole event.
type eventStream struct {
	io.ReadCloser
	release func() bool
}

func (s *eventStream) Read(buffer []byte) (int, error) {
	n, err := s.ReadCloser.Read(buffer)
	if err != nil {
		err = io.EOF
	}
	return n, err
}

func (s *eventStream) Close() error {
	s.release()
	return s.ReadCloser.Close()
}

// buffers spares each answer an allocation of 32 KiB.
type buffers struct{ pool sync.Pool }

type buffer = [32 << 10]byte

func (b *buffers) Get() []byte {
	if spare, ok := b.pool.Get().(*buffer); ok {
		return spare[:]
	}
	return new(buffer)[:]
}

func (b *buffers) Put(used []byte) { b.pool.Put((*buffer)(used)) }
