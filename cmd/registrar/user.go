package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"registrar/activities"
)

type userCommand struct {
	Export exportUserCommand `cmd:"" help:"Print all that is held about a person, as JSON."`
	Erase  eraseUserCommand  `cmd:"" help:"Remove a user for good, and erase their name and email."`
}

type exportUserCommand struct {
	ID     string `arg:"" help:"The user's id."`
	Remote remote `embed:""`
}

func (c *exportUserCommand) Run(ctx context.Context) error {
	var file json.RawMessage
	if err := c.Remote.call(ctx, http.MethodGet, "/users/"+url.PathEscape(c.ID)+"/export", nil, &file); err != nil {
		return err
	}
	_, err := fmt.Printf("%s\n", file)
	return err
}

type eraseUserCommand struct {
	ID           string `arg:"" help:"The user's id."`
	ReleaseSeats bool   `env:"-" help:"Also drop their courses in the terms that are not over."`
	Yes          bool   `env:"-" help:"Confirm it. An erasure can't be undone."`
	Remote       remote `embed:""`
}

func (c *eraseUserCommand) Run(ctx context.Context) error {
	if !c.Yes {
		return errors.New("an erasure can't be undone; add --yes to go ahead")
	}
	state, err := runJob[activities.Erased](ctx, &c.Remote, "/admin/users/"+url.PathEscape(c.ID)+"/erase", map[string]bool{"releaseSeats": c.ReleaseSeats})
	if err != nil {
		return err
	}
	fmt.Printf("%s is erased: %d seats kept\n", c.ID, state.Result.SeatsKept)
	return nil
}
