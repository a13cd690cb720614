package temporal

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/workflows"
)

// StartArchive starts archiving a term, or joins the run that does.
func (c *Client) StartArchive(ctx context.Context, job activities.TermJob) (string, error) {
	return c.startAlone(ctx, termStateID(job.TermID), "Archive term "+job.TermID, workflows.ArchiveTerm, job)
}

// StartUnarchive starts unarchiving a term, or joins the run that does.
func (c *Client) StartUnarchive(ctx context.Context, job activities.TermJob) (string, error) {
	return c.startAlone(ctx, termStateID(job.TermID), "Unarchive term "+job.TermID, workflows.UnarchiveTerm, job)
}

// termStateID is the same both ways, so that Temporal runs only one of the two at a time.
func termStateID(termID string) string { return idFor("archival", termID) }

// StartRollover starts copying a term's courses, or joins the run that does.
func (c *Client) StartRollover(ctx context.Context, job activities.RolloverJob) (string, error) {
	return c.startAlone(ctx, idFor("rollover", job.From, job.To), "Roll term "+job.From+" over into "+job.To, workflows.RollOverTerm, job)
}

// StartCancel starts cancelling a course, or joins the run that does so with the same target.
func (c *Client) StartCancel(ctx context.Context, job activities.CancelJob) (string, error) {
	task := "Cancel course " + job.CourseID
	if job.MoveTo != "" {
		task += ", and move its students to " + job.MoveTo
	}
	return c.startAlone(ctx, idFor("cancel", job.CourseID), task, workflows.CancelCourse, job)
}

var unfitForURL = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// idFor makes the one id of some work on some things. The digest tells apart those that read the same.
func idFor(work string, things ...string) string {
	joined := strings.Join(things, "\x1f")
	digest := sha256.Sum256([]byte(joined))
	return fmt.Sprintf("%s-%.150s-%x", work, unfitForURL.ReplaceAllString(joined, "-"), digest[:4])
}

const taskMemo = "task"

// startAlone starts a workflow. If one with its id is running, it joins that if the task is the same, and refuses if not.
func (c *Client) startAlone(ctx context.Context, id, task string, workflow, job any) (string, error) {
	_, err := c.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: id, TaskQueue: workerQueue, StaticSummary: task, WorkflowTaskTimeout: taskTimeout,
		Memo: map[string]any{taskMemo: task}, WorkflowExecutionErrorWhenAlreadyStarted: true,
	}, workflow, job)
	runningTask := task
	if running, ok := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); ok {
		runningTask, err = c.taskOf(ctx, id, running.RunId)
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	if runningTask != task {
		return "", enrollment.Refuse(enrollment.TermLocked, "Workflow %s is still running (%s); try again when it has ended", id, runningTask)
	}
	return id, nil
}

func (c *Client) taskOf(ctx context.Context, id, runID string) (task string, err error) {
	described, err := c.client.DescribeWorkflow(ctx, id, runID)
	if err == nil {
		err = described.GetMemoValue(taskMemo, &task)
	}
	return task, err
}
