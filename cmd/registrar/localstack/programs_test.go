package localstack

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnInstallWaitsForAnyOther(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "PATH"} {
		t.Setenv(name, t.TempDir())
	}
	cache, err := CacheDir()
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(cache, 0o755))
	other := flock.New(filepath.Join(cache, "install.lock"))
	require.NoError(t, other.Lock())
	defer other.Close()

	for name, user := range map[string]*syscall.Credential{"for the user": nil, "for another user": {Uid: 65534}} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		_, err := Program{Command: "absent", user: user}.Ensure(ctx, io.Discard)
		cancel()
		// Had it gone ahead, it would have found no package manager.
		assert.ErrorIs(t, err, context.DeadlineExceeded, name)
	}
}
