package identity

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
)

// algorithms has only those with a public key, so that neither "none" nor a shared secret can pass.
var algorithms = []jose.SignatureAlgorithm{
	jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512, jose.ES256, jose.ES384, jose.ES512, jose.EdDSA,
}

const (
	// keysInterval is how long a key that the provider has withdrawn may still be believed.
	keysInterval = time.Minute
	// Anyone can send a token with an unknown key, so the fetches that these cause are rationed.
	refetchInterval = 2 * time.Second
	refetchBurst    = 5
)

var errSignature = errors.New("no key of the provider has signed it")

// keySet follows the provider's signing keys. It stands in for go-oidc's, which fetches them for every
// bad token, and keeps a withdrawn key until one comes.
type keySet struct {
	url     string
	ration  *rate.Limiter
	flight  singleflight.Group
	current atomic.Pointer[keys]
	failing atomic.Bool
}

// keys is one version of the provider's keys. The pointer changes only when they do.
type keys struct {
	document []byte
	list     []jose.JSONWebKey
}

func newKeySet(ctx context.Context, url string) (*keySet, error) {
	k := &keySet{url: url, ration: rate.NewLimiter(rate.Every(refetchInterval), refetchBurst)}
	return k, k.fetch(ctx)
}

// VerifySignature implements oidc.KeySet.
func (k *keySet) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	signed, err := jose.ParseSignedCompact(token, algorithms)
	if err != nil {
		return nil, err
	}
	if payload, err := k.current.Load().verify(signed); err == nil {
		return payload, nil
	}
	_, _, _ = k.flight.Do("", func() (any, error) {
		if k.ration.Allow() {
			k.refresh(context.WithoutCancel(ctx))
		}
		return nil, nil
	})
	return k.current.Load().verify(signed)
}

func (k *keys) verify(signed *jose.JSONWebSignature) ([]byte, error) {
	id := signed.Signatures[0].Header.KeyID
	for _, key := range k.list {
		if id == "" || id == key.KeyID {
			if payload, err := signed.Verify(key); err == nil {
				return payload, nil
			}
		}
	}
	return nil, errSignature
}

// refresh keeps the keys that it has while the provider is down.
func (k *keySet) refresh(ctx context.Context) {
	err := k.fetch(ctx)
	if wasFailing := k.failing.Swap(err != nil); err != nil && !wasFailing && ctx.Err() == nil {
		slog.WarnContext(ctx, "can't fetch the sign-in provider's keys; the known ones stay in use", "error", err)
	}
}

func (k *keySet) fetch(ctx context.Context) error {
	status, document, err := ask(ctx, k.url, "")
	if err != nil {
		return err
	}
	var set struct{ Keys []json.RawMessage }
	if status != http.StatusOK || json.Unmarshal(document, &set) != nil || set.Keys == nil {
		return fmt.Errorf("%s answered %d, and with no key set", k.url, status)
	}
	if known := k.current.Load(); known != nil && bytes.Equal(known.document, document) {
		return nil
	}
	fresh := &keys{document: document}
	for _, entry := range set.Keys {
		// A key of an unknown type must not spoil the others.
		var key jose.JSONWebKey
		if key.UnmarshalJSON(entry) == nil && key.Use != "enc" {
			fresh.list = append(fresh.list, key)
		}
	}
	k.current.Store(fresh)
	return nil
}
