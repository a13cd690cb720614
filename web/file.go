package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"
)

// contentTypes does not depend on the machine's MIME tables, which a small image lacks.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

// file is one built file. It is compressed once, so that a rush of page loads takes no CPU from enrolling.
type file struct {
	contentType  string
	cacheControl string
	plain        func() content
	// gzipped is nil for a file that is compressed already.
	gzipped func() content
}

type content struct {
	body []byte
	etag string
}

func tagged(body []byte) content {
	sum := sha256.Sum256(body)
	return content{body, fmt.Sprintf(`"%x"`, sum[:12])}
}

func newFile(name string) *file {
	f := &file{contentType: contentTypes[path.Ext(name)], cacheControl: "no-cache"}
	if strings.HasPrefix(name, "dist/assets/") { // Their names change with their content.
		f.cacheControl = "public, max-age=31536000, immutable"
	}
	f.plain = sync.OnceValue(func() content {
		body, _ := dist.ReadFile(name)
		return tagged(body)
	})
	if path.Ext(name) != ".woff2" {
		f.gzipped = sync.OnceValue(func() content {
			var packed bytes.Buffer
			w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
			_, _ = w.Write(f.plain().body)
			_ = w.Close()
			return tagged(packed.Bytes())
		})
	}
	return f
}

// acceptsGzip matches an Accept-Encoding that lists gzip with a weight above 0.
var acceptsGzip = regexp.MustCompile(`(?i)(^|,)\s*gzip\s*($|,|;\s*q=[0.]*[1-9])`)

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h, chosen := w.Header(), f.plain
	if f.gzipped != nil {
		h.Set("Vary", "Accept-Encoding")
		if acceptsGzip.MatchString(r.Header.Get("Accept-Encoding")) {
			h.Set("Content-Encoding", "gzip")
			chosen = f.gzipped
		}
	}
	h.Set("Content-Type", f.contentType)
	h.Set("Cache-Control", f.cacheControl)
	h.Set("ETag", chosen().etag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(chosen().body))
}
