package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"registrar/internal/enrollment"
	"registrar/migrations"
)

// Migrate brings the schema up to date, and adds an admin if there is none. It is safe to repeat, and
// to run twice at once.
func (s *Store) Migrate(ctx context.Context, firstAdmin string) error {
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(s.pool), migrations.Files,
		goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	defer func() { _ = provider.Close() }()
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	// An id may be longer than an address.
	return s.q.AddFirstAdmin(ctx, firstAdmin, fmt.Sprintf("%.64s@registrar.invalid", strings.ToLower(firstAdmin)))
}

// ErrNotMigrated means that the schema is older than this program.
var ErrNotMigrated = errors.New("the database lacks this version's schema: run `registrar migrate`")

// ErrOutdated means that the schema no longer allows this program's format.
var ErrOutdated = errors.New("the database needs a later release of this program")

// CheckSchema returns ErrNotMigrated unless every migration has run. A newer schema passes, as it
// must during a rolling upgrade, unless it says otherwise.
func (s *Store) CheckSchema(ctx context.Context) error {
	files, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return err
	}
	wanted, err := goose.NumericComponent(files[len(files)-1])
	if err != nil {
		return err
	}
	var version int64
	err = s.pool.QueryRow(ctx, "SELECT coalesce(max(version_id), 0) FROM "+goose.DefaultTablename).Scan(&version)
	if sqlState(err) == undefinedTable || (err == nil && version < wanted) {
		return ErrNotMigrated
	}
	if err != nil {
		return err
	}
	formats, err := s.q.Formats(ctx)
	if err == nil && formats.Oldest > enrollment.Format {
		return fmt.Errorf("%w: it runs format %d or later, and this is format %d", ErrOutdated, formats.Oldest, enrollment.Format)
	}
	return err
}
