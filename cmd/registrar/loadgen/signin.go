package loadgen

import (
	"cmp"
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"registrar/internal/identity"
)

// SignIn says how a rehearsal's users sign in. Its tags are for kong, and its last three settings are the server's own.
type SignIn struct {
	SigningKey    string `placeholder:"FILE" group:"Sign-in" help:"A private key, as PEM, whose public half the server's issuer publishes. Without it, the server must accept header identity from this machine."`
	OIDCIssuer    string `name:"oidc-issuer" group:"Sign-in" help:"The server's issuer."`
	OIDCAudience  string `name:"oidc-audience" group:"Sign-in" help:"The audience that the server asks of a token."`
	OIDCUserClaim string `name:"oidc-user-claim" default:"sub" group:"Sign-in" help:"The claim from which the server reads the user id."`
}

// tokenLife covers the longest rush, and the signing before it.
const tokenLife = 2 * time.Hour

// Identifier returns a Target's Identify. With a key, it first makes sure that the issuer publishes it.
func (s SignIn) Identifier(ctx context.Context) (func(userID string) (name, value string), error) {
	if s.SigningKey == "" {
		return func(id string) (string, string) { return identity.UserHeader, id }, nil
	}
	if s.OIDCIssuer == "" || s.OIDCAudience == "" {
		return nil, errors.New("--signing-key needs --oidc-issuer and --oidc-audience, as the server has them")
	}
	key, algorithm, err := readKey(s.SigningKey)
	if err != nil {
		return nil, fmt.Errorf("--signing-key: %w", err)
	}
	published, err := s.findPublished(ctx, key.Public())
	if err != nil {
		return nil, err
	}
	signer, err := jose.NewSigner(jose.SigningKey{
		Algorithm: cmp.Or(jose.SignatureAlgorithm(published.Algorithm), algorithm), Key: jose.JSONWebKey{Key: key, KeyID: published.KeyID},
	}, new(jose.SignerOptions).WithType("at+jwt"))
	if err != nil {
		return nil, fmt.Errorf("--signing-key: %w", err)
	}
	sign := func(id string) (string, error) {
		now := time.Now()
		claims := map[string]any{"iss": s.OIDCIssuer, "aud": s.OIDCAudience, "sub": id, "iat": now.Unix(), "exp": now.Add(tokenLife).Unix()}
		claims[s.OIDCUserClaim] = id
		return jwt.Signed(signer).Claims(claims).Serialize()
	}
	if _, err := sign(""); err != nil {
		return nil, fmt.Errorf("--signing-key: %w", err)
	}
	return func(id string) (string, string) {
		token, _ := sign(id) // A key that has signed once signs again.
		return "Authorization", "Bearer " + token
	}, nil
}

// readKey keeps the file's name out of its errors, since someone may have given the key itself in its place.
func readKey(path string) (crypto.Signer, jose.SignatureAlgorithm, error) {
	text, err := os.ReadFile(path)
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		return nil, "", fmt.Errorf("it must name a file that can be read: %w", failure.Err)
	}
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		switch key := parseKey(block.Bytes).(type) {
		case *rsa.PrivateKey:
			return key, jose.RS256, nil
		case *ecdsa.PrivateKey:
			return key, map[int]jose.SignatureAlgorithm{256: jose.ES256, 384: jose.ES384, 521: jose.ES512}[key.Params().BitSize], nil
		case ed25519.PrivateKey:
			return key, jose.EdDSA, nil
		}
	}
	return nil, "", errors.New("the file must hold an RSA, ECDSA or Ed25519 private key, as PEM with no passphrase")
}

func parseKey(der []byte) any {
	if key, err := x509.ParsePKCS1PrivateKey(der); err == nil {
		return key
	}
	if key, err := x509.ParseECPrivateKey(der); err == nil {
		return key
	}
	key, _ := x509.ParsePKCS8PrivateKey(der)
	return key
}

func (s SignIn) findPublished(ctx context.Context, public crypto.PublicKey) (jose.JSONWebKey, error) {
	keys, address, err := s.publishedKeys(ctx)
	if err != nil {
		return jose.JSONWebKey{}, fmt.Errorf("reading the keys of --oidc-issuer: %w", err)
	}
	for _, entry := range keys {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(entry) == nil && key.Use != "enc" && public.(interface{ Equal(crypto.PublicKey) bool }).Equal(key.Key) {
			return key, nil
		}
	}
	wanted, _ := json.Marshal(jose.JSONWebKey{Key: public, KeyID: "rehearsal", Use: "sig"})
	return jose.JSONWebKey{}, fmt.Errorf("the keys at %s must include the public half of --signing-key, which is %s", address, wanted)
}

func (s SignIn) publishedKeys(ctx context.Context) (keys []json.RawMessage, address string, err error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	provider, err := oidc.NewProvider(ctx, s.OIDCIssuer)
	if err != nil {
		return nil, "", err
	}
	var described struct {
		KeysURL string `json:"jwks_uri"`
	}
	if err := provider.Claims(&described); err != nil {
		return nil, "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, described.KeysURL, nil)
	if err != nil {
		return nil, "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = response.Body.Close() }()
	var set struct{ Keys []json.RawMessage }
	if response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&set) != nil {
		return nil, "", fmt.Errorf("%s answered %d, and with no key set", described.KeysURL, response.StatusCode)
	}
	return set.Keys, described.KeysURL, nil
}

// Explain adds what to do about an error that is a 401 or a 403.
func (s SignIn) Explain(err error) error {
	refusal, refused := errors.AsType[*refusedError](err)
	switch {
	case refused && refusal.status == http.StatusForbidden:
		return fmt.Errorf("%w\n--user must name an admin", err)
	case !refused || refusal.status != http.StatusUnauthorized:
		return err
	case s.SigningKey == "":
		return fmt.Errorf("%w\n--user must name an active admin, and a server with sign-in on needs --signing-key", err)
	}
	return fmt.Errorf("%w\n--user must name an active admin, and --oidc-issuer, --oidc-audience and --oidc-user-claim must be the server's", err)
}
