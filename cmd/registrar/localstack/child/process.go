// Package child runs servers as child processes that can be stopped, killed, paused and restarted,
// and that never outlive their parent.
package child

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

const (
	readyTimeout = 2 * time.Minute // covers crash recovery, and a JVM on a busy machine
	stopTimeout  = 30 * time.Second
	probeTimeout = 3 * time.Second
	pollInterval = 25 * time.Millisecond
)

// Spec says how to run a program.
type Spec struct {
	Name string // names it in errors, and its files Name.log and Name.pid
	Dir  string // holds those files
	Path string
	Args []string
	Env  []string // nil inherits the parent's

	User     *syscall.Credential // nil is the parent's
	WorkDir  string              // if set, where the child runs
	ShareDir string              // if set, the child inherits this folder as descriptor 3

	StopSignal syscall.Signal // asks for a clean exit; SIGTERM by default
	KillSignal syscall.Signal // ends it at once; SIGKILL by default

	Prepare func(context.Context) error // runs before each start, once nothing is left of the last run
	Ready   func(context.Context) error // polled after each start until it returns nil
	OnDeath func(error)                 // told of an exit that neither Stop nor Kill asked for
}

// Process is a program in a process group of its own, so that Ctrl-C reaches only the parent,
// which then stops its children in order.
type Process struct {
	spec    Spec
	mu      sync.Mutex // serializes Stop, Kill, Pause, Resume and Restart
	current atomic.Pointer[run]
}

type run struct {
	pid     int
	paused  bool
	watched atomic.Bool // an exit now would be a surprise
	done    chan struct{}
	err     error // set before done closes
}

// Start runs the program and waits until it is ready. The context bounds only that wait.
func Start(ctx context.Context, spec Spec) (*Process, error) {
	spec.StopSignal = cmp.Or(spec.StopSignal, syscall.SIGTERM)
	spec.KillSignal = cmp.Or(spec.KillSignal, syscall.SIGKILL)
	if err := os.MkdirAll(spec.Dir, 0o700); err != nil {
		return nil, err
	}
	p := &Process{spec: spec}
	if err := p.start(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// Run runs the program to its end.
func Run(ctx context.Context, spec Spec) error {
	p, err := Start(ctx, spec)
	if err != nil {
		return err
	}
	defer p.Kill()
	return p.Wait(ctx)
}

// Pid is the process id of the latest run.
func (p *Process) Pid() int { return p.current.Load().pid }

// LogPath names the file that collects the output of every run.
func (p *Process) LogPath() string { return filepath.Join(p.spec.Dir, p.spec.Name+".log") }

// Wait blocks until the latest run ends, and returns an error unless its exit status was 0.
func (p *Process) Wait(ctx context.Context) error {
	r := p.current.Load()
	select {
	case <-ctx.Done():
		return fmt.Errorf("waiting for %s: %w", p.spec.Name, ctx.Err())
	case <-r.done:
		if r.err != nil {
			return p.failure("failed", r.err)
		}
		return nil
	}
}

// Stop asks for a clean exit and waits for it. It is an error if the process has to be killed instead.
// One that has already ended is left alone.
func (p *Process) Stop() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.end(p.spec.StopSignal)
}

// Kill ends the process as a crash would, and waits until it is gone.
func (p *Process) Kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.end(p.spec.KillSignal) // it is gone either way
}

// Restart kills the process if it is running, and starts it again with the same arguments.
func (p *Process) Restart(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.end(p.spec.KillSignal)
	return p.start(ctx)
}

// Pause freezes the process and its children, leaving their connections open.
func (p *Process) Pause() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current.Load().setPaused(true)
}

// Resume undoes Pause.
func (p *Process) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.current.Load().setPaused(false)
}

func (p *Process) start(ctx context.Context) error {
	r, err := p.launch(ctx)
	if err != nil {
		return fmt.Errorf("start %s: %w", p.spec.Name, err)
	}
	p.current.Store(r)
	if err := p.awaitReady(ctx, r); err != nil {
		_ = p.end(p.spec.KillSignal)
		return err
	}
	r.watched.Store(true)
	if p.spec.OnDeath != nil {
		go func() {
			<-r.done
			if r.watched.Load() {
				p.spec.OnDeath(p.failure("stopped unexpectedly", r.err))
			}
		}()
	}
	return nil
}

