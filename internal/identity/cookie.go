package identity

import (
	"crypto/hkdf"
	"crypto/sha256"
	"net/http"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// cookie keeps a T in the browser, encrypted, so that any gateway with the secret can read it.
type cookie[T any] struct {
	name, path string
	secure     bool
	lifetime   time.Duration
	key        []byte
}

// sealed carries its own expiry, since a client can keep a cookie for as long as it likes.
type sealed[T any] struct {
	Value   T         `json:"value"`
	Expires time.Time `json:"expires"`
}

func newCookie[T any](config *BrowserConfig, name, path string, lifetime time.Duration) (*cookie[T], error) {
	// With a key for each name, no cookie can pass for another.
	key, err := hkdf.Key(sha256.New, []byte(config.CookieSecret), nil, name, 32)
	secure := config.PublicURL.Scheme == "https"
	if secure && path == "/" {
		name = "__Host-" + name // Other hosts of the campus's domain can't set such a cookie.
	}
	return &cookie[T]{name, path, secure, lifetime, key}, err
}

func (c *cookie[T]) write(w http.ResponseWriter, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // Plain HTTP is allowed only on loopback.
		Name: c.name, Path: c.path, Value: value, MaxAge: maxAge, HttpOnly: true, Secure: c.secure,
		SameSite: http.SameSiteLaxMode, // The way back from the provider starts on another site.
	})
}

// set gives no Max-Age, so that the cookie ends with the browser on a shared computer.
func (c *cookie[T]) set(w http.ResponseWriter, value T) error {
	encrypter, err := jose.NewEncrypter(jose.A256GCM, jose.Recipient{Algorithm: jose.DIRECT, Key: c.key}, nil)
	if err != nil {
		return err
	}
	text, err := jwt.Encrypted(encrypter).Claims(sealed[T]{value, time.Now().Add(c.lifetime)}).Serialize()
	if err == nil {
		c.write(w, text, 0)
	}
	return err
}

// get finds nothing in a cookie that is forged, damaged or too old.
func (c *cookie[T]) get(r *http.Request) (value T, found bool) {
	in, err := r.Cookie(c.name)
	if err != nil {
		return value, false
	}
	token, err := jwt.ParseEncrypted(in.Value, []jose.KeyAlgorithm{jose.DIRECT}, []jose.ContentEncryption{jose.A256GCM})
	var content sealed[T]
	if err != nil || token.Claims(c.key, &content) != nil || !time.Now().Before(content.Expires) {
		return value, false
	}
	return content.Value, true
}

func (c *cookie[T]) clear(w http.ResponseWriter) { c.write(w, "", -1) }
