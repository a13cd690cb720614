package localstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// Program says how to find an executable, and how to install it when it is missing.
type Program struct {
	Command    string
	MinMajor   int    // the oldest major version that will do
	Conda      string // its conda-forge package
	Apt, Brew  []string
	Places     []string // patterns for folders to search after PATH
	exactMajor int      // if set, no other major version will do
	beside     string   // another command that must be in the same folder
	user       *syscall.Credential
	download   func(ctx context.Context, dir string) (path string, err error)
}

// CacheDir is where installed programs are kept, for all of a user's checkouts and data folders.
func CacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "registrar"), nil
}

// Ensure returns the path of the program, after installing it if no suitable version is there.
func (p Program) Ensure(ctx context.Context, progress io.Writer) (string, error) {
	ownCache, err := CacheDir()
	cache := ownCache
	if p.user != nil {
		cache = "/var/cache/registrar" // root's own cache is closed to other users
	}
	if path := p.find(ctx, cache); path != "" {
		return path, nil
	}
	if err != nil {
		return "", fmt.Errorf("%s is missing, and there is nowhere to install it: %w", p, err)
	}
	if err := os.MkdirAll(ownCache, 0o755); err != nil {
		return "", err
	}
	// One lock for all programs, wherever they go: a second apt-get update fails, and does not wait.
	lock := flock.New(filepath.Join(ownCache, "install.lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	if path := p.find(ctx, cache); path != "" {
		return path, nil
	}
	if err := p.install(ctx, cache, progress); err != nil {
		return "", fmt.Errorf("install %s: %w", p, err)
	}
	if path := p.find(ctx, cache); path != "" {
		return path, nil
	}
	return "", fmt.Errorf("the package manager did not provide %s: put that on PATH, or install micromamba", p)
}

// String names the program and the versions that will do.
func (p Program) String() string {
	switch {
	case p.exactMajor != 0:
		return fmt.Sprintf("%s %d", p.Command, p.exactMajor)
	case p.MinMajor != 0:
		return fmt.Sprintf("%s %d or later", p.Command, p.MinMajor)
	default:
		return p.Command
	}
}

func (p Program) find(ctx context.Context, cache string) string {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range append([]string{filepath.Join(cache, p.Command+"-*", "ready")}, p.Places...) {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches) // newest first
		dirs = append(dirs, matches...)
	}
	for _, dir := range dirs {
		path := filepath.Join(dir, p.Command)
		if filepath.IsAbs(path) && p.suits(ctx, path) {
			return path
		}
	}
	return ""
}

var majorVersion = regexp.MustCompile(`[ =](\d+)(?:\.\d|beta|rc| \d)`)

// suits runs the program as its user, which also shows whether that user can reach it.
func (p Program) suits(ctx context.Context, path string) bool {
	for _, command := range []string{p.Command, p.beside} {
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), command)); err != nil {
			return false
		}
	}
	cmd := exec.CommandContext(ctx, path, "--version")
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: p.user}
	out, err := cmd.Output()
	match := majorVersion.FindSubmatch(out)
	if err != nil || match == nil {
		return false
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major >= p.MinMajor && (p.exactMajor == 0 || major == p.exactMajor)
}

func (p Program) install(ctx context.Context, cache string, progress io.Writer) error {
	run := func(args ...string) error {
		// A strict umask would close the program to the user that it runs as.
		cmd := exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", `umask 022; exec "$@"`, "sh"}, args...)...)
		cmd.Stdout, cmd.Stderr = progress, progress
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		return nil
	}
	announce := func(how string) { fmt.Fprintf(progress, "Installing %s %s. This happens once.\n", p, how) }

	// The link "ready" is made last, so that an interrupted install is never used.
	prefix, spec := filepath.Join(cache, p.Command+"-default"), p.Conda
	if p.exactMajor != 0 {
		prefix, spec = filepath.Join(cache, fmt.Sprintf("%s-%d", p.Command, p.exactMajor)), fmt.Sprintf("%s=%d", p.Conda, p.exactMajor)
	}
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	switch conda := firstOnPath("micromamba", "mamba", "conda"); {
	case conda != "":
		announce("from conda-forge into " + prefix)
		if err := run(conda, "create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", spec); err != nil {
			return err
		}
		return os.Symlink("bin", filepath.Join(prefix, "ready"))
	case p.download != nil:
		announce("by download into " + prefix)
		bin := filepath.Join(prefix, "bin")
		if err := os.MkdirAll(bin, 0o755); err != nil {
			return err
		}
		path, err := p.download(ctx, bin)
		if err != nil {
			return err
		}
		if err := os.Rename(path, filepath.Join(bin, p.Command)); err != nil {
			return err
		}
		return os.Symlink("bin", filepath.Join(prefix, "ready"))
	case firstOnPath("apt-get") != "":
		announce("with apt-get")
		apt := []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=300"}
		if os.Geteuid() != 0 {
			apt = append([]string{"sudo"}, apt...)
		}
		if err := run(slices.Concat(apt, []string{"update"})...); err != nil {
			return err
		}
		return run(slices.Concat(apt, []string{"install", "--yes", "--no-install-recommends"}, p.Apt)...)
	case firstOnPath("brew") != "":
		announce("with brew")
		return run(append([]string{"brew", "install"}, p.Brew...)...)
	default:
		return errors.New("none of micromamba, mamba, conda, apt-get and brew is on PATH")
	}
}

func firstOnPath(commands ...string) string {
	for _, command := range commands {
		if path, err := exec.LookPath(command); err == nil {
			return path
		}
	}
	return ""
}

// Install makes sure that the programs of all stores are there.
func Install(ctx context.Context, progress io.Writer) error {
	user, err := postgresUser("")
	if err != nil {
		return err
	}
	for _, p := range []Program{postgresProgram(0, user), redisProgram, temporalProgram} {
		if _, err := p.Ensure(ctx, progress); err != nil {
			return err
		}
	}
	return nil
}
