package teststore_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"registrar/tests/teststore"
)

func TestEachCallGetsAnEmptyStore(t *testing.T) {
	ctx := t.Context()
	for range 2 {
		conn, err := pgx.Connect(ctx, teststore.Postgres(t))
		require.NoError(t, err)
		_, err = conn.Exec(ctx, "CREATE TABLE taken ()")
		require.NoError(t, err)
		require.NoError(t, conn.Close(ctx))

		options, err := redis.ParseURL(teststore.Redis(t))
		require.NoError(t, err)
		client := redis.NewClient(options)
		count, err := client.Eval(ctx, "#!lua\nreturn redis.call('INCR', KEYS[1])", []string{"taken"}).Int()
		require.NoError(t, err)
		require.Equal(t, 1, count)
		require.NoError(t, client.Close())
	}
}
