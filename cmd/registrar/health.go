package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// healthCommand is for a container's health check, since the image has no curl.
type healthCommand struct {
	Listen string `default:"127.0.0.1:8080" help:"The address that the process serves on."`
}

func (c *healthCommand) Run(ctx context.Context) error {
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		return fmt.Errorf("REGISTRAR_LISTEN must be host:port: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	// Go dials this machine for an empty or unspecified host.
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+c.Listen+"/readyz", nil)
	if err != nil {
		return err
	}
	response, err := new(http.Transport).RoundTrip(request) // The default one would obey HTTP_PROXY.
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		body, _ := io.ReadAll(io.LimitReader(response.Body, 500))
		return fmt.Errorf("not ready: %s: %s", response.Status, strings.TrimSpace(string(body)))
	}
	fmt.Println("ready")
	return nil
}
