package main

import (
	"context"
	"fmt"

	"registrar/cmd/registrar/app"
)

type testMailCommand struct {
	Address   string `arg:"" help:"Who gets it."`
	PublicURL string `name:"public-url" help:"Where its links lead."`
	app.MailSettings
}

func (c *testMailCommand) Run(ctx context.Context) error {
	if err := app.SendTestMail(ctx, &c.MailSettings, c.PublicURL, c.Address); err != nil {
		return err
	}
	fmt.Println("The mail server took the message.")
	return nil
}
