package localstack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"

	"registrar/cmd/registrar/localstack/child"
)

const (
	postgresRole     = "registrar"
	postgresDatabase = "registrar"
)

// postgresSettings suit a write rush. Durability is left on.
var postgresSettings = []string{
	"listen_addresses=127.0.0.1",
	"unix_socket_directories=", // the usual folder is often missing or closed
	"max_connections=300",
	"shared_buffers=256MB",
	"max_wal_size=4GB", // no forced checkpoint in the middle of a rush
	"checkpoint_timeout=15min",
	"jit=off", // compiling a batch statement takes longer than running it
}

func postgresProgram(major int, user *syscall.Credential) Program {
	p := Program{
		Command: "postgres", MinMajor: 14, exactMajor: major, beside: "initdb", user: user,
		Conda: "postgresql", Apt: []string{"postgresql"}, Brew: []string{"postgresql@18"},
		Places: []string{
			"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin",
			"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin", "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		},
	}
	if major != 0 {
		p.Apt, p.Brew = []string{fmt.Sprint("postgresql-", major)}, []string{fmt.Sprint("postgresql@", major)}
	}
	return p
}

// Postgres is a running PostgreSQL server.
type Postgres struct {
	Server
	URL      string // of the database "registrar", as a superuser
	password string
}

// StartPostgres starts PostgreSQL, first creating its data folder and a random password if there are none.
func StartPostgres(ctx context.Context, o Options) (*Postgres, error) {
	o, err := o.normalized()
	if err != nil {
		return nil, err
	}
	home, err := openPostgresHome(o.Dir)
	if err != nil {
		return nil, err
	}
	path, err := home.program(ctx, o)
	if err != nil {
		return nil, err
	}
	p := &Postgres{}
	if p.password, err = home.initialize(ctx, filepath.Dir(path)); err != nil {
		return nil, err
	}
	if err := p.reserve(ctx, o.Port); err != nil {
		return nil, err
	}
	p.URL = p.DatabaseURL(postgresDatabase)

	spec := home.spec("postgres", path, "-D", home.seenByUser("data"), "-p", p.ports[0].String())
	for _, setting := range postgresSettings {
		spec.Args = append(spec.Args, "-c", setting)
	}
	// SIGTERM would wait for every client to leave. SIGQUIT is a crash that leaks no shared memory.
	spec.StopSignal, spec.KillSignal = syscall.SIGINT, syscall.SIGQUIT
	spec.Prepare, spec.Ready = home.removeStaleLock, p.ensureDatabase
	if err := p.start(ctx, o, spec); err != nil {
		return nil, err
	}
	return p, nil
}

// DatabaseURL is the URL of another database on this server.
func (p *Postgres) DatabaseURL(name string) string {
	u := url.URL{Scheme: "postgres", User: url.UserPassword(postgresRole, p.password), Host: p.Addr(), Path: name, RawQuery: "sslmode=disable"}
	return u.String()
}

// CreateDatabase makes an empty database, and returns its URL.
func (p *Postgres) CreateDatabase(ctx context.Context, name string) (string, error) {
	return p.DatabaseURL(name), p.administer(ctx, func(conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "CREATE DATABASE "+pgx.Identifier{name}.Sanitize())
		return err
	})
}

func (p *Postgres) ensureDatabase(ctx context.Context) error {
	var exists bool
	err := p.administer(ctx, func(conn *pgx.Conn) error {
		return conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", postgresDatabase).Scan(&exists)
	})
	if err == nil && !exists {
		_, err = p.CreateDatabase(ctx, postgresDatabase)
	}
	return err
}

func (p *Postgres) administer(ctx context.Context, do func(*pgx.Conn) error) error {
	conn, err := pgx.Connect(ctx, p.DatabaseURL("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return do(conn)
}

// program finds a postgres that can read the data folder, if there is one yet.
func (h postgresHome) program(ctx context.Context, o Options) (string, error) {
	text, err := os.ReadFile(h.path("data/PG_VERSION"))
	if errors.Is(err, fs.ErrNotExist) {
		return postgresProgram(0, h.user).Ensure(ctx, o.Progress)
	}
	if err != nil {
		return "", err
	}
	major, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return "", fmt.Errorf("read %s: %w", h.path("data/PG_VERSION"), err)
	}
	path, err := postgresProgram(major, h.user).Ensure(ctx, o.Progress)
	if err != nil {
		return "", fmt.Errorf("the data in %s needs PostgreSQL %d; install that version, or use another data folder: %w", h.path("data"), major, err)
	}
	return path, nil
}

// removeStaleLock removes the lock file of a Postgres that crashed. Postgres itself would refuse to start
// if that process id now belongs to a zombie or to something else.
func (h postgresHome) removeStaleLock(context.Context) error {
	path := h.path("data/postmaster.pid")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if lines := strings.Split(string(text), "\n"); len(lines) > 2 {
		pid, _ := strconv.Atoi(lines[0])
		started, _ := strconv.ParseInt(lines[2], 10, 64)
		if child.Alive(pid, time.Unix(started, 0)) {
			return fmt.Errorf("process %d, which was started by other means, is using %s; stop it first", pid, h.path("data"))
		}
	}
	return os.Remove(path)
}
