package stack

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
	"registrar/cmd/registrar/localstack/child"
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
	path := filepath.Join(dir, "registrar")
	return path, compile(ctx, ".", path)
}

// compile builds the registrar of the module that source is in.
func compile(ctx context.Context, source, path string) error {
	_, err := output(ctx, source, "go", "build", raceFlag(), "-o", path, "registrar/cmd/registrar")
	return err
}

// raceFlag follows the test binary, whose compiled libraries can then be used again.
func raceFlag() string {
	info, ok := debug.ReadBuildInfo()
	return fmt.Sprint("-race=", ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}))
}

func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	var problems strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, &problems
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &problems)
	}
	return strings.TrimSpace(string(out)), nil
}
