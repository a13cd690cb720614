// Package web serves the built web app and the API reference.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"strings"
)

//go:embed dist
var dist embed.FS

// routes are the paths that the app draws. src/App.tsx and the pages that it loads later hold the same list.
var routes = []string{
	"/{$}", "/courses/{id}", "/plan", "/my-courses", "/sign-in", "/start",
	"/settings", "/admin/mail",
	"/teaching", "/teaching/{id}", "/advising", "/advising/{id}",
	"/admin", "/admin/courses", "/admin/courses/{id}", "/admin/users", "/admin/users/{id}", "/admin/terms", "/admin/terms/{id}",
	"/admin/draws", "/admin/draws/{id}", "/admin/demand",
	"/admin/pools", "/admin/import", "/admin/dead-letters", "/admin/audit", "/admin/system",
}

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'; img-src 'self'"
	// Swagger UI's stylesheet has its icons inline.
	docsPolicy = policy + " data:"
)

// Handler serves the app at its routes, the API reference at /docs, and the files of both.
func Handler() http.Handler {
	files := readFiles()
	app, docs := files["/index.html"], files["/docs/index.html"]
	mux := http.NewServeMux()
	for path, f := range files {
		if !strings.HasSuffix(path, ".html") {
			mux.Handle("GET "+path, f)
		}
	}
	for _, route := range routes {
		mux.Handle("GET "+route, app)
	}
	mux.HandleFunc("GET /docs", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", docsPolicy)
		docs.ServeHTTP(w, r)
	})
	mux.Handle("GET /docs/{$}", http.RedirectHandler("/docs", http.StatusMovedPermanently))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || !strings.Contains(r.Header.Get("Accept"), "text/html") {
			http.NotFound(w, r)
			return
		}
		// A person gets the app's own page for a wrong address.
		w.Header().Set("Content-Type", app.contentType)
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(app.plain().body)
	})
	return secure(mux)
}

func secure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("X-Frame-Options", "DENY")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
		next.ServeHTTP(w, r)
	})
}

// readFiles returns the embedded files by their URL's path.
func readFiles() map[string]*file {
	files := map[string]*file{}
	_ = fs.WalkDir(dist, "dist", func(name string, entry fs.DirEntry, _ error) error { // An embedded tree has no errors.
		if !entry.IsDir() {
			files[strings.TrimPrefix(name, "dist")] = newFile(name)
		}
		return nil
	})
	return files
}
