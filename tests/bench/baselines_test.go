package bench

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
)

// baseline starts the baseline's own process, and sends it a completed scene.
func baseline(b *testing.B, s scene, args ...string) measurement {
	b.Helper()
	binary := os.Getenv("REGISTRAR_BASELINE_BINARY")
	require.NotEmpty(b, binary, "run this through `make bench`")
	server := exec.CommandContext(b.Context(), binary, args...)
	server.Stderr = os.Stderr
	stdout, err := server.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, server.Start())
	b.Cleanup(func() { _ = server.Wait() })
	url, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(b, err)

	rush, err := s.Connect(b.Context(), targetAt(strings.TrimSpace(url)))
	require.NoError(b, err)
	usage := watchUsage(b, server.Process.Pid)
	m := measurement{Report: rush.Send(b.Context(), io.Discard, false)}
	m.cost = usage.report(b, m.Requests)
	require.Equal(b, m.Requests, m.Accepted, m.Answers)
	m.perSecond = m.AcceptedPerSecond
	m.show(b)
	return m
}

func floor(b *testing.B, s scene) measurement {
	b.Helper()
	return baseline(b, s.completed(b))
}

// postgresAlone has the machine to itself. It checks the rules if the scene has any.
func postgresAlone(b *testing.B, s scene, connections int) measurement {
	b.Helper()
	s = s.completed(b)
	url, db := newDatabase(b, s)
	m := baseline(b, s, "-postgres", url, fmt.Sprint("-connections=", connections), fmt.Sprint("-rules=", s.Scenario == loadgen.Rules))
	stored := 0
	require.NoError(b, seatsIn(db)(b.Context(), func(string, string) bool { stored++; return true }))
	require.Equal(b, m.Accepted, stored)
	return m
}

// The pools with which Postgres alone is quickest here; BenchmarkBaselinePool tries others.
const spreadPool, hotPool, rulesPool = 16, 2, 16

// slower has no more students than Postgres alone gets through.
func slower(scenario loadgen.Scenario) scene {
	s := saturating(scenario)
	s.Students = max(50_000, int(6000*duration.Seconds()))
	return s
}

func BenchmarkBaselinePool(b *testing.B) {
	try := func(name string, s scene, pools ...int) {
		for _, pool := range pools {
			b.Run(fmt.Sprintf("%s,pool=%d", name, pool), func(b *testing.B) { postgresAlone(b, s, pool) })
		}
	}
	try("spread", slower(loadgen.Spread), 8, 16, 32, 64)
	try("hot", slower(loadgen.Hot), 1, 2, 4, 16)
	try("rules-past", withPast(), 4, 8, 16, 32)
}
