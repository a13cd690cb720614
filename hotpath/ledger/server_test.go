package ledger_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/hotpath/ledger"
	"registrar/internal/enrollment"
	"registrar/tests/teststore"
)

func connectTo(t *testing.T, url string) *ledger.Ledger {
	t.Helper()
	l, err := ledger.New(url)
	require.NoError(t, err)
	t.Cleanup(l.Disconnect)
	return l
}

func TestServerThatHidesINFOFromScriptsIsUnfit(t *testing.T) {
	server := teststore.RedisServer(t)
	l, operator := connectTo(t, server.URL), redis.NewClient(&redis.Options{Addr: server.Addr()})
	defer operator.Close()
	require.NoError(t, l.CheckServer(t.Context()))
	require.NoError(t, operator.ACLSetUser(t.Context(), "default", "-info").Err())
	err := l.CheckServer(t.Context())
	require.ErrorIs(t, err, ledger.ErrUnfit)
	assert.ErrorContains(t, err, "a script must be able to call INFO")
}

func TestSignOutsComeBackWhole(t *testing.T) {
	l := connectTo(t, teststore.Redis(t))
	sessions := make([]enrollment.Session, 1234) // More than two pages.
	for i := range sessions {
		sessions[i] = enrollment.Session{UserID: fmt.Sprint("S", i), Expires: time.UnixMicro(time.Now().UnixMicro())}
	}
	require.NoError(t, l.RecordSignOuts(t.Context(), sessions))
	stored, last, err := l.SignOuts(t.Context(), time.Time{})
	require.NoError(t, err)
	assert.Equal(t, sessions, stored)

	stored, _, err = l.SignOuts(t.Context(), last.Add(time.Millisecond))
	require.NoError(t, err)
	assert.Empty(t, stored)
}
