package temporal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/client"
	sdk "go.temporal.io/sdk/temporal"

	"registrar/workflows"
)

type schedule struct {
	id       string
	summary  string
	workflow any
	every    time.Duration
	// offset keeps the passes from all starting in the same second.
	offset time.Duration
}

// The passes come often enough that a pass, and the rebuild that it may ask for, end within a minute of a fault.
var schedules = []schedule{
	{"sweep", "Finish what a crash left pending", workflows.Sweep, 10 * time.Second, 0},
	{"reconcile-catalog", "Give the ledger Postgres's catalog", workflows.ReconcileCatalog, 20 * time.Second, 3 * time.Second},
	{"reconcile-seats", "Compare the ledger's seats with Postgres's", workflows.ReconcileSeats, 30 * time.Second, 6 * time.Second},
	{"retention", "Delete what is past its time", workflows.ApplyRetention, time.Hour, 8 * time.Second},
}

// putSchedule creates a schedule, or updates it if asked to. One that an operator paused stays paused.
func (c *Client) putSchedule(ctx context.Context, s schedule, update bool) error {
	spec := client.ScheduleSpec{Intervals: []client.ScheduleIntervalSpec{{Every: s.every, Offset: s.offset}}}
	action := &client.ScheduleWorkflowAction{
		ID: s.id, Workflow: s.workflow, TaskQueue: workerQueue, StaticSummary: s.summary,
		WorkflowExecutionTimeout: 2 * workflows.PassTimeout, WorkflowTaskTimeout: taskTimeout,
	}
	// The default would make up for every run missed in the last year.
	_, err := c.client.ScheduleClient().Create(ctx, client.ScheduleOptions{ID: s.id, Spec: spec, Action: action, CatchupWindow: s.every})
	if errors.Is(err, sdk.ErrScheduleAlreadyRunning) {
		if !update {
			return nil
		}
		err = c.client.ScheduleClient().GetHandle(ctx, s.id).Update(ctx, client.ScheduleUpdateOptions{
			DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
				current := in.Description.Schedule
				current.Spec, current.Action, current.Policy.CatchupWindow = &spec, action, s.every
				return &client.ScheduleUpdate{Schedule: &current}, nil
			},
		})
	}
	if err != nil {
		return fmt.Errorf("schedule %s: %w", s.id, err)
	}
	return nil
}
