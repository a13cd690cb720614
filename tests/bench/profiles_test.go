package bench

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/localstack/child"
	"registrar/tests/stack"
)

var profiles = flag.String("profiles", "", "a folder in which Day saves the server's CPU profiles, one for every 5 s of the rush, and its heap")

// profiler is the address of a server's profiles.
type profiler string

func newProfiler(tb testing.TB) profiler {
	tb.Helper()
	port, err := child.ReservePort(tb.Context())
	require.NoError(tb, err)
	tb.Cleanup(port.Release)
	return profiler(port.Addr())
}

func (p profiler) env() []string {
	return []string{"REGISTRAR_METRICS_LISTEN=" + string(p), "REGISTRAR_PROFILES=true"}
}

func (p profiler) fetch(ctx context.Context, name string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("http://%s/debug/pprof/%s", p, name), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", name, response.Status)
	}
	return io.ReadAll(response.Body)
}

// start saves one profile after another if the flag asks for them, since nobody knows how long the rush will last.
func (p profiler) start(b *testing.B) (stop, wait func()) {
	b.Helper()
	if *profiles == "" {
		return func() {}, func() {}
	}
	require.NoError(b, os.MkdirAll(*profiles, 0o755))
	earlier, _ := filepath.Glob(filepath.Join(*profiles, "cpu-[0-9][0-9][0-9].pprof"))
	for _, path := range earlier {
		require.NoError(b, os.Remove(path))
	}
	save := func(name, file string) bool {
		profile, err := p.fetch(b.Context(), name)
		return b.Context().Err() == nil && assert.NoError(b, err) && assert.NoError(b, os.WriteFile(filepath.Join(*profiles, file), profile, 0o644))
	}
	var stopped atomic.Bool
	var saving sync.WaitGroup
	saving.Go(func() {
		for n := 1; !stopped.Load(); n++ {
			if !save("profile?seconds=5", fmt.Sprintf("cpu-%03d.pprof", n)) {
				return
			}
		}
		save("heap", "heap.pprof")
	})
	b.Cleanup(saving.Wait)
	return func() { stopped.Store(true) }, saving.Wait
}

func TestProfilesAreServedOnlyWhenAskedFor(t *testing.T) {
	s, off, on := stack.New(t, stack.Options{}), newProfiler(t), newProfiler(t)
	s.Launch("gateway,enrollment,course", off.env()[0])
	s.Launch("gateway,enrollment,course", on.env()...)
	stack.Eventually(t, func(c *assert.CollectT) {
		_, err := off.fetch(t.Context(), "heap")
		assert.ErrorContains(c, err, "404")
		_, err = on.fetch(t.Context(), "cmdline")
		assert.ErrorContains(c, err, "404")
	})
	heap, err := on.fetch(t.Context(), "heap")
	require.NoError(t, err)
	require.NotEmpty(t, heap)
}
