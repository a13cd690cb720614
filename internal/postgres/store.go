// Package postgres keeps the truth: the catalog, enrollments, the journal and dead letters. Its SQL is in
// the queries folder, from which sqlc generates package db.
package postgres

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"registrar/internal/enrollment"
	"registrar/internal/postgres/db"
)

// Reader reads from the pool, or from one transaction.
type Reader struct {
	q *db.Queries
}

// Store is a pool of connections, safe for concurrent use.
type Store struct {
	Reader
	pool *pgxpool.Pool
	// editing has a turn for each table of the catalog, by its lock's number.
	editing map[int]chan struct{}
	written atomic.Int64
}

// Tx is a transaction.
type Tx struct {
	Reader
	tx pgx.Tx
}

// New prepares a pool without dialling.
func New(url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 16 // Six partitions, the consumers, and some requests.
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 3 * time.Second
	}
	config.PingTimeout = time.Second
	// Each statement must see what committed while it waited for a lock, whatever the server's default.
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET default_transaction_isolation = 'read committed'")
		return err
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	s := &Store{Reader: Reader{db.New(pool)}, pool: pool, editing: map[int]chan struct{}{}}
	for _, number := range []int{
		Courses.lockNumber, Users.lockNumber, Terms.lockNumber, Standings.lockNumber, Completions.lockNumber, Holds.lockNumber, Permits.lockNumber,
	} {
		s.editing[number] = make(chan struct{}, 1)
	}
	return s, nil
}

// Close closes the pool.
func (s *Store) Close() { s.pool.Close() }

// Advisory locks. The first number is "REGI", to keep clear of other users of the database.
const (
	lockFenceShared = "SELECT pg_advisory_xact_lock_shared(1380271945, 1)"
	lockFence       = "SELECT pg_advisory_xact_lock(1380271945, 1)"
	lockCatalog     = "SELECT pg_advisory_xact_lock(1380271945, %d)"
)

// begin starts a transaction that the server ends if its client freezes, so that a paused process
// can't hold its locks for longer than idleTimeout. It names the program's format, which the schema checks.
func begin(idleTimeout time.Duration, statements ...string) string {
	return fmt.Sprintf("BEGIN; SET LOCAL idle_in_transaction_session_timeout = %d; SET LOCAL registrar.format = %d; %s",
		idleTimeout.Milliseconds(), enrollment.Format, strings.Join(statements, "; "))
}

func (s *Store) transact(ctx context.Context, beginQuery string, work func(Tx) error) error {
	err := pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: beginQuery}, func(tx pgx.Tx) error {
		return work(Tx{Reader{db.New(tx)}, tx})
	})
	if sqlState(err) == readOnly {
		s.pool.Reset() // The pool is still connected to a primary that was demoted.
	}
	return err
}

// Transact runs work in one transaction.
func (s *Store) Transact(ctx context.Context, work func(Tx) error) error {
	return s.transact(ctx, begin(10*time.Second), work)
}

// Snapshot runs work on one unchanging view of the database.
func (s *Store) Snapshot(ctx context.Context, work func(Reader) error) error {
	const repeatable = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
	return s.transact(ctx, begin(time.Minute, repeatable), func(tx Tx) error { return work(tx.Reader) })
}

// Page picks part of a list.
type Page struct {
	Number int
	Size   int
}

func (p Page) skip() int64 { return int64(p.Number) * int64(p.Size) }
func (p Page) most() int64 { return int64(p.Size) }

// pageSize bounds the rows that one step of a scan holds in memory.
const pageSize = 5000

// scan walks a table in key order: next returns the rows after the last one of the page before.
func scan[T any](next func(last T) ([]T, error), visit func([]T) error) error {
	var last T
	for {
		page, err := next(last)
		if err != nil || len(page) == 0 {
			return err
		}
		last = page[len(page)-1]
		if err := visit(page); err != nil {
			return err
		}
	}
}

func convert[From, To any](rows []From, to func(From) To) []To {
	converted := make([]To, len(rows))
	for i, row := range rows {
		converted[i] = to(row)
	}
	return converted
}
