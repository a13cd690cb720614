package oidctest

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/go-jose/go-jose/v4"
	"github.com/zitadel/oidc/v3/example/server/storage"
	"github.com/zitadel/oidc/v3/pkg/oidc"
	"github.com/zitadel/oidc/v3/pkg/op"
)

// store is the example storage, with keys that rotate and a client whose origins are added later.
type store struct {
	*storage.Storage
	provider *Provider
}

func newStore(p *Provider) store {
	clients := map[string]*storage.Client{ClientID: storage.WebClient(ClientID, ClientSecret)}
	return store{storage.NewStorageWithClients(everyone{}, clients), p}
}

// CreateAuthRequest insists on PKCE, which the provider checks only if the client began it.
func (s store) CreateAuthRequest(ctx context.Context, request *oidc.AuthRequest, userID string) (op.AuthRequest, error) {
	if request.CodeChallengeMethod != oidc.CodeChallengeMethodS256 {
		return nil, errors.New("PKCE with S256 is required")
	}
	return s.Storage.CreateAuthRequest(ctx, request, userID)
}

// SetUserinfoFromRequest fills the ID token.
func (s store) SetUserinfoFromRequest(ctx context.Context, info *oidc.UserInfo, request op.IDTokenRequest, scopes []string) error {
	if size := s.provider.Padding.Load(); size > 0 {
		var padding []byte
		for int64(len(padding)) < size {
			padding = append(padding, rand.Text()...)
		}
		info.AppendClaims("groups", string(padding[:size]))
	}
	return s.Storage.SetUserinfoFromRequest(ctx, info, request, scopes)
}

func (s store) SigningKey(context.Context) (op.SigningKey, error) {
	key := s.provider.Key()
	return providerKey{key.ID, key.Private}, nil
}

func (s store) KeySet(context.Context) ([]op.Key, error) {
	s.provider.KeyFetches.Add(1)
	s.provider.mutex.Lock()
	defer s.provider.mutex.Unlock()
	var keys []op.Key
	for _, key := range s.provider.keys {
		keys = append(keys, providerKey{key.ID, key.Private.Public()})
	}
	return keys, nil
}

func (s store) GetClientByClientID(ctx context.Context, id string) (op.Client, error) {
	known, err := s.Storage.GetClientByClientID(ctx, id)
	return client{known, s.provider}, err
}

type client struct {
	op.Client
	provider *Provider
}

func (c client) RedirectURIs() []string           { return c.addresses("/auth/callback") }
func (c client) PostLogoutRedirectURIs() []string { return c.addresses("/") }

func (c client) addresses(path string) (addresses []string) {
	c.provider.mutex.Lock()
	defer c.provider.mutex.Unlock()
	for _, origin := range c.provider.origins {
		addresses = append(addresses, origin+path)
	}
	return addresses
}

type providerKey struct {
	id  string
	key any
}

func (k providerKey) ID() string                                { return k.id }
func (k providerKey) Key() any                                  { return k.key }
func (providerKey) Use() string                                 { return "sig" }
func (providerKey) Algorithm() jose.SignatureAlgorithm          { return jose.RS256 }
func (providerKey) SignatureAlgorithm() jose.SignatureAlgorithm { return jose.RS256 }

// everyone has a user for any id.
type everyone struct{}

func (everyone) GetUserByID(id string) *storage.User           { return &storage.User{ID: id, Username: id} }
func (e everyone) GetUserByUsername(name string) *storage.User { return e.GetUserByID(name) }
func (everyone) ExampleClientID() string                       { return "unused" }
