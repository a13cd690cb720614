package stack

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack/child"
)

const (
	raceReport   = "WARNING: DATA RACE"
	linesToShow  = 60
	bytesPerRace = 8 << 10
)

// Process is a running registrar. The test fails if it dies unasked or reports a data race,
// and a failed test shows its output. As a Client, it calls the process as nobody.
type Process struct {
	Client
	child *child.Process
}

// Serve starts `registrar serve` and waits until it is ready, for which a worker must be running.
// The roles are comma-separated, or empty for all. Each env is NAME=value.
func (s *Stack) Serve(roles string, env ...string) *Process {
	s.tb.Helper()
	p := s.Launch(roles, env...)
	p.AwaitReady()
	return p
}

// Launch is Serve, but waits only for /healthz.
func (s *Stack) Launch(roles string, env ...string) *Process {
	s.tb.Helper()
	args := []string{"serve"}
	if roles != "" {
		args = append(args, "--roles", roles)
	}
	return launch(s.tb, s.Binary, args, slices.Concat(s.Env(), env))
}

// Dev starts `registrar dev`, which brings its own stores, and waits until it is ready.
func Dev(tb testing.TB, dataDir string, args ...string) *Process {
	tb.Helper()
	return DevOf(tb, "", dataDir, args...)
}

// DevOf is Dev with another binary.
func DevOf(tb testing.TB, binary, dataDir string, args ...string) *Process {
	tb.Helper()
	p := launch(tb, binary, append([]string{"dev", "--data", dataDir}, args...), nil)
	// After a kill, its stores would still be writing while the test's folders are removed.
	tb.Cleanup(func() { assert.NoError(tb, p.child.Stop()) })
	p.AwaitReady()
	return p
}

func launch(tb testing.TB, binary string, args, env []string) *Process {
	tb.Helper()
	port, err := child.ReservePort(tb.Context())
	require.NoError(tb, err)
	tb.Cleanup(port.Release)
	p := &Process{Client: newClient(tb, "http://"+port.Addr())}

	// Deaths are kept for the cleanup, since a test that has ended can't be told of them.
	deaths := make(chan error, 1)
	spec := command(tb, binary, slices.Concat(args, []string{"--listen", port.Addr()}), env)
	spec.Ready = func(ctx context.Context) error { return p.probe(ctx, "/healthz") }
	spec.OnDeath = func(err error) {
		select {
		case deaths <- err:
		default:
		}
	}
	p.child, err = child.Start(tb.Context(), spec)
	require.NoError(tb, err)
	tb.Cleanup(func() {
		p.child.Kill()
		select {
		case err := <-deaths:
			tb.Error(err)
		default:
		}
		failOnRace(tb, p.Log())
		if tb.Failed() {
			tb.Logf("registrar %s ended with:\n%s", strings.Join(spec.Args, " "), p.child.LogTail(linesToShow))
		}
	})
	return p
}

// AwaitReady waits until /readyz answers 200.
func (p *Process) AwaitReady() {
	p.tb.Helper()
	Eventually(p.tb, func(c *assert.CollectT) { assert.NoError(c, p.probe(p.tb.Context(), "/readyz")) })
}

// Kill sends SIGKILL, and waits until the process is gone.
func (p *Process) Kill() { p.child.Kill() }

// Term sends SIGTERM, and fails the test unless the process then exits with 0.
func (p *Process) Term() {
	p.tb.Helper()
	require.NoError(p.tb, p.child.Stop())
	require.NoError(p.tb, p.child.Wait(p.tb.Context()))
}

// Pause freezes the process, leaving its connections open.
func (p *Process) Pause() { p.child.Pause() }

// Resume undoes Pause.
func (p *Process) Resume() { p.child.Resume() }

// Restart kills the process if it is running, starts it again on the same address, and waits for /healthz.
func (p *Process) Restart() {
	p.tb.Helper()
	require.NoError(p.tb, p.child.Restart(p.tb.Context()))
}

// Pid is the process id of the latest run.
func (p *Process) Pid() int { return p.child.Pid() }

// Log is the output of all runs so far.
func (p *Process) Log() string {
	p.tb.Helper()
	return readLog(p.tb, p.child)
}

func (p *Process) probe(ctx context.Context, path string) error {
	response, err := p.Try(ctx, http.MethodGet, path, nil)
	if err == nil && response.Status != http.StatusOK {
		return fmt.Errorf("%s answers %d: %s", path, response.Status, response.Body)
	}
	return err
}

// Result is how a subcommand ended.
type Result struct {
	ExitCode int
	Output   string // stdout and stderr together
	tb       testing.TB
}

// Want fails the test unless the exit code is this one.
func (r Result) Want(exitCode int) Result {
	r.tb.Helper()
	require.Equal(r.tb, exitCode, r.ExitCode, "exit code, after this output:\n%s", r.Output)
	return r
}

// Run runs a subcommand on the stack's stores, to its end.
func (s *Stack) Run(args ...string) Result {
	s.tb.Helper()
	return run(s.tb, s.Binary, s.Env(), args)
}

// Run runs a subcommand with only these settings, to its end.
func Run(tb testing.TB, env []string, args ...string) Result {
	tb.Helper()
	return run(tb, "", env, args)
}

func run(tb testing.TB, binary string, env, args []string) Result {
	tb.Helper()
	spec := command(tb, binary, args, env)
	ctx, cancel := context.WithTimeout(tb.Context(), Timeout)
	defer cancel()
	process, err := child.Start(ctx, spec)
	require.NoError(tb, err)
	defer process.Kill()
	err = process.Wait(ctx)
	result := Result{Output: readLog(tb, process), tb: tb}
	failOnRace(tb, result.Output)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		result.ExitCode = exit.ExitCode()
	} else {
		require.NoError(tb, err, result.Output)
	}
	return result
}

func command(tb testing.TB, binary string, args, env []string) child.Spec {
	tb.Helper()
	if binary == "" {
		binary = Binary(tb)
	}
	// A developer's own settings might name stores that hold real data.
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "REGISTRAR_") })
	return child.Spec{
		Name: "registrar", Dir: tb.TempDir(), Path: binary, Args: args,
		Env: slices.Concat(inherited, []string{"GORACE=atexit_sleep_ms=0"}, env),
	}
}

func readLog(tb testing.TB, process *child.Process) string {
	tb.Helper()
	log, err := os.ReadFile(process.LogPath())
	require.NoError(tb, err)
	return string(log)
}

func failOnRace(tb testing.TB, output string) {
	tb.Helper()
	if _, report, found := strings.Cut(output, raceReport); found {
		tb.Errorf("registrar reported a data race:%s", report[:min(len(report), bytesPerRace)])
	}
}

// Background starts a subcommand whose address the test has to find in its log, and stops it at the test's end.
func Background(tb testing.TB, args ...string) (log func() string) {
	tb.Helper()
	process, err := child.Start(tb.Context(), command(tb, "", args, nil))
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, process.Stop()) })
	return func() string { return readLog(tb, process) }
}
