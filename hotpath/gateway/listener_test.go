package gateway

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cappedServer answers / at once, and holds any other request open. It returns a way to ask on a new connection.
func cappedServer(t *testing.T, most int) (ask func(path string) (net.Conn, int)) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	capped := capAt(listener, most)
	server := &http.Server{ConnState: capped.Note, ConnContext: capped.Context, ReadHeaderTimeout: time.Minute}
	server.Handler = capped.CapStreams(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	}), func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusServiceUnavailable) })
	go func() { _ = server.Serve(capped) }()
	t.Cleanup(func() { _ = server.Close() })
	return func(path string) (net.Conn, int) {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
		require.NoError(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		_, _ = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", path)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // That would wait for the end of a stream.
		if err != nil {
			return conn, 0
		}
		return conn, response.StatusCode
	}
}

func awaitStatus(t *testing.T, ask func(string) (net.Conn, int), path string, want int) {
	t.Helper()
	require.Eventually(t, func() bool {
		_, status := ask(path)
		return status == want
	}, time.Minute, 20*time.Millisecond)
}

func TestIdleConnectionsMakeWayAndBusyOnesDoNot(t *testing.T) {
	ask := cappedServer(t, 3)
	idle, _ := ask("/")
	for range 3 {
		awaitStatus(t, ask, "/busy", http.StatusOK)
	}
	_, err := idle.Read(make([]byte, 1))
	assert.ErrorIs(t, err, io.EOF)
	awaitStatus(t, ask, "/", http.StatusServiceUnavailable)
}

func TestStreamsLeaveRoomForOtherRequests(t *testing.T) {
	const stream = "/users/S1/notifications/stream"
	ask := cappedServer(t, 8)
	var last net.Conn
	for range 6 {
		var status int
		last, status = ask(stream)
		require.Equal(t, http.StatusOK, status)
	}
	_, status := ask(stream)
	assert.Equal(t, http.StatusServiceUnavailable, status)
	_, status = ask("/")
	assert.Equal(t, http.StatusOK, status)

	require.NoError(t, last.Close())
	awaitStatus(t, ask, stream, http.StatusOK)
}
