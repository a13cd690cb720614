package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"registrar/api"
	"registrar/cmd/registrar/app"
)

type devCommand struct{ app.DevSettings }

func (c *devCommand) Run(ctx context.Context) error {
	return unlessStopped(ctx, app.Dev(ctx, &c.DevSettings, os.Stdout))
}

type serveCommand struct{ app.Settings }

func (c *serveCommand) Run(ctx context.Context) error {
	return unlessStopped(ctx, app.Serve(ctx, &c.Settings))
}

// unlessStopped forgives a start that was cut short by the signal to stop.
func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

type migrateCommand struct {
	app.Stores
	FirstAdmin string `default:"${firstAdmin}" help:"The id of the admin to add if there is none."`
}

func (c *migrateCommand) Run(ctx context.Context) error {
	if err := app.Migrate(ctx, &c.Stores, c.FirstAdmin); err != nil {
		return err
	}
	fmt.Println("The schema and the topics are up to date.")
	return nil
}

type verifyCommand struct {
	app.Stores
	Wait time.Duration `default:"10s" help:"How long Postgres may take to catch up with the log."`
}

func (c *verifyCommand) Run(ctx context.Context) error {
	verdict, err := app.Verify(ctx, &c.Stores, c.Wait)
	if err != nil {
		return err
	}
	for _, difference := range verdict.Differences {
		fmt.Println(difference)
	}
	if n := len(verdict.Differences); n > 0 {
		return fmt.Errorf("the stores differ in %d places", n)
	}
	fmt.Printf("The ledger, the log and Postgres agree on %d catalog entries and %d enrollments.\n", verdict.Entries, verdict.Pairs)
	return nil
}

type openAPICommand struct {
	JSON bool `name:"json" help:"Print JSON in place of YAML."`
}

func (c *openAPICommand) Run() error {
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(api.Document())
	}
	document, err := api.Document().YAML()
	if err == nil {
		_, err = os.Stdout.Write(document)
	}
	return err
}

// version is set by the linker for a release.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	_, err := fmt.Println("registrar", version)
	return err
}
