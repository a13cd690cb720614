package app

import (
	"net/http"
	"net/http/pprof" // It also adds its routes to the default mux, which nothing serves.
)

// addProfiles leaves out pprof's other routes: the command line, for one, may hold secrets.
func addProfiles(routes *http.ServeMux) {
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	routes.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
}
