package child

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// lifeline is a pipe that nobody writes to. Its readers wake when this process ends, however it ends.
var lifeline = sync.OnceValues(func() (ends [2]*os.File, err error) {
	ends[0], ends[1], err = os.Pipe()
	return ends, err
})

// atExit leaves a shell waiting to run the script once this process is gone. Unlike a parent-death
// signal, that works on macOS too.
func atExit(script string, args ...string) (dismiss func(), err error) {
	ends, err := lifeline()
	if err != nil {
		return func() {}, err
	}
	cmd := exec.CommandContext(context.Background(), "/bin/sh", append([]string{"-c", "read _; " + script, "sh"}, args...)...)
	cmd.Stdin = ends[0]
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return func() {}, err
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}, nil
}

func killAtExit(group int, signal syscall.Signal) (dismiss func(), err error) {
	return atExit(`kill -"$1" -"$2"; kill -CONT -"$2"`, strconv.Itoa(int(signal)), strconv.Itoa(group))
}

// TempDir makes a folder that is removed once this process is gone, for servers that last as long as it does.
func TempDir() (string, error) {
	dir, err := os.MkdirTemp("", "registrar-")
	if err != nil {
		return "", err
	}
	// The delay lets those servers die first, so that they write nothing more.
	_, err = atExit(`sleep 2; rm -rf -- "$1"`, dir)
	return dir, err
}

// claimPidFile locks the file, first ending whatever an earlier run left behind. The child and its
// descendants inherit the lock, so it is free exactly when all of them are gone.
func claimPidFile(ctx context.Context, path string, kill syscall.Signal) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, stopTimeout)
	defer cancel()
	for signalled := false; ; signalled = true {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), file.Close())
		}
		if !signalled {
			killRecorded(file, kill)
		}
		select {
		case <-ctx.Done():
			err := fmt.Errorf("a process from an earlier run still has %s open; end it and try again: %w", path, ctx.Err())
			return nil, errors.Join(err, file.Close())
		case <-time.After(pollInterval):
		}
	}
}

func killRecorded(pidFile *os.File, kill syscall.Signal) {
	var pid int
	var started int64
	if _, err := fmt.Fscan(pidFile, &pid, &started); err == nil && Alive(pid, time.Unix(started, 0)) {
		_ = syscall.Kill(-pid, kill)
		_ = syscall.Kill(-pid, syscall.SIGCONT)
	}
}

func recordPid(file *os.File, pid int) error {
	if err := file.Truncate(0); err != nil {
		return err
	}
	_, err := file.WriteAt(fmt.Appendf(nil, "%d\n%d\n", pid, time.Now().Unix()), 0)
	return err
}

// Alive reports whether the process that was given this id at about that time still runs.
// It is false for another process that has the id now.
func Alive(pid int, started time.Time) bool {
	const slack = 3 * time.Second // both times are rounded to seconds
	if pid <= 1 {
		return false
	}
	p := &process.Process{Pid: int32(pid)}
	createdMillis, err := p.CreateTime()
	if err != nil || time.UnixMilli(createdMillis).Sub(started).Abs() > slack {
		return false
	}
	status, err := p.Status()
	return err == nil && !slices.Contains(status, process.Zombie)
}
