package app

import (
	"net/http"
	"net/http/pprof" //nolint:gosec // Nothing serves the default mux, to which this import adds its routes.
)

// addProfiles leaves out pprof's other routes: the command line, for one, may hold secrets.
func addProfiles(routes *http.ServeMux) {
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	routes.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
}
