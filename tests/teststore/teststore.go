// Package teststore gives package tests real stores. It needs no TestMain: its servers end with the test binary.
package teststore

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
	"registrar/cmd/registrar/localstack/child"
)

var databases atomic.Int64

var sharedPostgres = sync.OnceValues(func() (*localstack.Postgres, error) {
	dir, err := child.TempDir()
	if err != nil {
		return nil, err
	}
	return localstack.StartPostgres(context.Background(), localstack.Options{Dir: dir, Progress: os.Stderr})
})

// Postgres returns the URL of a fresh, empty database, on a server that the test binary shares.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server, err := sharedPostgres()
	require.NoError(tb, err)
	url, err := server.CreateDatabase(tb.Context(), fmt.Sprint("test_", databases.Add(1)))
	require.NoError(tb, err)
	return url
}

// Redis returns the URL of a fresh server.
func Redis(tb testing.TB) string {
	tb.Helper()
	return RedisServer(tb).URL
}

// RedisServer starts a server that the test may kill and restart, with extra arguments for redis-server.
func RedisServer(tb testing.TB, args ...string) *localstack.Redis {
	tb.Helper()
	server, err := localstack.StartRedis(tb.Context(), localstack.Options{Dir: tb.TempDir(), Args: args, Progress: os.Stderr})
	require.NoError(tb, err)
	tb.Cleanup(func() {
		server.Kill()
		require.NoError(tb, server.Close())
	})
	return server
}
