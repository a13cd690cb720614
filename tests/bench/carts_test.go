package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/cmd/registrar/loadgen"
	"registrar/tests/stack"
)

// BenchmarkCarts has each student check out five courses, with all rules on. Its rates are of seats.
func BenchmarkCarts(b *testing.B) {
	const seatsEach = 5
	var c comparison
	c.add("seats", func(b *testing.B) measurement {
		b.Helper()
		m := onKafka(b, saturating(loadgen.Carts)).rush(b, false)
		require.Equal(b, seatsEach*m.Accepted, m.Seats, "the rules are there to be passed")
		return m
	})
	c.run(b, *rounds)
	if r := c.results["seats"]; len(r) > 0 {
		fmt.Printf("median %-24s %7.0f a second\n", "checkouts", r.median(perSecond)/seatsEach)
	}
}

// BenchmarkReceipts compares the sold-out rush with and without receipts.
func BenchmarkReceipts(b *testing.B) {
	var c comparison
	add := func(name string, check func(*testing.B, *stack.Stack, measurement), env ...string) {
		c.add(name, func(b *testing.B) measurement {
			b.Helper()
			s := saturating(loadgen.SoldOut).completed(b)
			stores := stackWith(b, s)
			m := serve(stores, s, env...).rush(b, false)
			check(b, stores, m)
			return m
		})
	}
	add("none", requireNoReceipts, "REGISTRAR_RECEIPT_DAYS=0")
	add("receipts", awaitReceipts)
	c.run(b, *rounds)
	c.ratio("receipts", "none")
}

func requireNoReceipts(b *testing.B, stores *stack.Stack, _ measurement) {
	b.Helper()
	require.Zero(b, count(b, stores, "SELECT count(*) FROM receipts"))
}

// awaitReceipts shows that the rate was not bought by dropping them.
func awaitReceipts(b *testing.B, stores *stack.Stack, m measurement) {
	b.Helper()
	began := time.Now()
	require.EventuallyWithT(b, func(c *assert.CollectT) {
		assert.Equal(c, m.Answers["400 COURSE_FULL"], count(b, stores, "SELECT coalesce(sum(count), 0) FROM receipts WHERE code = 'COURSE_FULL'"))
	}, stack.Timeout, 250*time.Millisecond)
	b.ReportMetric(time.Since(began).Seconds(), "receipt-lag-s")
}
