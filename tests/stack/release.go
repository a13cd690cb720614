package stack

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack"
)

// buildingRelease keeps parallel tests from each building the same commit.
var buildingRelease sync.Mutex

// Released is the path of the registrar of an earlier commit. It is built once for all of a user's checkouts.
func Released(tb testing.TB, commit string) string {
	tb.Helper()
	buildingRelease.Lock()
	defer buildingRelease.Unlock()
	path, err := released(tb.Context(), commit)
	require.NoError(tb, err)
	return path
}

func released(ctx context.Context, commit string) (string, error) {
	root, err := output(ctx, ".", "git", "rev-parse", "--show-toplevel")
	if err == nil {
		_, err = output(ctx, root, "git", "cat-file", "-e", commit+"^{commit}")
	}
	if err != nil {
		return "", fmt.Errorf("this needs a clone with the released commit %s; `git fetch --unshallow` completes a shallow one: %w", commit, err)
	}
	settings, err := output(ctx, root, "go", "env", "GOVERSION", "GOOS", "GOARCH", "GOFLAGS")
	if err != nil {
		return "", err
	}
	cache, err := localstack.CacheDir()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(settings + raceFlag()))
	path := filepath.Join(cache, fmt.Sprintf("release-%s-%x", commit, digest[:4]), "registrar")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, buildCommit(ctx, root, commit, path)
}

// buildCommit works beside path and renames, so that a build that is cut short leaves no binary to be found.
func buildCommit(ctx context.Context, repository, commit, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	source, err := os.MkdirTemp(filepath.Dir(path), "source")
	if err != nil {
		return err
	}
	defer os.RemoveAll(source)
	archive, built := filepath.Join(source, "source.tar"), filepath.Join(source, "registrar")
	if _, err := output(ctx, repository, "git", "archive", "--output", archive, commit); err != nil {
		return err
	}
	if _, err := output(ctx, source, "tar", "-xf", archive); err != nil {
		return err
	}
	if err := compile(ctx, source, built); err != nil {
		return err
	}
	return os.Rename(built, path)
}
