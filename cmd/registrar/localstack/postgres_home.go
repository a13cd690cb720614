package localstack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"

	"registrar/cmd/registrar/localstack/child"
)

// postgresHome is the folder DIR/postgres. Postgres refuses to run as root, so under root it belongs to another user.
type postgresHome struct {
	dir  string
	user *syscall.Credential // nil unless we are root
}

func openPostgresHome(dir string) (h postgresHome, err error) {
	h.dir = dir
	if err := os.MkdirAll(h.path(""), 0o700); err != nil {
		return h, err
	}
	if h.user, err = postgresUser(h.path("")); err != nil || h.user == nil || owner(h.path("")) != nil {
		return h, err
	}
	// The folder is new, or root has copied it.
	return h, filepath.WalkDir(h.path(""), func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return h.handOver(path)
	})
}

// postgresUser picks who runs Postgres for root: whoever has the folder already, or else a system account.
func postgresUser(home string) (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if user := owner(home); user != nil {
		return user, nil
	}
	for _, name := range []string{"postgres", "nobody"} {
		if account, err := user.Lookup(name); err == nil {
			uid, uidErr := strconv.Atoi(account.Uid)
			gid, gidErr := strconv.Atoi(account.Gid)
			return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
		}
	}
	return nil, errors.New(`there is no user "postgres" or "nobody" to run Postgres, which refuses to run as root`)
}

// owner is nil for what is missing or belongs to root.
func owner(path string) *syscall.Credential {
	var stat syscall.Stat_t
	if syscall.Stat(path, &stat) != nil || stat.Uid == 0 {
		return nil
	}
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
}

func (h postgresHome) path(name string) string { return filepath.Join(h.dir, "postgres", name) }

// seenByUser is path for Postgres's own use. Its user may not be allowed through the folders above
// (/root, say), so it comes in by a descriptor that it inherits, and those folders stay closed.
func (h postgresHome) seenByUser(name string) string {
	if h.user != nil && runtime.GOOS == "linux" {
		return filepath.Join("/proc/self/fd/3", name)
	}
	return h.path(name)
}

func (h postgresHome) handOver(path string) error {
	if h.user == nil {
		return nil
	}
	return os.Lchown(path, int(h.user.Uid), int(h.user.Gid))
}

func (h postgresHome) spec(name, path string, args ...string) child.Spec {
	return child.Spec{
		Name: name, Dir: h.dir, Path: path, Args: args, User: h.user, ShareDir: h.path(""),
		Env: []string{"LC_ALL=C", "TZ=UTC", "PATH=" + os.Getenv("PATH")}, // none of the user's PG… variables
	}
}

// initialize creates the data folder if there is none, and returns the password.
func (h postgresHome) initialize(ctx context.Context, bin string) (password string, err error) {
	passwordFile := filepath.Join(h.dir, "postgres.password")
	if _, err := os.Stat(h.path("data")); err == nil {
		saved, err := os.ReadFile(passwordFile)
		if err != nil {
			return "", fmt.Errorf("read the password of %s: %w", h.path("data"), err)
		}
		return string(saved), nil
	}
	password = rand.Text()
	if err := writeAtomically(passwordFile, []byte(password)); err != nil {
		return "", err
	}
	// The data gets its name last, so that an interrupted initdb is simply run again.
	spec := h.spec("initdb", filepath.Join(bin, "initdb"),
		"--pgdata", h.seenByUser("new"), "--pwfile", h.seenByUser("password"), "--username", postgresRole,
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C")
	spec.Prepare = func(context.Context) error {
		return errors.Join(os.RemoveAll(h.path("new")), writeAtomically(h.path("password"), []byte(password)), h.handOver(h.path("password")))
	}
	if err := child.Run(ctx, spec); err != nil {
		return "", err
	}
	return password, errors.Join(os.Remove(h.path("password")), os.Rename(h.path("new"), h.path("data")))
}
