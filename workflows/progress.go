package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"
)

// ProgressMemo is the key of a workflow's Progress in its memo. Unlike a query, a memo is read without a worker,
// so it also tells where a stalled or terminated workflow stopped.
const ProgressMemo = "progress"

// Progress is how far a workflow has come.
type Progress struct {
	Step string `json:"step"`
	// Done and Total count what the step works through. Both are 0 if it counts nothing.
	Done  int `json:"done"`
	Total int `json:"total"`
}

func (p Progress) String() string {
	if p.Total == 0 {
		return p.Step
	}
	return fmt.Sprintf("%s: %d of %d", p.Step, p.Done, p.Total)
}

// showProgress tells the API and the Temporal UI. Each call adds an event to the history.
func showProgress(ctx workflow.Context, p Progress) error {
	workflow.SetCurrentDetails(ctx, p.String())
	return workflow.UpsertMemo(ctx, map[string]any{ProgressMemo: p})
}
