package temporal

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/workflows"
)

// workerQueue is the task queue of the worker role.
const workerQueue = "registrar"

// taskTimeout is how long a workflow waits for a worker that died while deciding its next step.
const taskTimeout = 4 * time.Second

// ErrNoAnswer means that Temporal failed a call.
var ErrNoAnswer = errors.New("temporal")

func persistID(partition int32) string { return fmt.Sprintf("persist-partition-%d", partition) }

// uniqueID makes an id that reads well in a list: what, when, and something to tell two apart.
func uniqueID(what string) string {
	return what + "-" + time.Now().UTC().Format("20060102T150405Z") + "-" + strings.ToLower(rand.Text()[:6])
}

// start starts a workflow unless one with its id is running.
func (c *Client) start(ctx context.Context, queue, id, summary string, workflow any, args ...any) (string, error) {
	_, err := c.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: id, TaskQueue: queue, StaticSummary: summary, WorkflowTaskTimeout: taskTimeout,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}, workflow, args...)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return id, nil
}

// StartReplay starts replaying dead letters, and returns the workflow's id.
func (c *Client) StartReplay(ctx context.Context, s activities.Selection) (string, error) {
	return c.start(ctx, workerQueue, uniqueID("replay-dead-letters"), "Replay dead letters", workflows.ReplayDeadLetters, s)
}

// StartPurge starts purging dead letters, and returns the workflow's id.
func (c *Client) StartPurge(ctx context.Context, s activities.Selection) (string, error) {
	return c.start(ctx, workerQueue, uniqueID("purge-dead-letters"), "Purge dead letters", workflows.PurgeDeadLetters, s)
}

// StartReconcile starts every reconciliation pass, and returns the workflow's id.
func (c *Client) StartReconcile(ctx context.Context) (string, error) {
	return c.start(ctx, workerQueue, uniqueID("reconcile"), "Reconcile now", workflows.Reconcile)
}

// StartRelease starts dropping the courses of a removed user, or of all if userID is empty.
func (c *Client) StartRelease(ctx context.Context, userID string) error {
	id := uniqueID(strings.TrimSuffix("release-seats-"+userID, "-"))
	_, err := c.start(ctx, workerQueue, id, "Drop the courses of removed users", workflows.ReleaseSeats, userID)
	return err
}

// Run is the state of a workflow's latest run.
type Run struct {
	// Type names the workflow's function.
	Type string
	// Status is RUNNING, COMPLETED, FAILED, CANCELED, TERMINATED or TIMED_OUT.
	Status string
	Result any
	Error  string
	// Progress is the last that the workflow showed, if it shows any.
	Progress *workflows.Progress
}

// Describe looks up one of this product's workflows.
func (c *Client) Describe(ctx context.Context, workflowID string) (Run, error) {
	described, err := c.client.DescribeWorkflow(ctx, workflowID, "")
	// The namespace may be shared with workflows that are none of a registrar's business.
	if isNotFound(err) || (err == nil && !strings.HasPrefix(described.TaskQueueName, workerQueue)) {
		return Run{}, enrollment.Refuse(enrollment.NotFound, "Workflow %s was not found", workflowID)
	}
	if err != nil {
		return Run{}, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	info := described.RawResponse.GetWorkflowExecutionInfo()
	run := Run{Status: strings.TrimPrefix(enums.WorkflowExecutionStatus_name[int32(info.GetStatus())], "WORKFLOW_EXECUTION_STATUS_")}
	run.Type = info.GetType().GetName()
	if memo, shown := info.GetMemo().GetFields()[workflows.ProgressMemo]; shown {
		if err := converter.GetDefaultDataConverter().FromPayload(memo, &run.Progress); err != nil {
			return Run{}, fmt.Errorf("reading the progress of %s: %w", workflowID, err)
		}
	}
	if info.GetCloseTime() == nil || info.GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW {
		return Run{Type: run.Type, Status: "RUNNING", Progress: run.Progress}, nil
	}
	err = c.client.GetWorkflow(ctx, workflowID, info.GetExecution().GetRunId()).Get(ctx, &run.Result)
	if err != nil && info.GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_COMPLETED {
		run.Error = cmp.Or(workflows.Refusal(err), err.Error())
	} else if err != nil {
		return Run{}, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return run, nil
}

func isNotFound(err error) bool {
	_, missing := errors.AsType[*serviceerror.NotFound](err)
	return missing
}
