package stack

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/internal/localstack"
	"registrar/internal/localstack/child"
)

// Each of these starts on first use and ends with the test binary.
var (
	sharedDir = sync.OnceValues(child.TempDir)

	sharedTemporal = shared(startTemporal)
	sharedKafka    = shared(func(ctx context.Context, dir string) (*Cluster, error) {
		kind, err := chosenKafka()
		if err != nil {
			return nil, err
		}
		return startKafka(ctx, kind, dir, KafkaOptions{})
	})
	sharedBinary = shared(build)
)

func shared[T any](start func(ctx context.Context, dir string) (T, error)) func() (T, error) {
	return sync.OnceValues(func() (none T, _ error) {
		dir, err := sharedDir()
		if err != nil {
			return none, err
		}
		return start(context.Background(), dir)
	})
}

func startTemporal(ctx context.Context, dir string) (*localstack.Temporal, error) {
	return localstack.StartTemporal(ctx, localstack.Options{Dir: dir, Progress: os.Stderr, Args: []string{
		// A new namespace's schedules run only after the next refresh.
		"--dynamic-config-value", `system.namespaceCacheRefreshInterval="500ms"`,
	}})
}

// Binary is the path of the registrar under test: REGISTRAR_TEST_BINARY, or else one built for this test binary.
func Binary(tb testing.TB) string {
	tb.Helper()
	path, err := sharedBinary()
	require.NoError(tb, err)
	return path
}

func build(ctx context.Context, dir string) (string, error) {
	if path := os.Getenv("REGISTRAR_TEST_BINARY"); path != "" {
		return filepath.Abs(path)
	}
	info, ok := debug.ReadBuildInfo()
	race := ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	path := filepath.Join(dir, "registrar")
	out, err := exec.CommandContext(ctx, "go", "build", fmt.Sprint("-race=", race), "-o", path, "registrar/cmd/registrar").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build registrar: %w\n%s", err, out)
	}
	return path, nil
}
