package upgrade_test

import (
	"net/http"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"

	"registrar/api/client"
	"registrar/tests/stack"
)

// awaitRunning waits until so many workflows of these types run, and returns their ids.
func (c *campus) awaitRunning(count int, types string) (ids []string) {
	c.t.Helper()
	await(c, count, func() int {
		list, err := c.stack.Temporal.ListWorkflow(c.t.Context(), &workflowservice.ListWorkflowExecutionsRequest{
			Query: "ExecutionStatus = 'Running' AND WorkflowType IN (" + types + ")",
		})
		require.NoError(c.t, err)
		ids = nil
		for _, workflow := range list.GetExecutions() {
			ids = append(ids, workflow.GetExecution().GetWorkflowId())
		}
		return len(ids)
	})
	return ids
}

// awaitEndlessWorkflows returns the first run of each: six partitions, the relay and two consumers.
func (c *campus) awaitEndlessWorkflows() map[string]string {
	c.t.Helper()
	firstRuns := map[string]string{}
	for _, id := range c.awaitRunning(9, "'PersistPartition', 'RelayJournal', 'ConsumeEvents'") {
		firstRuns[id] = c.firstRun(id)
	}
	return firstRuns
}

// firstRun stays the same when a workflow continues as new, but not when it fails and is started again.
func (c *campus) firstRun(id string) string {
	c.t.Helper()
	described, err := c.stack.Temporal.DescribeWorkflow(c.t.Context(), id, "")
	require.NoError(c.t, err)
	info := described.RawResponse.GetWorkflowExecutionInfo()
	require.Equal(c.t, enums.WORKFLOW_EXECUTION_STATUS_RUNNING, info.GetStatus(), id)
	require.NotEmpty(c.t, info.GetFirstRunId(), id)
	return info.GetFirstRunId()
}

func (c *campus) startWorkflow(method, path string, body any) (id string) {
	c.t.Helper()
	var started client.StartedWorkflow
	c.admin(method, path, body).Want(http.StatusAccepted).Into(&started)
	return started.WorkflowID
}

func (c *campus) awaitCompleted(ids ...string) {
	c.t.Helper()
	for _, id := range ids {
		var state client.WorkflowState
		await(c, true, func() bool {
			c.admin(http.MethodGet, "/admin/workflows/"+id, nil).Want(http.StatusOK).Into(&state)
			return state.Status != client.WorkflowStateStatusRUNNING
		})
		require.Equal(c.t, client.WorkflowStateStatusCOMPLETED, state.Status, "%+v", state)
	}
}

const (
	holdPurge = "ALTER TABLE dead_letter_results ADD CONSTRAINT stuck CHECK (outcome = 'WAITING')"
	freePurge = "ALTER TABLE dead_letter_results DROP CONSTRAINT stuck"
)

// startPurge leaves a purge halfway: it has chosen its entry, and can't record a result.
func startPurge(c *campus, letter client.DeadLetter) (id string) {
	c.exec(holdPurge)
	id = c.purge(letter)
	await(c, true, func() bool {
		described, err := c.stack.Temporal.DescribeWorkflow(c.t.Context(), id, "")
		require.NoError(c.t, err)
		pending := described.RawResponse.GetPendingActivities()
		return len(pending) == 1 && pending[0].GetActivityType().GetName() == "PurgeDeadLetters"
	})
	return id
}

func startRelease(c *campus) (id string) {
	c.admin(http.MethodDelete, "/admin/users/removed", nil).Want(http.StatusNoContent)
	return c.awaitRunning(1, "'ReleaseSeats'")[0]
}

func checkWorkflows(c *campus, firstRuns map[string]string, unfinished []string) {
	for id, firstRun := range firstRuns {
		// To answer, today's code has to replay the release's history.
		stack.Eventually(c.t, func(t *assert.CollectT) {
			_, err := c.stack.Temporal.QueryWorkflow(c.t.Context(), id, "", "status")
			assert.NoError(t, err, id)
		})
		assert.Equal(c.t, firstRun, c.firstRun(id), id)
	}
	c.awaitCompleted(unfinished...)
	c.awaitPlaces("purging", places{})
	c.awaitPlaces("replaying", places{"REPLAYING": "CONFIRMED"})
	await(c, []string{"CANCELLED"}, func() []string { return c.column("SELECT status FROM enrollments WHERE user_id = 'removed'") })
}
