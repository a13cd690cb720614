package bench

import (
	"sync"
	"testing"

	"registrar/cmd/registrar/loadgen"
	"registrar/tests/oidctest"
)

// BenchmarkCampus measures what bearer tokens and a gateway in a process of its own cost. Signing a token
// takes a millisecond, so it has few students, with buckets to match, and every round uses the same tokens.
func BenchmarkCampus(b *testing.B) {
	few := saturating(loadgen.Spread)
	few.Students = 5000
	few = few.completed(b)
	provider := oidctest.Start(b)
	var tokens sync.Map
	const roomy, key = "REGISTRAR_ENROLL_RATE=1000", "REGISTRAR_SERVICE_KEY=for-the-benchmark-only"

	var c comparison
	c.add("header", func(b *testing.B) measurement {
		b.Helper()
		return serve(stackWith(b, few), few, roomy).rush(b, false)
	})
	c.add("token", func(b *testing.B) measurement {
		b.Helper()
		s := serve(stackWith(b, few), few, append(provider.Env(), roomy)...)
		s.target.Identify = func(id string) (string, string) {
			token, signed := tokens.Load(id)
			if !signed {
				token = provider.Token(id)
				tokens.Store(id, token)
			}
			return "Authorization", "Bearer " + token.(string)
		}
		return s.rush(b, false)
	})
	c.add("separate-gateway", func(b *testing.B) measurement {
		b.Helper()
		s := stackWith(b, few)
		service := s.Serve("enrollment,course,worker,audit,notifications", key)
		gateway := s.Serve("gateway", key, roomy, "REGISTRAR_ENROLLMENT_URLS="+service.URL, "REGISTRAR_COURSE_URLS="+service.URL)
		return system{few, targetAt(gateway.URL), gateway, s.DB, s.Redis}.rush(b, false)
	})
	c.run(b, *rounds)
	c.ratio("token", "header")
	c.ratio("separate-gateway", "header")
}
