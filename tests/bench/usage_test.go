package bench

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/require"
)

// usage follows the CPU time of every process that the benchmark started, and the server's memory.
type usage struct {
	before  map[int32]spent
	stop    context.CancelFunc
	samples chan []float64
}

type spent struct {
	name    string
	seconds float64
}

func watchUsage(b *testing.B, serverPid int) *usage {
	b.Helper()
	server, err := process.NewProcess(int32(serverPid))
	require.NoError(b, err)
	ctx, stop := context.WithCancel(b.Context())
	u := &usage{cpuTimes(b), stop, make(chan []float64, 1)}
	go func() {
		var megabytes []float64
		for ticks := time.Tick(500 * time.Millisecond); ctx.Err() == nil; {
			if memory, err := server.MemoryInfo(); err == nil {
				megabytes = append(megabytes, float64(memory.RSS)/1e6)
			}
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
		u.samples <- megabytes
	}()
	return u
}

// cost is each process's CPU time for a request, and the server's peak memory.
type cost struct {
	micros    map[string]float64
	megabytes float64
}

func (u *usage) report(b *testing.B, requests int) cost {
	b.Helper()
	u.stop()
	byName := map[string]float64{}
	for pid, now := range cpuTimes(b) {
		byName[now.name] += now.seconds - u.before[pid].seconds
	}
	c := cost{micros: map[string]float64{}}
	for name, seconds := range byName {
		if micros := 1e6 * seconds / float64(requests); micros >= 0.5 {
			c.micros[name] = micros
			b.ReportMetric(micros, name+"-µs")
		}
	}
	// The peak of each half shows whether memory goes on growing.
	megabytes := <-u.samples
	var peaks [2]float64
	for i, sample := range megabytes {
		half := 2 * i / len(megabytes)
		peaks[half] = max(peaks[half], sample)
	}
	b.ReportMetric(peaks[0], "MB-1st-half")
	b.ReportMetric(peaks[1], "MB-2nd-half")
	c.megabytes = max(peaks[0], peaks[1])
	return c
}

func cpuTimes(b *testing.B) map[int32]spent {
	b.Helper()
	all, err := process.Processes()
	require.NoError(b, err)
	parents := map[int32]int32{}
	for _, p := range all {
		parents[p.Pid], _ = p.Ppid()
	}
	self, times := int32(os.Getpid()), map[int32]spent{}
	for _, p := range all {
		ancestor := p.Pid
		for ancestor > 1 && ancestor != self {
			ancestor = parents[ancestor]
		}
		name, _ := p.Name()
		if p.Pid == self {
			name = "load"
		}
		if t, err := p.Times(); err == nil && ancestor == self {
			times[p.Pid] = spent{strings.Fields(name + " unknown")[0], t.User + t.System}
		}
	}
	return times
}
