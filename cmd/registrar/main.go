// Command registrar is a course-enrollment engine, and the tools that go with it.
package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"registrar/cmd/registrar/app"
	"registrar/internal/telemetry"
)

type cli struct {
	LogLevel  slog.Level `default:"info" help:"debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"text or json."`

	Dev      devCommand      `cmd:"" help:"Run the whole system on this machine."`
	Serve    serveCommand    `cmd:"" help:"Run some roles, or all, on stores that the settings name."`
	Migrate  migrateCommand  `cmd:"" help:"Create or update the schema and the topics, and add the first admin."`
	Verify   verifyCommand   `cmd:"" help:"Compare the ledger, the log and Postgres. Exit 1 if they differ."`
	Recover  recoverCommand  `cmd:"" help:"Ready the stores to go on from a Postgres that was restored from a backup."`
	Health   healthCommand   `cmd:"" help:"Exit 0 if the process that serves on this machine is ready."`
	Import   importCommand   `cmd:"" help:"Import a CSV or xlsx file through a running server."`
	Export   exportCommand   `cmd:"" help:"Save terms for Canvas or OneRoster through a running server."`
	Term     termCommand     `cmd:"" help:"Archive, unarchive or roll over a term through a running server."`
	Course   courseCommand   `cmd:"" help:"Cancel a course through a running server."`
	User     userCommand     `cmd:"" help:"Export or erase a person through a running server."`
	Draw     drawCommand     `cmd:"" help:"Run, rehearse or cancel a term's draw through a running server."`
	TestMail testMailCommand `cmd:"" help:"Send one message, to try the mail settings."`
	Bench    benchCommand    `cmd:"" help:"Rehearse a registration rush against a running server."`
	OpenAPI  openAPICommand  `cmd:"" name:"openapi" help:"Print the OpenAPI document."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
}

func main() {
	var args cli
	command := kong.Parse(&args, kong.Name("registrar"), kong.DefaultEnvars("REGISTRAR"),
		kong.Description("Course enrollment that never overbooks, and never loses a seat that it promised."),
		kong.Vars{"firstAdmin": app.FirstAdmin})
	slog.SetDefault(slog.New(telemetry.WithRequestIDs(args.logHandler())))
	app.TuneGC()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	command.BindTo(ctx, (*context.Context)(nil))
	err := command.Run()
	stop()
	command.FatalIfErrorf(err)
}

func (c *cli) logHandler() slog.Handler {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.NewJSONHandler(os.Stderr, options)
	}
	return slog.NewTextHandler(os.Stderr, options)
}
