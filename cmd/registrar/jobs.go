package main

import (
	"context"
	"fmt"
	"net/url"

	"registrar/activities"
	"registrar/workflows"
)

type termCommand struct {
	Archive   archiveCommand   `cmd:"" help:"Make a term history: it takes no more changes, and its waitlists end."`
	Unarchive unarchiveCommand `cmd:"" help:"Let an archived term take changes again."`
	Rollover  rolloverCommand  `cmd:"" help:"Copy a term's courses into another term, with no students."`
}

type courseCommand struct {
	Cancel cancelCommand `cmd:"" help:"Remove a course, and drop its students or move them to another."`
}

type archiveCommand struct {
	Term   string `arg:"" help:"The term's id."`
	Remote remote `embed:""`
}

func (c *archiveCommand) Run(ctx context.Context) error {
	return c.run(ctx, "archive")
}

type unarchiveCommand archiveCommand

func (c *unarchiveCommand) Run(ctx context.Context) error {
	return (*archiveCommand)(c).run(ctx, "unarchive")
}

func (c *archiveCommand) run(ctx context.Context, verb string) error {
	state, err := runJob[workflows.Archival](ctx, &c.Remote, "/admin/terms/"+url.PathEscape(c.Term)+"/"+verb, nil)
	if err != nil {
		return err
	}
	if a := state.Result; a.Archived {
		fmt.Printf("%s is archived: %s, %s, %s ended\n", a.TermID, counted(a.Courses, "course"), counted(a.Enrollments, "enrollment"), counted(a.WaitsEnded, "wait"))
	} else {
		fmt.Printf("%s takes changes again: %s, %s\n", a.TermID, counted(a.Courses, "course"), counted(a.Enrollments, "enrollment"))
	}
	return nil
}

type rolloverCommand struct {
	Term   string `arg:"" help:"The term to copy from."`
	To     string `required:"" help:"The term to copy into, which must exist."`
	Remote remote `embed:""`
}

func (c *rolloverCommand) Run(ctx context.Context) error {
	state, err := runJob[activities.RolledOver](ctx, &c.Remote, "/admin/terms/"+url.PathEscape(c.Term)+"/rollover", map[string]string{"to": c.To})
	if err != nil {
		return err
	}
	result := state.Result
	for _, skipped := range result.Skipped {
		fmt.Printf("skipped %s: %s\n", skipped.CourseID, skipped.Reason)
	}
	if result.DatesCleared > 0 {
		fmt.Printf("warning: %s lost the dates of meetings or reserves, because %s or %s has no startsOn\n", counted(result.DatesCleared, "course"), c.Term, c.To)
	}
	fmt.Printf("%s and %s created, %d there already, %d skipped\n", counted(result.Created, "course"), counted(result.Pools, "pool"), result.Existing, result.SkippedCount)
	return nil
}

type cancelCommand struct {
	Course string `arg:"" help:"The course's id."`
	Reason string `required:"" help:"Why. The students see it."`
	MoveTo string `placeholder:"COURSE" help:"A course of the same term, for the students who fit."`
	Remote remote `embed:""`
}

type cancelReport struct {
	activities.Cancelled
	NotMoved []struct{ UserID, Code, Reason string }
}

func (c *cancelCommand) Run(ctx context.Context) error {
	state, err := runJob[cancelReport](ctx, &c.Remote, "/admin/courses/"+url.PathEscape(c.Course)+"/cancel", map[string]string{"reason": c.Reason, "moveTo": c.MoveTo})
	if err != nil {
		return err
	}
	for page, left := 1, state; len(left.Result.NotMoved) > 0; page++ {
		for _, student := range left.Result.NotMoved {
			fmt.Printf("%s was not moved: %s: %s\n", student.UserID, student.Code, student.Reason)
		}
		if left, err = readWorkflow[cancelReport](ctx, &c.Remote, state.WorkflowID, page); err != nil {
			return fmt.Errorf("the course is cancelled, but the list above may lack students: %w", err)
		}
	}
	fmt.Printf("%s is cancelled: %d moved, %d dropped, %s ended\n", c.Course, state.Result.Moved, state.Result.Dropped, counted(state.Result.Waitlisted, "wait"))
	return nil
}

// counted puts a number before a noun whose plural ends in s.
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
