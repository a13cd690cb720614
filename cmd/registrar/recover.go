package main

import (
	"context"
	"os"

	"registrar/cmd/registrar/app"
)

type recoverCommand struct {
	app.Stores
	AuditTopics []string `help:"The further topics that the audit role reads."`
}

func (c *recoverCommand) Run(ctx context.Context) error {
	return app.Recover(ctx, &c.Stores, c.AuditTopics, os.Stdout)
}
