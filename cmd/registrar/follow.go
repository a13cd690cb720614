package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"registrar/api"
	"registrar/workflows"
)

// errPassing marks a failure that asking again may end.
var errPassing = errors.New("try again")

// call makes one call of the API, and decodes its answer. The path follows the prefix, and is escaped.
func (r *remote) call(ctx context.Context, method, path string, body any, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body) // Flags always encode.
	}
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(r.URL, "/")+api.Prefix+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	r.authorize(request)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("no answer from %s (--url names the server): %w; %w", r.URL, errors.Unwrap(err), errPassing)
	}
	defer func() { _ = response.Body.Close() }()
	var problem struct{ Error string }
	if response.StatusCode >= http.StatusBadRequest {
		answer = &problem
	}
	if answer != nil && json.NewDecoder(response.Body).Decode(answer) != nil {
		problem.Error = fmt.Sprintf("%s answered %s, and not as Registrar does", r.URL, response.Status)
	}
	switch status := response.StatusCode; {
	case status == http.StatusTooManyRequests || status >= http.StatusBadGateway:
		return fmt.Errorf("%s; %w", cmp.Or(problem.Error, response.Status), errPassing)
	case problem.Error != "" || status >= http.StatusBadRequest:
		return errors.New(cmp.Or(problem.Error, response.Status))
	}
	return nil
}

// workflowState is a workflow whose result is an R.
type workflowState[R any] struct {
	WorkflowID, Status, Error string
	Progress                  workflows.Progress
	Result                    R
}

// readWorkflow outlasts a restart of the server, as the workflow does. The page is that of its result's entries.
func readWorkflow[R any](ctx context.Context, r *remote, workflowID string, page int) (state workflowState[R], err error) {
	for began := time.Now(); ; {
		err = r.call(ctx, http.MethodGet, fmt.Sprintf("/admin/workflows/%s?page=%d", url.PathEscape(workflowID), page), nil, &state)
		if !errors.Is(err, errPassing) || time.Since(began) > 2*time.Minute || pause(ctx, began) != nil {
			return state, err
		}
	}
}

// runJob starts a workflow, and prints its progress on standard error until it ends.
func runJob[R any](ctx context.Context, r *remote, path string, body any) (state workflowState[R], err error) {
	var started struct{ WorkflowID string }
	if err := r.call(ctx, http.MethodPost, path, body, &started); err != nil {
		return state, err
	}
	fmt.Fprintf(os.Stderr, "Workflow %s has started. It goes on if this command is stopped.\n", started.WorkflowID)
	began := time.Now()
	for shown := (workflows.Progress{}); err == nil; err = pause(ctx, began) {
		switch state, err = readWorkflow[R](ctx, r, started.WorkflowID, 0); {
		case err != nil:
			return state, fmt.Errorf("lost sight of workflow %s: %w", started.WorkflowID, err)
		case state.Status == "COMPLETED":
			return state, nil
		case state.Status != "RUNNING":
			return state, fmt.Errorf("the workflow is %s: %s", strings.ToLower(state.Status), state.Error)
		case state.Progress != shown:
			shown = state.Progress
			fmt.Fprintln(os.Stderr, shown)
		}
	}
	return state, err
}

// pause grows with the time since the wait began, so that a short job ends at once and a long one is asked once a second.
func pause(ctx context.Context, began time.Time) error {
	select {
	case <-time.After(min(200*time.Millisecond+time.Since(began)/2, time.Second)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
