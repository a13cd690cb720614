package bench

import (
	"flag"
	"testing"
	"time"

	"registrar/cmd/registrar/loadgen"
)

var (
	rounds   = flag.Int("rounds", 3, "how often each of the compared rushes runs")
	duration = flag.Duration("rush", 6*time.Second, "how long each of them lasts")
)

func saturating(scenario loadgen.Scenario) scene {
	plan := loadgen.Plan{Scenario: scenario, Duration: *duration, Connections: 256, Courses: 1200, Students: 50_000}
	switch scenario {
	case loadgen.Hot:
		plan.Students = int(20_000 * duration.Seconds())
	case loadgen.Rules, loadgen.Linked:
		// Each asks for five courses. More students would only make their past slower to load.
		plan.Students = int(16_000 * duration.Seconds() / 5)
	case loadgen.Carts:
		plan.Students = int(8000 * duration.Seconds())
	default:
	}
	return scene{Plan: plan}
}

// withPast is the rush with all rules, by students who each have 30 past courses.
func withPast() scene {
	s := saturating(loadgen.Rules)
	s.past = true
	return s
}

func BenchmarkRatios(b *testing.B) {
	var c comparison
	alone := func(name string, s scene, pool int) {
		c.add("postgres-"+name, func(b *testing.B) measurement { b.Helper(); return postgresAlone(b, s, pool) })
	}
	registrar := func(name string, s scene) {
		for _, broker := range brokers {
			c.add(broker.name+"-"+name, func(b *testing.B) measurement { b.Helper(); return broker.start(b, s).rush(b, false) })
		}
	}
	// Each baseline runs just before those that are compared with it.
	c.add("floor", func(b *testing.B) measurement { b.Helper(); return floor(b, saturating(loadgen.Spread)) })
	registrar("sold-out", saturating(loadgen.SoldOut))
	alone("hot", slower(loadgen.Hot), hotPool)
	registrar("hot", saturating(loadgen.Hot))
	alone("spread", slower(loadgen.Spread), spreadPool)
	registrar("spread", saturating(loadgen.Spread))
	alone("rules-past", withPast(), rulesPool)
	registrar("rules-past", withPast())
	registrar("rules", saturating(loadgen.Rules))
	c.run(b, *rounds)
	for _, broker := range brokers {
		c.ratio(broker.name+"-spread", "postgres-spread")
		c.ratio(broker.name+"-hot", "postgres-hot")
		c.ratio(broker.name+"-sold-out", "floor")
		c.ratio(broker.name+"-rules", broker.name+"-spread")
		c.ratio(broker.name+"-rules-past", "postgres-spread")
		c.ratio(broker.name+"-rules-past", "postgres-rules-past")
	}
}
