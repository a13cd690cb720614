package bench

import (
	"sync"
	"testing"

	"registrar/internal/loadgen"
	"registrar/tests/oidctest"
)

// BenchmarkCampus measures what bearer tokens and a gateway in a process of its own cost. Signing a token
// takes a millisecond, so it has few students, with buckets to match.
func BenchmarkCampus(b *testing.B) {
	plan := saturating(loadgen.Spread)
	plan.Students = 5000
	const roomy, key = "REGISTRAR_ENROLL_RATE=1000", "REGISTRAR_SERVICE_KEY=for-the-benchmark-only"

	var c comparison
	c.add("header", func(b *testing.B) measurement {
		b.Helper()
		return serve(newStack(b), roomy).rush(b, plan, false)
	})
	c.add("token", func(b *testing.B) measurement {
		b.Helper()
		provider := oidctest.Start(b)
		s := serve(newStack(b), append(provider.Env(), roomy)...)
		var tokens sync.Map
		s.target.Identify = func(id string) (string, string) {
			token, signed := tokens.Load(id)
			if !signed {
				token = provider.Token(id)
				tokens.Store(id, token)
			}
			return "Authorization", "Bearer " + token.(string)
		}
		return s.rush(b, plan, false)
	})
	c.add("separate-gateway", func(b *testing.B) measurement {
		b.Helper()
		s := newStack(b)
		service := s.Serve("enrollment,course,worker,audit,notifications", key)
		gateway := s.Serve("gateway", key, roomy, "REGISTRAR_ENROLLMENT_URLS="+service.URL, "REGISTRAR_COURSE_URLS="+service.URL)
		return system{targetAt(gateway.URL), gateway, s.Redis}.rush(b, plan, false)
	})
	c.run(b)
	c.ratio("token", "header")
	c.ratio("separate-gateway", "header")
}
