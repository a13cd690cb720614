package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"registrar/tests/stack"
)

// poll repeats try until it succeeds, and otherwise returns its last error. It is quick at first, to
// catch a short window, and then spares the processor.
func poll(timeout time.Duration, try func() error) error {
	for began := time.Now(); ; {
		err := try()
		waited := time.Since(began)
		if err == nil || waited > timeout {
			return err
		}
		time.Sleep(min(5*time.Millisecond+waited/10, 200*time.Millisecond))
	}
}

// unless returns err if there is one, and otherwise an error unless ok.
func unless(err error, ok bool, format string, args ...any) error {
	if err != nil || ok {
		return err
	}
	return fmt.Errorf(format, args...)
}

// requestTimeout is far beyond the 3 s within which a living API answers.
const requestTimeout = 10 * time.Second

func try(ctx context.Context, c stack.Client, method, path string, body any) (stack.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return c.Try(ctx, method, "/api/v1"+path, body)
}

// call returns an error for anything but success, and decodes the answer into target unless that is nil.
func call(ctx context.Context, c stack.Client, method, path string, body, target any) error {
	response, err := try(ctx, c, method, path, body)
	if err = unless(err, response.Status < http.StatusMultipleChoices, "%s %s: %d %s", method, path, response.Status, response.Body); err != nil || target == nil {
		return err
	}
	return json.Unmarshal(response.Body, target)
}
