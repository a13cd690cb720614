package identity

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func testProxies(t *testing.T) Proxies {
	t.Helper()
	proxies, err := ParseProxies([]string{"10.1.0.0/16", " 192.0.2.1", "2001:db8::1"})
	require.NoError(t, err)
	return proxies
}

func TestHeaderIsBelievedOnlyFromProxies(t *testing.T) {
	ann := http.Header{UserHeader: {"ann"}}
	for name, c := range map[string]struct {
		peer    string
		header  http.Header
		refusal string
	}{
		"in a range":        {"10.1.2.3:1", ann, ""},
		"mapped to IPv6":    {"[::ffff:192.0.2.1]:1", ann, ""},
		"a stranger":        {"10.2.0.1:1", http.Header{UserHeader: {"ann"}, "X-Forwarded-For": {"10.1.2.3"}}, "trusted proxy"},
		"loopback":          {"127.0.0.1:1", ann, "trusted proxy"},
		"twice":             {"10.1.2.3:1", http.Header{UserHeader: {"root", "ann"}}, "more than once"},
		"from another site": {"10.1.2.3:1", http.Header{UserHeader: {"ann"}, "Sec-Fetch-Site": {"cross-site"}}, "another origin"},
		"an impossible id":  {"10.1.2.3:1", http.Header{UserHeader: {".."}}, UserHeader},
	} {
		userID, err := Header{testProxies(t)}.Authenticate(&http.Request{Method: http.MethodPost, RemoteAddr: c.peer, Header: c.header})
		if c.refusal != "" {
			assert.ErrorContains(t, err, c.refusal, name)
		} else if assert.NoError(t, err, name) {
			assert.Equal(t, "ann", userID, name)
		}
	}
}

func TestClientAddress(t *testing.T) {
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"198.51.100.7:1", []string{"203.0.113.1"}, "198.51.100.7"},
		{"192.0.2.1:1", nil, "192.0.2.1"},
		{"192.0.2.1:1", []string{"203.0.113.9, 203.0.113.1, 10.1.0.5"}, "203.0.113.1"},
		{"192.0.2.1:1", []string{"203.0.113.9", "203.0.113.1:5000"}, "203.0.113.1"},
		{"192.0.2.1:1", []string{"203.0.113.9, unknown"}, "192.0.2.1"},
		{"[2001:db8::1]:1", []string{"2001:db8:1:2:3:4:5:6"}, "2001:db8:1:2::/64"},
	} {
		assert.Equal(t, c.want, testProxies(t).Client(&http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}))
	}
}
