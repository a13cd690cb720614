package gateway

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/identity"
)

const testKey = "service-key"

func failPlainly(w http.ResponseWriter, _ *http.Request, err error) {
	status := http.StatusServiceUnavailable
	if w.Header().Get("WWW-Authenticate") != "" {
		status = http.StatusUnauthorized
	}
	http.Error(w, err.Error(), status)
}

func startInstance(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	t.Helper()
	server := httptest.NewServer(Behind(testKey, handler, failPlainly))
	t.Cleanup(server.Close)
	return server
}

// front is a gateway's proxy, which takes every caller for Ann. It probes nothing.
type front struct {
	*Pool
	t       *testing.T
	address string
	stop    context.CancelFunc
}

func startFront(t *testing.T, servers ...*httptest.Server) front {
	t.Helper()
	service := Service{Role: "test", ServiceKey: testKey}
	for _, server := range servers {
		service.URLs = append(service.URLs, &url.URL{Scheme: "http", Host: server.Listener.Addr().String()})
	}
	stopping, stop := context.WithCancel(t.Context())
	pool := NewPool(service)
	proxy := pool.Proxy(stopping, failPlainly)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ann := identity.Caller{Actor: enrollment.Actor{ID: "ann", Role: enrollment.Student, Name: "Änn\n+"}}
		proxy.ServeHTTP(w, r.WithContext(identity.With(r.Context(), ann)))
	}))
	t.Cleanup(server.Close)
	t.Cleanup(stop)
	pool.instances[0].mark(ready) // So it is tried first.
	return front{pool, t, server.Listener.Addr().String(), stop}
}

func (f front) open(method string, body io.Reader, header http.Header) *http.Response {
	f.t.Helper()
	request, err := http.NewRequestWithContext(f.t.Context(), method, "http://"+f.address+"/a%2Fb?c=d;e", body)
	require.NoError(f.t, err)
	if header != nil {
		request.Header = header
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(f.t, err)
	return response
}

func (f front) call(method string, body io.Reader, header http.Header) (int, string) {
	f.t.Helper()
	response := f.open(method, body, header)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(f.t, err)
	return response.StatusCode, string(answer)
}

func countBody(w http.ResponseWriter, r *http.Request) {
	n, _ := io.Copy(io.Discard, r.Body)
	_, _ = fmt.Fprint(w, n)
}

func TestServiceSeesOnlyWhatTheGatewayFound(t *testing.T) {
	f := startFront(t, startInstance(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, enrollment.Actor{ID: "ann", Role: enrollment.Student, Name: "Änn\n+"}, identity.From(r.Context()).Actor)
		assert.NotContains(t, fmt.Sprint(r.Header), "forged")
		_, _ = io.WriteString(w, r.RequestURI)
	}))
	header := http.Header{"Connection": {userHeader + ", " + roleHeader}}
	for _, name := range []string{identity.UserHeader, "Authorization", "Cookie", "X-Forwarded-For", keyHeader, userHeader, roleHeader, nameHeader} {
		header.Set(name, "forged")
	}
	_, answer := f.call(http.MethodGet, nil, header)
	assert.Equal(t, "/a%2Fb?c=d;e", answer)
}

func TestRequestIsRepeatedOnlyIfItCannotActTwice(t *testing.T) {
	for name, c := range map[string]struct {
		method   string
		header   http.Header
		repeated bool
	}{
		"a read":                        {http.MethodGet, nil, true},
		"a write":                       {http.MethodDelete, nil, false},
		"a key that nobody remembers":   {http.MethodPost, http.Header{idempotencyHeader: {"k"}}, false},
		"an empty key":                  {http.MethodPost, http.Header{idempotencyHeader: {""}}, false},
		"a key that only net/http uses": {http.MethodPost, http.Header{"X-Idempotency-Key": {"k"}}, false},
	} {
		t.Run(name, func(t *testing.T) {
			var crashing atomic.Bool
			var acted atomic.Int64
			f := startFront(t, startInstance(t, func(http.ResponseWriter, *http.Request) {
				if crashing.Load() {
					acted.Add(1)
					panic(http.ErrAbortHandler)
				}
			}), startInstance(t, countBody))
			f.call(http.MethodGet, nil, nil) // It is on a kept connection that net/http repeats requests.
			crashing.Store(true)

			status, answer := f.call(c.method, strings.NewReader("12345"), c.header)
			if c.repeated {
				assert.Equal(t, "5", answer)
			} else {
				assert.Equal(t, http.StatusServiceUnavailable, status)
				assert.Contains(t, answer, "may have taken effect")
				assert.EqualValues(t, 1, acted.Load())
			}
		})
	}
}

