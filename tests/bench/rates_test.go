package bench

import (
	"testing"
	"time"

	"registrar/cmd/registrar/loadgen"
)

func atRate(rate int, duration time.Duration) scene {
	s := saturating(loadgen.Spread)
	s.Rate, s.Duration = rate, duration
	return s
}

// atFixedRate starts with a short rush at the floor, which shows how much latency and CPU are the load's own.
func atFixedRate(b *testing.B, s scene) {
	b.Helper()
	var c comparison
	short := s
	short.Duration = 2 * time.Second
	c.add("floor", func(b *testing.B) measurement { b.Helper(); return floor(b, short) })
	for _, broker := range brokers {
		c.add(broker.name, func(b *testing.B) measurement { b.Helper(); return broker.start(b, s).rush(b, true) })
	}
	c.run(b, 1)
}

func BenchmarkTenThousand(b *testing.B) {
	s := atRate(10_000, time.Minute)
	s.Connections = 1024 // so that a connection is seldom due again before its answer
	atFixedRate(b, s)
}

func BenchmarkOneThousand(b *testing.B) { atFixedRate(b, atRate(1000, 2**duration)) }

func BenchmarkOverload(b *testing.B) {
	for _, broker := range brokers {
		var peak measurement
		b.Run(broker.name+"/peak", func(b *testing.B) { peak = broker.start(b, saturating(loadgen.Spread)).rush(b, false) })
		b.Run(broker.name+"/offered-1.5x", func(b *testing.B) {
			s := atRate(int(1.5*peak.AcceptedPerSecond), 2**duration)
			s.Connections = 10_000
			m := broker.start(b, s).rush(b, false)
			b.ReportMetric(100*m.perSecond/peak.perSecond, "%-of-peak")
		})
	}
}
