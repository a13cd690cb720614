package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"registrar/internal/enrollment"
)

type drawCommand struct {
	Start    runDrawCommand    `cmd:"" name:"run" help:"Check out the carts that students have entered, in a seeded random order."`
	Rehearse rehearseCommand   `cmd:"" help:"Say what a draw would give, and change nothing."`
	Cancel   cancelDrawCommand `cmd:"" help:"Cancel a draw that has not begun."`
}

// drawSettings has the JSON form of the request.
type drawSettings struct {
	Term   string    `arg:"" json:"-" help:"The term's id."`
	Seed   string    `json:"seed,omitempty" help:"What the order follows from. A random number by default."`
	At     time.Time `json:"at,omitzero" help:"When it runs, as in 2027-03-15T08:00:00-04:00. Now by default."`
	Tiers  []string  `name:"tier" json:"tiers,omitempty" placeholder:"TAG" help:"A tag whose students go before the next one's. May be repeated."`
	Remote remote    `embed:"" json:"-"`
}

func drawsOf(termID string) string { return "/admin/terms/" + url.PathEscape(termID) + "/draws" }

type runDrawCommand struct {
	Settings drawSettings `embed:""`
}

func (c *runDrawCommand) Run(ctx context.Context) error {
	s := &c.Settings
	if !s.At.After(time.Now()) {
		return s.follow(ctx, s)
	}
	var started struct{ WorkflowID string }
	if err := s.Remote.call(ctx, http.MethodPost, drawsOf(s.Term), s, &started); err != nil {
		return err
	}
	fmt.Printf("Draw %s runs at %s\n", started.WorkflowID, s.At.Format(time.RFC3339))
	return nil
}

type rehearseCommand struct {
	Settings   drawSettings   `embed:""`
	Capacities map[string]int `name:"capacity" placeholder:"COURSE=SEATS" help:"A capacity to try in place of the course's own. May be repeated."`
}

func (c *rehearseCommand) Run(ctx context.Context) error {
	return c.Settings.follow(ctx, struct {
		*drawSettings
		Rehearse   bool           `json:"rehearse"`
		Capacities map[string]int `json:"capacities,omitempty"`
	}{&c.Settings, true, c.Capacities})
}

type drawReport struct {
	enrollment.DrawTotals
	Seed    json.RawMessage
	Courses []enrollment.DrawnCourse
}

func (s *drawSettings) follow(ctx context.Context, request any) error {
	state, err := runJob[drawReport](ctx, &s.Remote, drawsOf(s.Term), request)
	if err != nil {
		return err
	}
	r := state.Result
	for _, c := range r.Courses {
		if c.Short > 0 {
			fmt.Printf("%s: %d free, %d wanted, %d seated, %d short\n", c.CourseID, c.Free, c.Wanted, c.Seated, c.Short)
		}
	}
	if r.Misfits > 0 {
		fmt.Printf("warning: for %s, something that was drawn no longer fitted\n", counted(r.Misfits, "student"))
	}
	fmt.Printf("Seed %s: %s, %s, %s on waitlists. %d got their top choice, %d every first choice, and %d no seat\n",
		r.Seed, counted(r.Students, "student"), counted(r.Seated, "seat"), counted(r.Waitlisted, "place"), r.TopChoice, r.AllFirstChoices, r.NoSeat)
	return nil
}

type cancelDrawCommand struct {
	Term   string `arg:"" help:"The term's id."`
	Draw   string `arg:"" help:"The draw's id."`
	Remote remote `embed:""`
}

func (c *cancelDrawCommand) Run(ctx context.Context) error {
	if err := c.Remote.call(ctx, http.MethodDelete, drawsOf(c.Term)+"/"+url.PathEscape(c.Draw), nil, nil); err != nil {
		return err
	}
	fmt.Printf("Draw %s is cancelled\n", c.Draw)
	return nil
}