type zeros struct{}

func (zeros) Read(buffer []byte) (int, error) { return len(buffer), nil }

func TestUploadSkipsADeadInstance(t *testing.T) {
	dead := startInstance(t, countBody)
	f := startFront(t, dead, startInstance(t, countBody))
	dead.Close()
	_, answer := f.call(http.MethodPost, io.LimitReader(zeros{}, 64<<20), nil)
	assert.Equal(t, fmt.Sprint(64<<20), answer)
}

func TestRefusalDoesNotWaitForTheUpload(t *testing.T) {
	f := startFront(t, startInstance(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusRequestEntityTooLarge) }))
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", f.address)
	require.NoError(t, err)
	defer conn.Close()
	require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = io.WriteString(conn, "POST / HTTP/1.1\r\nHost: gateway\r\nContent-Length: 100000000\r\n\r\n")
	require.NoError(t, err)
	line, err := bufio.NewReader(conn).ReadString('\n')
	require.NoError(t, err)
	assert.Contains(t, line, "413")
}

func TestFrozenInstance(t *testing.T) {
	arrived := make(chan struct{}, 1)
	frozen := startInstance(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server watch for the client to go.
		arrived <- struct{}{}
		<-r.Context().Done()
	})
	f := startFront(t, frozen, startInstance(t, countBody))
	assert.ErrorContains(t, f.Forwarder().Admit(forwarded("k")).Err, "The outcome is open")
	assert.Error(t, f.Ready())
	<-arrived

	// A read has no deadline of its own, and moves on when the probes give up.
	f = startFront(t, frozen, startInstance(t, countBody))
	go func() {
		<-arrived
		f.instances[0].endWaits()
	}()
	status, _ := f.call(http.MethodGet, nil, nil)
	assert.Equal(t, http.StatusOK, status)
}

func TestProbesRankInstances(t *testing.T) {
	withStatus := func(status int) *httptest.Server {
		return startInstance(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
	}
	otherKey := httptest.NewServer(Behind("other", http.NotFoundHandler(), failPlainly))
	defer otherKey.Close()
	dead := withStatus(http.StatusNoContent)
	f := startFront(t, otherKey, withStatus(http.StatusOK), dead,
		withStatus(http.StatusServiceUnavailable), withStatus(http.StatusNoContent), withStatus(http.StatusNoContent))
	dead.Close()
	for _, i := range f.instances {
		found, _ := f.probe(t.Context(), i)
		i.mark(found)
	}
	assert.ElementsMatch(t, f.instances[4:], []*instance{f.pick(nil), f.pick(nil)})
	assert.Same(t, f.instances[3], f.pick(f.instances[4:]))
	assert.Same(t, f.instances[2], f.pick(f.instances[3:]))
	assert.Nil(t, f.pick(f.instances[2:]))
}

func TestStreams(t *testing.T) {
	serve := func(contentType string, after func(*http.Request)) (front, *bufio.Reader) {
		f := startFront(t, startInstance(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = io.WriteString(w, "first\n")
			_ = http.NewResponseController(w).Flush()
			after(r)
		}))
		response := f.open(http.MethodGet, nil, nil)
		t.Cleanup(func() { _ = response.Body.Close() })
		reader := bufio.NewReader(response.Body)
		line, err := reader.ReadString('\n')
		require.NoError(t, err)
		require.Equal(t, "first\n", line)
		return f, reader
	}

	f, events := serve("text/event-stream", func(r *http.Request) { <-r.Context().Done() })
	f.stop()
	_, err := io.ReadAll(events)
	assert.NoError(t, err, "an event stream ends when the gateway stops")

	breakOff := make(chan struct{})
	_, file := serve("text/csv", func(*http.Request) {
		<-breakOff
		panic(http.ErrAbortHandler)
	})
	close(breakOff)
	_, err = io.ReadAll(file)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF, "part of a file must not pass for all of it")
}
