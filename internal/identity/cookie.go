package identity

import (
	"bytes"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"strings"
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

// variant is one of several cookies of a kind, which a browser holds side by side.
func (c *cookie[T]) variant(id string) *cookie[T] {
	v := *c
	v.name += "-" + id
	return &v
}

// trimVariants clears all but the newest few. Browsers list the oldest first.
func (c *cookie[T]) trimVariants(w http.ResponseWriter, r *http.Request, keep int) {
	var ids []string
	for _, in := range r.Cookies() {
		if id, found := strings.CutPrefix(in.Name, c.name+"-"); found {
			ids = append(ids, id)
		}
	}
	for _, id := range ids[:max(0, len(ids)-keep)] {
		c.variant(id).clear(w)
	}
}

func (c *cookie[T]) holding(value string, maxAge int) *http.Cookie {
	return &http.Cookie{ //nolint:gosec // Plain HTTP is allowed only on loopback.
		Name: c.name, Path: c.path, Value: value, MaxAge: maxAge, HttpOnly: true, Secure: c.secure,
		SameSite: http.SameSiteLaxMode, // The way back from the provider starts on another site.
	}
}

// compressAbove spares the session, which every request opens.
const compressAbove = 512

// seal gives no Max-Age, so that the cookie ends with the browser on a shared computer.
func (c *cookie[T]) seal(value T) (*http.Cookie, error) {
	content, err := json.Marshal(sealed[T]{value, time.Now().Add(c.lifetime)})
	if err != nil {
		return nil, err
	}
	var options jose.EncrypterOptions
	if len(content) > compressAbove {
		options.Compression = jose.DEFLATE
	}
	encrypter, err := jose.NewEncrypter(jose.A256GCM, jose.Recipient{Algorithm: jose.DIRECT, Key: c.key}, &options)
	if err != nil {
		return nil, err
	}
	encrypted, err := encrypter.Encrypt(content)
	if err != nil {
		return nil, err
	}
	text, err := encrypted.CompactSerialize()
	return c.holding(text, 0), err
}

func (c *cookie[T]) set(w http.ResponseWriter, value T) error {
	out, err := c.seal(value)
	if err == nil {
		http.SetCookie(w, out)
	}
	return err
}

// headerRoom is what nginx reads of an answer's headers by default, 4 KiB, less the status line and the
// headers that the server adds last. A cookie that fits is also one that browsers store.
const headerRoom = 4096 - 256

// setIfRoom clears the cookie if it would overflow a proxy's buffer. It must follow the answer's other headers.
func (c *cookie[T]) setIfRoom(w http.ResponseWriter, value T) {
	var others bytes.Buffer
	_ = w.Header().Write(&others)
	if out, err := c.seal(value); err == nil && others.Len()+len(out.String()) <= headerRoom {
		http.SetCookie(w, out)
	} else {
		c.clear(w)
	}
}

// get finds nothing in a cookie that is forged, damaged or too old.
func (c *cookie[T]) get(r *http.Request) (content sealed[T], found bool) {
	in, err := r.Cookie(c.name)
	if err != nil {
		return sealed[T]{}, false
	}
	token, err := jwt.ParseEncrypted(in.Value, []jose.KeyAlgorithm{jose.DIRECT}, []jose.ContentEncryption{jose.A256GCM})
	if err != nil || token.Claims(c.key, &content) != nil || !time.Now().Before(content.Expires) {
		return sealed[T]{}, false
	}
	return content, true
}

func (c *cookie[T]) clear(w http.ResponseWriter) { http.SetCookie(w, c.holding("", -1)) }
