package child

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func sleeper(t *testing.T, dir string) *Process {
	t.Helper()
	p, err := Start(t.Context(), Spec{Name: "sleeper", Dir: dir, Path: "sleep", Args: []string{"600"}})
	require.NoError(t, err)
	t.Cleanup(p.Kill)
	return p
}

func TestALeftoverIsEndedByTheNextStart(t *testing.T) {
	dir := t.TempDir()
	leftover := sleeper(t, dir)
	sleeper(t, dir)
	require.ErrorContains(t, leftover.Wait(t.Context()), "killed")
}

func TestAProcessThatReusedThePidIsSpared(t *testing.T) {
	dir := t.TempDir()
	bystander := sleeper(t, t.TempDir())
	holder := sleeper(t, dir)
	record := fmt.Appendf(nil, "%d\n%d\n", bystander.Pid(), time.Now().Add(-time.Hour).Unix())
	require.NoError(t, os.WriteFile(filepath.Join(dir, "sleeper.pid"), record, 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), 10*pollInterval)
	defer cancel()
	require.ErrorContains(t, Run(ctx, holder.spec), "earlier run")
	holder.Kill()
	sleeper(t, dir)
	require.NoError(t, syscall.Kill(bystander.Pid(), 0))
}

func TestAPausedProcessStillStopsCleanly(t *testing.T) {
	p := sleeper(t, t.TempDir())
	p.Pause()
	require.NoError(t, p.Stop())
	require.ErrorContains(t, p.Wait(t.Context()), "terminated")
}

func TestAFailedStartShowsTheOutput(t *testing.T) {
	_, err := Start(t.Context(), Spec{
		Name: "broken", Dir: t.TempDir(), Path: "sh", Args: []string{"-c", "echo no such option; exit 3"},
		Ready: func(context.Context) error { return errors.New("not yet") },
	})
	require.ErrorContains(t, err, "exit status 3")
	require.ErrorContains(t, err, "no such option")
}

func TestAPortIsGivenOutOnce(t *testing.T) {
	reserve := func(preferred ...int) *Port {
		port, err := ReservePort(t.Context(), preferred...)
		require.NoError(t, err)
		t.Cleanup(port.Release)
		return port
	}
	first := reserve()
	require.NotEqual(t, first.Number, reserve(first.Number).Number, "reserved, with no server yet")

	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", first.Addr())
	require.NoError(t, err)
	first.Release()
	require.NotEqual(t, first.Number, reserve(first.Number).Number, "in use, with no reservation")

	require.NoError(t, listener.Close())
	require.Equal(t, first.Number, reserve(first.Number).Number)
}
