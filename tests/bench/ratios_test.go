package bench

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"registrar/internal/loadgen"
)

var (
	rounds   = flag.Int("rounds", 3, "how often each of the compared rushes runs")
	duration = flag.Duration("rush", 6*time.Second, "how long each of them lasts")
)

func saturating(scenario loadgen.Scenario) loadgen.Plan {
	plan := loadgen.Plan{Scenario: scenario, Duration: *duration, Connections: 256, Courses: 1200, Students: 50_000}
	if scenario == loadgen.Hot {
		plan.Students = int(20_000 * duration.Seconds())
	}
	return plan
}

// comparison runs its contenders in turn, round after round, so that a slow minute hits them all alike.
type comparison struct {
	names      []string
	contenders map[string]func(*testing.B) measurement
	rates      map[string][]float64
}

func (c *comparison) add(name string, run func(*testing.B) measurement) {
	if c.contenders == nil {
		c.contenders, c.rates = map[string]func(*testing.B) measurement{}, map[string][]float64{}
	}
	c.names, c.contenders[name] = append(c.names, name), run
}

func (c *comparison) run(b *testing.B) {
	b.Helper()
	for round := range *rounds {
		for _, name := range c.names {
			b.Run(fmt.Sprintf("%s,round=%d", name, round+1), func(b *testing.B) {
				c.rates[name] = append(c.rates[name], c.contenders[name](b).perSecond)
			})
		}
	}
	for _, name := range c.names {
		if rates := c.rates[name]; len(rates) > 0 {
			fmt.Printf("median %-24s %7.0f a second  (%.0f to %.0f)\n", name, c.median(name), slices.Min(rates), slices.Max(rates))
		}
	}
}

func (c *comparison) median(name string) float64 {
	rates := slices.Sorted(slices.Values(c.rates[name]))
	return (rates[(len(rates)-1)/2] + rates[len(rates)/2]) / 2
}

func (c *comparison) ratio(name, against string) {
	if len(c.rates[name]) > 0 && len(c.rates[against]) > 0 {
		fmt.Printf("ratio  %-24s %7.2f of %s\n", name, c.median(name)/c.median(against), against)
	}
}

// The pools with which Postgres alone is quickest here; BenchmarkBaselinePool tries others.
const spreadPool, hotPool = 16, 2

func BenchmarkRatios(b *testing.B) {
	var c comparison
	c.add("floor", func(b *testing.B) measurement { b.Helper(); return floor(b, saturating(loadgen.Spread)) })
	for scenario, pool := range map[loadgen.Scenario]int{loadgen.Spread: spreadPool, loadgen.Hot: hotPool} {
		c.add("postgres-"+string(scenario), func(b *testing.B) measurement { b.Helper(); return postgresAlone(b, slower(scenario), pool) })
	}
	for _, scenario := range []loadgen.Scenario{loadgen.Spread, loadgen.Hot, loadgen.SoldOut, loadgen.Rules} {
		for _, broker := range brokers {
			c.add(broker.name+"-"+string(scenario), func(b *testing.B) measurement {
				b.Helper()
				return broker.start(b).rush(b, saturating(scenario), false)
			})
		}
	}
	c.run(b)
	for _, broker := range brokers {
		c.ratio(broker.name+"-spread", "postgres-spread")
		c.ratio(broker.name+"-hot", "postgres-hot")
		c.ratio(broker.name+"-sold-out", "floor")
		c.ratio(broker.name+"-rules", broker.name+"-spread")
	}
}

// slower has no more students than Postgres alone gets through.
func slower(scenario loadgen.Scenario) loadgen.Plan {
	plan := saturating(scenario)
	plan.Students = max(50_000, int(6000*duration.Seconds()))
	return plan
}

func BenchmarkBaselinePool(b *testing.B) {
	for scenario, pools := range map[loadgen.Scenario][]int{loadgen.Spread: {8, 16, 32, 64}, loadgen.Hot: {1, 2, 4, 16}} {
		for _, pool := range pools {
			b.Run(fmt.Sprintf("%s,pool=%d", scenario, pool), func(b *testing.B) { postgresAlone(b, slower(scenario), pool) })
		}
	}
}
