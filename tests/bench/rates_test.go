package bench

import (
	"testing"
	"time"

	"registrar/internal/loadgen"
)

func atRate(rate int, duration time.Duration) loadgen.Plan {
	plan := saturating(loadgen.Spread)
	plan.Rate, plan.Duration = rate, duration
	return plan
}

func onEachBroker(b *testing.B, run func(*testing.B, system)) {
	b.Helper()
	for _, broker := range brokers {
		b.Run(broker.name, func(b *testing.B) { run(b, broker.start(b)) })
	}
}

func BenchmarkTenThousand(b *testing.B) {
	onEachBroker(b, func(b *testing.B, s system) {
		b.Helper()
		plan := atRate(10_000, time.Minute)
		plan.Connections = 1024 // so that a connection is seldom due again before its answer
		s.rush(b, plan, true)
	})
}

func BenchmarkOneThousand(b *testing.B) {
	onEachBroker(b, func(b *testing.B, s system) {
		b.Helper()
		s.rush(b, atRate(1000, 2**duration), true)
	})
}

func BenchmarkOverload(b *testing.B) {
	for _, broker := range brokers {
		var peak measurement
		b.Run(broker.name+"/peak", func(b *testing.B) { peak = broker.start(b).rush(b, saturating(loadgen.Spread), false) })
		b.Run(broker.name+"/offered-1.5x", func(b *testing.B) {
			plan := atRate(int(1.5*peak.AcceptedPerSecond), 2**duration)
			plan.Connections = 10_000
			m := broker.start(b).rush(b, plan, false)
			b.ReportMetric(100*m.perSecond/peak.perSecond, "%-of-peak")
		})
	}
}
