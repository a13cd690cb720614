package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// comparison runs its contenders in turn, round after round, so that a slow minute hits them all alike.
type comparison struct {
	names      []string
	contenders map[string]func(*testing.B) measurement
	results    map[string]results
}

func (c *comparison) add(name string, run func(*testing.B) measurement) {
	if c.contenders == nil {
		c.contenders, c.results = map[string]func(*testing.B) measurement{}, map[string]results{}
	}
	c.names, c.contenders[name] = append(c.names, name), run
}

func (c *comparison) run(b *testing.B, rounds int) {
	b.Helper()
	for round := range rounds {
		for _, name := range c.names {
			b.Run(fmt.Sprintf("%s,round=%d", name, round+1), func(b *testing.B) {
				c.results[name] = append(c.results[name], c.contenders[name](b))
			})
		}
	}
	for _, line := range []func(results) string{results.speed, results.cost} {
		for _, name := range c.names {
			if r := c.results[name]; len(r) > 0 {
				fmt.Printf("median %-24s %s\n", name, line(r))
			}
		}
	}
}

func (c *comparison) ratio(name, against string) {
	if ours, theirs := c.results[name], c.results[against]; len(ours) > 0 && len(theirs) > 0 {
		fmt.Printf("ratio  %-24s %7.2f of %s\n", name, ours.median(perSecond)/theirs.median(perSecond), against)
	}
}

// results are one contender's rounds.
type results []measurement

func perSecond(m measurement) float64      { return m.perSecond }
func rebuildSeconds(m measurement) float64 { return m.rebuild.Seconds() }

func (r results) sorted(figure func(measurement) float64) []float64 {
	figures := make([]float64, len(r))
	for i, m := range r {
		figures[i] = figure(m)
	}
	slices.Sort(figures)
	return figures
}

func (r results) median(figure func(measurement) float64) float64 {
	figures := r.sorted(figure)
	return (figures[(len(r)-1)/2] + figures[len(r)/2]) / 2
}

func (r results) speed() string {
	rates := r.sorted(perSecond)
	line := fmt.Sprintf("%7.0f a second  (%.0f to %.0f)  p50 %.1f ms  p99 %.1f ms", r.median(perSecond), rates[0], rates[len(r)-1],
		r.median(func(m measurement) float64 { return m.Latency.P50 }), r.median(func(m measurement) float64 { return m.Latency.P99 }))
	if r[0].Rate > 0 {
		line += fmt.Sprintf("  %.0f not taken  longest wait for Postgres %.0f ms",
			r.median(func(m measurement) float64 { return float64(m.Requests + m.Unsent - m.Accepted) }),
			r.median(func(m measurement) float64 { return m.PersistenceLag.Max }))
	}
	if r[0].eventLag > 0 {
		line += fmt.Sprintf("  events %.1f s later", r.median(func(m measurement) float64 { return m.eventLag.Seconds() }))
	}
	if slices.ContainsFunc(r, func(m measurement) bool { return m.Exhausted }) {
		line += "  ran out of students"
	}
	return line
}

func (r results) cost() string {
	line := fmt.Sprintf("%7.0f MB at peak", r.median(func(m measurement) float64 { return m.cost.megabytes }))
	if r[0].redisBytes != 0 {
		line += fmt.Sprintf("  %.0f B of Redis an enrollment", r.median(func(m measurement) float64 { return m.redisBytes }))
	}
	processes := map[string]float64{}
	for _, m := range r {
		maps.Copy(processes, m.cost.micros)
	}
	parts := []string{line, "µs a request:"}
	for _, name := range slices.Sorted(maps.Keys(processes)) {
		parts = append(parts, fmt.Sprintf("%s %.1f", name, r.median(func(m measurement) float64 { return m.cost.micros[name] })))
	}
	return strings.Join(parts, "  ")
}