func (p *Process) launch(ctx context.Context) (*run, error) {
	pidFile, err := claimPidFile(ctx, filepath.Join(p.spec.Dir, p.spec.Name+".pid"), p.spec.KillSignal)
	if err != nil {
		return nil, err
	}
	defer pidFile.Close()
	if p.spec.Prepare != nil {
		if err := p.spec.Prepare(ctx); err != nil {
			return nil, err
		}
	}
	log, err := os.OpenFile(p.LogPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	cmd := exec.CommandContext(context.WithoutCancel(ctx), p.spec.Path, p.spec.Args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = p.spec.Env, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: p.spec.User}
	cmd.Dir = p.spec.WorkDir
	if p.spec.User != nil {
		cmd.Dir = "/" // ours may be closed to that user
	}
	if p.spec.ShareDir != "" {
		shared, err := os.Open(p.spec.ShareDir)
		if err != nil {
			return nil, err
		}
		defer shared.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, shared)
	}
	cmd.ExtraFiles = append(cmd.ExtraFiles, pidFile)
	if err := cmd.Start(); err != nil {
		return nil, err
	}

	r := &run{pid: cmd.Process.Pid, done: make(chan struct{})}
	dismiss, err := killAtExit(r.pid, p.spec.KillSignal)
	if err = errors.Join(err, recordPid(pidFile, r.pid)); err != nil {
		r.signal(syscall.SIGKILL)
	}
	go func() {
		r.err = cmd.Wait()
		dismiss()
		close(r.done)
	}()
	return r, err
}

func (p *Process) awaitReady(ctx context.Context, r *run) error {
	if p.spec.Ready == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	for {
		probe, cancel := context.WithTimeout(ctx, probeTimeout)
		err := p.spec.Ready(probe)
		cancel()
		if err == nil {
			return nil
		}
		select {
		case <-r.done:
			return p.failure("stopped while starting", r.err)
		case <-ctx.Done():
			return p.failure("did not become ready", fmt.Errorf("%w, after: %w", ctx.Err(), err))
		case <-time.After(pollInterval):
		}
	}
}

func (p *Process) end(signal syscall.Signal) error {
	r := p.current.Load()
	r.watched.Store(false)
	r.signal(signal)
	r.signal(syscall.SIGCONT) // someone else may have paused it
	if r.paused {
		r.setPaused(false)
	}
	select {
	case <-r.done:
		return nil
	case <-time.After(stopTimeout):
		r.signal(syscall.SIGKILL)
		<-r.done
		return fmt.Errorf("%s did not stop within %s and was killed; see %s", p.spec.Name, stopTimeout, p.LogPath())
	}
}

func (p *Process) failure(what string, cause error) error {
	if cause == nil {
		cause = errors.New("exit status 0")
	}
	return fmt.Errorf("%s %s (%w); %s ends with:\n%s", p.spec.Name, what, cause, p.LogPath(), p.LogTail(8))
}

// LogTail returns the last lines of the process's output.
func (p *Process) LogTail(lines int) string {
	log, err := os.ReadFile(p.LogPath())
	if err != nil {
		return err.Error()
	}
	all := strings.Split(strings.TrimSpace(string(log)), "\n")
	return strings.Join(all[max(0, len(all)-lines):], "\n")
}

func (r *run) ended() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

func (r *run) signal(signal syscall.Signal) {
	if !r.ended() { // afterwards the id may be someone else's
		_ = syscall.Kill(-r.pid, signal)
	}
}

func (r *run) setPaused(paused bool) {
	if r.ended() {
		return
	}
	r.paused = paused
	signal := syscall.SIGCONT
	if paused {
		signal = syscall.SIGSTOP
	}
	r.signal(signal)
	// Postgres moves each backend out of its process group.
	children, _ := (&process.Process{Pid: int32(r.pid)}).Children()
	for _, c := range children {
		_ = c.SendSignal(signal)
	}
}
