package loadgen

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// call makes one request outside the load, and returns the body of a successful answer.
func (t Target) call(ctx context.Context, userID, method, path string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(t.URL, "/")+"/api/v1"+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set(t.Identify(userID))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusBadRequest {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	refusal := &refusedError{request: method + " " + path, status: response.StatusCode}
	_ = json.NewDecoder(response.Body).Decode(refusal)
	return nil, refusal
}

type refusedError struct {
	request string
	status  int
	Message string `json:"error"`
}

func (e *refusedError) Error() string {
	return fmt.Sprintf("%s answered %d: %s", e.request, e.status, e.Message)
}

// ask is call for an answer in JSON. It waits out a 429 or 503 for a while.
func (t Target) ask(ctx context.Context, userID, method, path string, body []byte, into any) error {
	for tries := 1; ; tries++ {
		answer, err := t.call(ctx, userID, method, path, body)
		if err == nil {
			defer func() { _ = answer.Close() }()
			return json.NewDecoder(answer).Decode(into)
		}
		refusal, refused := errors.AsType[*refusedError](err)
		if !refused || (refusal.status != http.StatusTooManyRequests && refusal.status != http.StatusServiceUnavailable) || tries == 20 {
			return err
		}
		if err := sleep(ctx, 500*time.Millisecond); err != nil {
			return err
		}
	}
}

func (t Target) send(ctx context.Context, method, path string, body []byte) error {
	return t.ask(ctx, t.Admin, method, path, body, new(any))
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// await asks a question until the answer is yes, for at most timeout, and says how long that took.
func await(ctx context.Context, every, timeout time.Duration, what string, done func() (bool, error)) (time.Duration, error) {
	for began := time.Now(); ; {
		if ok, err := done(); ok || err != nil {
			return time.Since(began), err
		}
		if time.Since(began) > timeout {
			return timeout, fmt.Errorf("waited %s for %s", timeout, what)
		}
		if err := sleep(ctx, every); err != nil {
			return 0, err
		}
	}
}

// system is what the rehearsal reads of /admin/system.
type system struct {
	Lag      *struct{ Total int64 }
	EventLag map[string]int64
}

func (t Target) awaitSystem(ctx context.Context, timeout time.Duration, what string, done func(system) bool) (time.Duration, error) {
	return await(ctx, 100*time.Millisecond, timeout, what, func() (bool, error) {
		var s system
		err := t.ask(ctx, t.Admin, http.MethodGet, "/admin/system", nil, &s)
		return done(s), err
	})
}

// AwaitEvents waits until the audit trail and the notifications have every event, and says how long that took.
func (t Target) AwaitEvents(ctx context.Context, timeout time.Duration) (time.Duration, error) {
	return t.awaitSystem(ctx, timeout, "audit and notifications to catch up", func(s system) bool {
		for _, lag := range s.EventLag {
			if lag > 0 {
				return false
			}
		}
		return len(s.EventLag) > 0
	})
}
