package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"registrar/cmd/registrar/loadgen"
)

type benchCommand struct {
	loadgen.Plan
	loadgen.SignIn
	URL  string `name:"url" default:"http://127.0.0.1:8080" help:"The server."`
	User string `default:"${firstAdmin}" help:"The admin who adds and removes the rehearsal's users and courses."`
	JSON bool   `name:"json" help:"Print the report as JSON."`
}

func (c *benchCommand) Run(ctx context.Context) error {
	identify, err := c.Identifier(ctx)
	if err != nil {
		return err
	}
	return c.Explain(c.rehearse(ctx, loadgen.Target{URL: c.URL, Admin: c.User, Identify: identify}))
}

func (c *benchCommand) rehearse(ctx context.Context, target loadgen.Target) (err error) {
	if err := c.Complete(ctx, target); err != nil {
		return err
	}
	fmt.Fprint(os.Stderr, c.Announcement(target))
	// Once started, these two run to their end, so that Ctrl-C leaves nothing behind.
	tidy := context.WithoutCancel(ctx)
	if err := c.Prepare(tidy, target); err != nil {
		return err
	}
	defer func() {
		fmt.Fprintln(os.Stderr, "Removing what was generated.")
		err = errors.Join(err, c.Remove(tidy, target))
	}()
	// Otherwise the events of those imports would be measured too.
	if _, err := target.AwaitEvents(ctx, 30*time.Second); err != nil {
		fmt.Fprintf(os.Stderr, "Going on anyway: %v.\n", err)
	}
	rush, err := c.Connect(ctx, target)
	if err != nil {
		return err
	}
	report := rush.Send(ctx, os.Stderr, true)
	drained, err := rush.Drain(ctx)
	if err != nil {
		return err
	}
	check, err := rush.Check(ctx, drained, target.ExportedSeats)
	if err != nil {
		return err
	}
	if report.SetCheck(check); c.JSON {
		return errors.Join(json.NewEncoder(os.Stdout).Encode(report), report.Err())
	}
	fmt.Print("\n", report, "\n")
	return report.Err()
}
