package temporal

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/workflowservice/v1"
)

// JobKind sorts the workflows that an admin starts.
type JobKind string

// The kinds that leave a trace in Postgres while they run.
const (
	ArchiveJob JobKind = "archive"
	DrawJob    JobKind = "draw"
	EraseJob   JobKind = "erase"
)

// jobKinds is by the workflow's type.
var jobKinds = map[string]JobKind{
	"ArchiveTerm": ArchiveJob, "UnarchiveTerm": ArchiveJob, "RunDraw": DrawJob, "EraseUser": EraseJob,
	"RollOverTerm": "rollover", "CancelCourse": "cancel", "ImportEnrollments": "import",
	"ReplayDeadLetters": "replay", "PurgeDeadLetters": "purge",
}

// JobKinds lists them all.
func JobKinds() []JobKind { return slices.Compact(slices.Sorted(maps.Values(jobKinds))) }

// Job is a running workflow that an admin started.
type Job struct {
	ID        string
	Kind      JobKind
	StartedAt time.Time
}

// RunningJobs goes by Temporal's index, which may be a second or two behind.
func (c *Client) RunningJobs(ctx context.Context) (jobs []Job, _ error) {
	request := &workflowservice.ListWorkflowExecutionsRequest{Query: fmt.Sprintf(
		"ExecutionStatus = 'Running' AND TaskQueue = '%s' AND WorkflowType IN ('%s')", workerQueue, strings.Join(slices.Sorted(maps.Keys(jobKinds)), "', '"))}
	for {
		page, err := c.client.ListWorkflow(ctx, request)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrNoAnswer, err)
		}
		for _, run := range page.GetExecutions() {
			jobs = append(jobs, Job{run.GetExecution().GetWorkflowId(), jobKinds[run.GetType().GetName()], run.GetStartTime().AsTime()})
		}
		if request.NextPageToken = page.GetNextPageToken(); len(request.NextPageToken) == 0 {
			return jobs, nil
		}
	}
}

// Terminate ends a workflow at once, unless it has ended.
func (c *Client) Terminate(ctx context.Context, id, reason string) error {
	if err := c.client.TerminateWorkflow(ctx, id, "", reason); err != nil && !isNotFound(err) {
		return fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return nil
}

// RetentionRuns counts the runs of the retention schedule that have succeeded since a moment.
func (c *Client) RetentionRuns(ctx context.Context, since time.Time) (int64, error) {
	counted, err := c.client.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: fmt.Sprintf(
		"ExecutionStatus = 'Completed' AND WorkflowType = 'ApplyRetention' AND CloseTime > '%s'", since.UTC().Format(time.RFC3339))})
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrNoAnswer, err)
	}
	return counted.GetCount(), nil
}
