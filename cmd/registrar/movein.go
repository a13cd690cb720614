package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"registrar/api"
	"registrar/internal/movein"
)

// moveInAnswer is what the answer to an import of enrollments has beside that of any import.
type moveInAnswer struct {
	api.MoveInResult
	WorkflowID string
	Overflows  []movein.Overflow
}

// moveIn reports the check of a file of enrollments, and then follows its workflow to the end.
func (c *importCommand) moveIn(ctx context.Context, answer importAnswer) error {
	answer.printReading()
	for _, o := range answer.Overflows {
		if o.PoolID != "" {
			o.CourseID += ", in pool " + o.PoolID + ","
		}
		fmt.Printf("%s is %d over its capacity of %d\n", o.CourseID, o.Over, o.Capacity)
	}
	if c.DryRun {
		printRefused(answer.MoveInResult)
		if more := answer.Counts.Refused - len(answer.Entries); more > 0 {
			fmt.Printf("and %d more\n", more)
		}
		printCounts(answer.MoveInResult)
		fmt.Println("This was a dry run: nothing changed.")
		return nil
	}
	fmt.Printf("Workflow %s has started. It goes on if this command is stopped.\n", answer.WorkflowID)
	state, err := c.Remote.follow(ctx, answer.WorkflowID)
	for page, left := 1, state; err == nil && len(left.Result.Entries) > 0; page++ {
		printRefused(left.Result)
		left, err = readWorkflow[api.MoveInResult](ctx, &c.Remote, answer.WorkflowID, page)
	}
	if err != nil {
		return fmt.Errorf("lost sight of workflow %s: %w", answer.WorkflowID, err)
	}
	printCounts(state.Result)
	if counts := state.Result.Counts; state.Status != "COMPLETED" {
		return fmt.Errorf("the workflow is %s with %d rows left; import the file again to finish (%s)", strings.ToLower(state.Status), counts.Pending, state.Error)
	} else if counts.Refused > 0 {
		return fmt.Errorf("%d of %d rows were refused, and the others are in", counts.Refused, state.Result.Total)
	}
	return nil
}

func printRefused(result api.MoveInResult) {
	for _, e := range result.Entries {
		fmt.Printf("row %d: %s in %s: %s: %s\n", e.Row, e.UserID, e.CourseID, e.Code, e.Reason)
	}
}

func printCounts(result api.MoveInResult) {
	c := result.Counts
	fmt.Printf("%d rows: %d enrolled, %d waitlisted, %d with credits changed, %d unchanged, %d skipped as dropped, %d refused\n",
		result.Total, c.Enrolled, c.Waitlisted, c.CreditsChanged, c.Unchanged, c.Skipped, c.Refused)
}

// follow shows the progress on standard error: in place on a terminal, and else a line for each change.
func (r *remote) follow(ctx context.Context, workflowID string) (workflowState[api.MoveInResult], error) {
	end := "\n"
	if term.IsTerminal(int(os.Stderr.Fd())) {
		end = "\r"
		defer fmt.Fprintln(os.Stderr)
	}
	for shown, began := -1, time.Now(); ; {
		state, err := readWorkflow[api.MoveInResult](ctx, r, workflowID, 0)
		if err != nil {
			return state, err
		}
		if done := state.Result.Counts.Done(); done != shown {
			fmt.Fprintf(os.Stderr, "%d of %d rows%s", done, state.Result.Total, end)
			shown = done
		}
		if state.Status != "RUNNING" {
			return state, nil
		}
		if err := pause(ctx, began); err != nil {
			return state, err
		}
	}
}
