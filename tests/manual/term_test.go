// Package manual_test runs the commands of docs/a-term.md. It is apart from the end-to-end suite, whose load brings
// 503s that a client retries and the page does not.
package manual_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack/child"
	"registrar/tests/stack"
)

// TestATerm follows docs/a-term.md as a reader would, in one shell, on a port and in a folder of its own.
func TestATerm(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/a-term.md")
	require.NoError(t, err)
	steps, err := stepsOf(string(page))
	require.NoError(t, err)
	require.NotEmpty(t, steps)

	folder, outputs := t.TempDir(), t.TempDir()
	shell := startShell(t, folder, outputs, steps)
	t.Cleanup(func() {
		assert.NoError(t, shell.Stop())
		for _, path := range []string{shell.LogPath(), filepath.Join(folder, "registrar.log")} {
			log, err := os.ReadFile(path)
			assert.NoError(t, err)
			if t.Failed() || strings.Contains(string(log), "WARNING: DATA RACE") {
				t.Errorf("%s has:\n%s", filepath.Base(path), log)
			}
		}
	})
	running, ended := context.WithCancel(t.Context())
	go func() {
		_ = shell.Wait(running) // A failure shows as a step that never finished.
		ended()
	}()

	for i, step := range steps {
		output := filepath.Join(outputs, fmt.Sprint(i))
		finished := func() bool { _, err := os.Stat(output + ".done"); return err == nil }
		stack.Eventually(t, func(c *assert.CollectT) {
			assert.True(c, running.Err() != nil || finished(), "docs/a-term.md:%d does not end", step.line)
		})
		ok := finished()
		printed, err := os.ReadFile(output)
		require.NoError(t, err, "docs/a-term.md:%d did not start", step.line)
		require.True(t, ok, "docs/a-term.md:%d failed, and printed:\n%s", step.line, printed)
		require.True(t, step.shows(string(printed)), "docs/a-term.md:%d printed:\n%s\nbut the page shows:\n%s", step.line, printed, step.output)
	}
}

// startShell runs the steps in folder. Step N prints to the file N in outputs, and makes N.done if it succeeds.
func startShell(t *testing.T, folder, outputs string, steps []manualStep) *child.Process {
	t.Helper()
	port, err := child.ReservePort(t.Context())
	require.NoError(t, err)
	t.Cleanup(port.Release)
	bin := t.TempDir()
	require.NoError(t, os.Symlink(stack.Binary(t), filepath.Join(bin, "registrar")))

	var script strings.Builder
	// However the shell ends, the stores stop before their folder is removed.
	script.WriteString("trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT\nset -euo pipefail\n")
	for i, step := range steps {
		fmt.Fprintf(&script, "{\n%s} >\"$OUTPUTS/%d\"\n: >\"$OUTPUTS/%[2]d.done\"\n", strings.ReplaceAll(step.commands, "127.0.0.1:8080", port.Addr()), i)
	}
	// A developer's own settings might name stores that hold real data.
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "REGISTRAR_") })
	shell, err := child.Start(t.Context(), child.Spec{
		Name: "bash", Dir: outputs, WorkDir: folder, Path: "bash", Args: []string{"-c", script.String()},
		Env: append(env, "PATH="+bin+":"+os.Getenv("PATH"), "OUTPUTS="+outputs, "GORACE=atexit_sleep_ms=0", "no_proxy=127.0.0.1",
			"REGISTRAR_LISTEN="+port.Addr(), "REGISTRAR_URL=http://"+port.Addr()),
	})
	require.NoError(t, err)
	return shell
}

// manualStep is a block of sh, and the block of text after it. With no text, it prints nothing.
type manualStep struct {
	line             int
	commands, output string
}

// stepsOf refuses any other kind of block, which would go unchecked.
func stepsOf(page string) ([]manualStep, error) {
	var steps []manualStep
	var block *string
	number := 0
	for line := range strings.Lines(page) {
		number++
		switch fence := strings.TrimSpace(line); {
		case block != nil && fence == "```":
			block = nil
		case block != nil:
			*block += line
		case fence == "```sh":
			steps = append(steps, manualStep{line: number})
			block = &steps[len(steps)-1].commands
		case fence == "```text" && len(steps) > 0 && steps[len(steps)-1].output == "":
			block = &steps[len(steps)-1].output
		case strings.HasPrefix(fence, "```") || strings.HasPrefix(fence, "~~~"):
			return nil, fmt.Errorf("the block at line %d is neither sh nor the text that sh prints", number)
		}
	}
	if block != nil {
		return nil, fmt.Errorf("a block is still open at line %d", number)
	}
	return steps, nil
}

// shows compares line by line. An ellipsis stands for any text within its line, and an indented line of JSON continues the one above.
func (s manualStep) shows(printed string) bool {
	shown := regexp.MustCompile(`\n +(["{…])`).ReplaceAllString(s.output, "$1")
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*")
	// A CSV export has a byte-order mark and CR LF, which a terminal does not show.
	printed = strings.NewReplacer("\ufeff", "", "\r\n", "\n").Replace(printed)
	return regexp.MustCompile("^" + pattern + "$").MatchString(strings.TrimSpace(printed))
}

func TestATermNoticesWhatAPageGetsWrong(t *testing.T) {
	t.Parallel()
	step := manualStep{output: "2 created.\n{\"id\":…,\n \"seats\":1}\n"}
	assert.True(t, step.shows("2 created.\n{\"id\":7,\"seats\":1}\n"))
	for _, printed := range []string{
		"", "2 created!\n{\"id\":7,\"seats\":1}\n", "2 created.\n{\"id\":7,\"seats\":2}\n",
		"2 created.\n{\"id\":7\nwarning,\"seats\":1}\n", "2 created.\n{\"id\":7,\"seats\":1}\nwarning\n",
	} {
		assert.False(t, step.shows(printed), printed)
	}
	assert.False(t, manualStep{}.shows("anything\n"))

	for _, page := range []string{"```bash\nls\n```\n", "```text\nready\n```\n", "```sh\nls\n", "```sh\nls\n```\n```text\na\n```\n```text\nb\n```\n"} {
		_, err := stepsOf(page)
		assert.Error(t, err, page)
	}
}
