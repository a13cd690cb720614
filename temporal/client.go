// Package temporal connects the workflows to a Temporal server: the client, the worker, the schedules,
// and the ids and starters of workflows.
package temporal

import (
	"context"
	"log/slog"
	"net/url"
	"strings"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"registrar/internal/telemetry"
)

// Config says how to reach Temporal.
type Config struct {
	// Options has the address, the namespace and any credentials.
	Options client.Options
	// UIURL is where people see the Temporal UI, or empty.
	UIURL string
}

// Client starts and describes workflows, and runs workers.
type Client struct {
	client client.Client
	config Config
}

// New prepares a client without dialling.
func New(config Config) (*Client, error) {
	config.Options.Logger = log.NewStructuredLogger(slog.New(quiet{slog.Default().Handler()}))
	config.Options.MetricsHandler = telemetry.Temporal()
	c, err := client.NewLazyClient(config.Options)
	return &Client{c, config}, err
}

// Close closes the connection.
func (c *Client) Close() { c.client.Close() }

// Check returns an error unless the server answers and has the namespace. It asks within the namespace,
// since credentials for one may not be good for the server's own health check.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.client.DescribeWorkflow(ctx, persistID(0), "")
	if isNotFound(err) {
		return nil
	}
	return err
}

// UIURL returns a workflow's page in the Temporal UI, or the list of all for an empty id. It is empty
// if no setting names the UI.
func (c *Client) UIURL(workflowID string) string {
	if c.config.UIURL == "" {
		return ""
	}
	list := strings.TrimSuffix(c.config.UIURL, "/") + "/namespaces/" + url.PathEscape(c.config.Options.Namespace) + "/workflows"
	return strings.TrimSuffix(list+"/"+url.PathEscape(workflowID), "/")
}

// quiet drops the SDK's account of everything that goes well.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, level slog.Level) bool {
	return q.Handler.Enabled(ctx, level) && (level >= slog.LevelWarn || q.Handler.Enabled(ctx, slog.LevelDebug))
}

func (q quiet) WithAttrs(attrs []slog.Attr) slog.Handler { return quiet{q.Handler.WithAttrs(attrs)} }
