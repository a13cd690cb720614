package bench

import (
	"crypto/x509"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"registrar/tests/oidctest"
)

// tokens are signed once and kept between runs, since 50,000 RSA signatures take half a minute of CPU time.
// They name their provider, so its address and key are kept too.
type tokens struct {
	Address string
	Key     []byte
	Expires time.Time
	ByUser  map[string]string

	provider *oidctest.Provider
	mutex    sync.Mutex
}

func keptTokens(b *testing.B) *tokens {
	b.Helper()
	cache, err := os.UserCacheDir()
	require.NoError(b, err)
	path, t := filepath.Join(cache, "registrar", "bench-tokens.json"), &tokens{}
	var listener net.Listener
	if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, t) == nil && time.Until(t.Expires) > 24*time.Hour {
		listener, _ = new(net.ListenConfig).Listen(b.Context(), "tcp", t.Address)
	}
	if listener == nil {
		listener, err = new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0")
		require.NoError(b, err)
		t = &tokens{
			Address: listener.Addr().String(), Key: x509.MarshalPKCS1PrivateKey(oidctest.NewKey().Private),
			Expires: time.Now().AddDate(0, 1, 0), ByUser: map[string]string{},
		}
	}
	key, err := x509.ParsePKCS1PrivateKey(t.Key)
	require.NoError(b, err)
	t.provider = oidctest.NewAt(listener, oidctest.Key{ID: "benchmark", Private: key})
	kept := len(t.ByUser)
	b.Cleanup(func() {
		if t.provider.Close(); len(t.ByUser) > kept {
			text, err := json.Marshal(t)
			require.NoError(b, err)
			require.NoError(b, os.MkdirAll(filepath.Dir(path), 0o755))
			require.NoError(b, os.WriteFile(path, text, 0o600))
		}
	})
	return t
}

func (t *tokens) identify(userID string) (name, value string) {
	t.mutex.Lock()
	token, signed := t.ByUser[userID]
	t.mutex.Unlock()
	if !signed {
		token = t.provider.Key().Sign(t.provider.Claims(userID, map[string]any{"exp": t.Expires.Unix()}))
		t.mutex.Lock()
		t.ByUser[userID] = token
		t.mutex.Unlock()
	}
	return "Authorization", "Bearer " + token
}
