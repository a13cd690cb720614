package stack

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
)

// connections bounds the sockets to one process, however many goroutines call it.
const connections = 256

// Client calls one process. As, Key and With return changed copies.
type Client struct {
	URL    string
	tb     testing.TB
	http   *http.Client
	header http.Header
}

func newClient(tb testing.TB, url string) Client {
	tb.Helper()
	transport := &http.Transport{MaxConnsPerHost: connections, MaxIdleConnsPerHost: connections}
	tb.Cleanup(transport.CloseIdleConnections)
	return Client{
		URL: url, tb: tb,
		http:   &http.Client{Transport: transport, Timeout: requestTimeout},
		header: http.Header{"Content-Type": {"application/json"}},
	}
}

// As sets the calling user.
func (c Client) As(userID string) Client { return c.With("X-User-Id", userID) }

// Key sets the idempotency key. With one, net/http itself sends a request again when a kept connection
// turns out to be dead, so a first call may be answered as a duplicate.
func (c Client) Key(key string) Client { return c.With("Idempotency-Key", key) }

// With sets a header.
func (c Client) With(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// Get is Do with GET.
func (c Client) Get(path string) Response {
	c.tb.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Post is Do with POST.
func (c Client) Post(path string, body any) Response {
	c.tb.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Delete is Do with DELETE.
func (c Client) Delete(path string) Response {
	c.tb.Helper()
	return c.Do(http.MethodDelete, path, nil)
}

// Do is Try, but fails the test if there is no answer.
func (c Client) Do(method, path string, body any) Response {
	c.tb.Helper()
	response, err := c.Try(c.tb.Context(), method, path, body)
	require.NoError(c.tb, err)
	return response
}

// Try sends a request, from any goroutine. A string or []byte body goes as it is, and any other as JSON.
func (c Client) Try(ctx context.Context, method, path string, body any) (_ Response, err error) {
	var payload []byte
	switch body := body.(type) {
	case nil:
	case []byte:
		payload = body
	case string:
		payload = []byte(body)
	default:
		if payload, err = json.Marshal(body); err != nil {
			return Response{}, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL+path, bytes.NewReader(payload))
	if err != nil {
		return Response{}, err
	}
	request.Header = c.header.Clone()
	response, err := c.http.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Header: response.Header, Body: answer, tb: c.tb}, err
}

// Response is an answer, read in full.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	tb     testing.TB
}

// Want fails the test unless the status is this one.
func (r Response) Want(status int) Response {
	r.tb.Helper()
	require.Equal(r.tb, status, r.Status, "status, with this body: %s", r.Body)
	return r
}

// Into decodes the body.
func (r Response) Into(target any) {
	r.tb.Helper()
	require.NoError(r.tb, json.Unmarshal(r.Body, target), "body: %s", r.Body)
}

// JSON decodes a body that is an object.
func (r Response) JSON() (object map[string]any) {
	r.tb.Helper()
	r.Into(&object)
	return object
}

// Code is the code of an error, such as COURSE_FULL. It is empty for any other body.
func (r Response) Code() string {
	var body struct {
		Code string `json:"code"`
	}
	_ = json.Unmarshal(r.Body, &body)
	return body.Code
}
