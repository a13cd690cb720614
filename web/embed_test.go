package web

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var handler = Handler()

func get(t *testing.T, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	handler.ServeHTTP(w, r)
	return w
}

func TestOnlyTheAppsRoutesGetTheApp(t *testing.T) {
	for _, path := range []string{"/", "/my-courses", "/courses/CS-50", "/courses/A%2FB.js", "/admin/dead-letters", "/start", "/teaching/CS-50", "/advising"} {
		w := get(t, path)
		assert.Equal(t, http.StatusOK, w.Code, path)
		assert.Contains(t, w.Body.String(), `id="root"`, path)
		assert.Equal(t, "no-cache", w.Header().Get("Cache-Control"), path)
		assert.Equal(t, policy, w.Header().Get("Content-Security-Policy"), path)
	}
	for _, path := range []string{"/nothing", "/assets/", "/assets/gone.js", "/courses/a/b", "/admin/nothing"} {
		assert.Equal(t, http.StatusNotFound, get(t, path).Code, path)
		page := get(t, path, "Accept", "text/html")
		assert.Equal(t, http.StatusNotFound, page.Code, path)
		assert.Contains(t, page.Body.String(), `id="root"`, path)
	}
}

func TestPagesNameOnlyEmbeddedFiles(t *testing.T) {
	for _, page := range []string{"/", "/docs"} {
		links := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(get(t, page).Body.String(), -1)
		require.NotEmpty(t, links, page)
		for _, link := range links {
			assert.Contains(t, readFiles(), link[1], page)
		}
	}
	for path, f := range readFiles() {
		assert.NotEmpty(t, f.contentType, path)
	}
}

func TestFilesAreCompressedAndCached(t *testing.T) {
	script := regexp.MustCompile(`/assets/[^"]+\.js`).FindString(get(t, "/").Body.String())
	plain, packed := get(t, script), get(t, script, "Accept-Encoding", "br, gzip")
	assert.Contains(t, packed.Header().Get("Cache-Control"), "immutable")
	reader, err := gzip.NewReader(packed.Body)
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.Bytes(), unpacked)

	for accept, want := range map[string]string{"": "", "br": "", "gzip;q=0": "", "gzip;q=0.0, br;q=1": "", "gzip; q=0.5": "gzip", "gzip, br": "gzip"} {
		assert.Equal(t, want, get(t, script, "Accept-Encoding", accept).Header().Get("Content-Encoding"), accept)
	}
	tag := packed.Header().Get("ETag")
	assert.Equal(t, http.StatusNotModified, get(t, script, "Accept-Encoding", "gzip", "If-None-Match", tag).Code)
	assert.Equal(t, http.StatusOK, get(t, script, "If-None-Match", tag).Code)
}
