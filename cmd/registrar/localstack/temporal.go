package localstack

import (
	"context"
	"io"
	"log/slog"
	"path/filepath"
	"syscall"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/testsuite"

	"registrar/cmd/registrar/localstack/child"
)

const (
	temporalVersion = "1.7.0"
	usualUIPort     = 8233
)

// Any version will do: conda-forge's build calls itself 0.0.0.
var temporalProgram = Program{Command: "temporal", Conda: "temporalio-cli", download: downloadTemporal}

// Temporal is a running Temporal dev server, with the namespace "default".
type Temporal struct {
	Server
	UIURL string
}

// StartTemporal starts Temporal's dev server, and its UI on the first free port of uiPorts, or else on any.
func StartTemporal(ctx context.Context, o Options, uiPorts ...int) (*Temporal, error) {
	o, err := o.normalized()
	if err != nil {
		return nil, err
	}
	path, err := temporalProgram.Ensure(ctx, o.Progress)
	if err != nil {
		return nil, err
	}
	t := &Temporal{}
	if err := t.reserve(ctx, o.Port); err != nil {
		return nil, err
	}
	if err := t.reserve(ctx, uiPorts...); err != nil {
		return nil, err
	}
	t.UIURL = "http://" + t.ports[1].Addr()
	err = t.start(ctx, o, child.Spec{
		Name: "temporal", Path: path, WorkDir: o.Dir, StopSignal: syscall.SIGINT, Ready: t.ping,
		Args: []string{
			"server", "start-dev", "--ip", "127.0.0.1", "--port", t.ports[0].String(), "--ui-port", t.ports[1].String(),
			// Relative to its folder, since SQLite would take a # or ? in the path for part of a URL.
			"--db-filename", "temporal.db", "--log-level", "error",
			// By default its one connection syncs several times a commit, and on a busy machine heartbeats time out behind it.
			"--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=NORMAL",
			"--dynamic-config-value", "frontend.enableServerVersionCheck=false",
		},
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Temporal) ping(ctx context.Context) error {
	// A gRPC client that is refused once waits a second before it tries again.
	if err := dial(ctx, t.Addr()); err != nil {
		return err
	}
	c, err := client.DialContext(ctx, client.Options{HostPort: t.Addr(), Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	defer c.Close()
	_, err = c.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: client.DefaultNamespace})
	return err
}

// downloadTemporal starts a server and stops it again, since the SDK downloads only on its way to starting one.
func downloadTemporal(ctx context.Context, dir string) (string, error) {
	server, err := testsuite.StartDevServer(ctx, testsuite.DevServerOptions{
		CachedDownload: testsuite.CachedDownload{Version: "v" + temporalVersion, DestDir: dir},
		ClientOptions:  &client.Options{Logger: slog.New(slog.DiscardHandler)},
		Stdout:         io.Discard,
		Stderr:         io.Discard,
	})
	if err != nil {
		return "", err
	}
	server.Client().Close()
	_ = server.Stop() // only the file matters
	return filepath.Join(dir, "temporal-cli-v"+temporalVersion), nil
}
