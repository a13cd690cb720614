package api

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"registrar/internal/enrollment"
	"registrar/internal/lms"
	"registrar/internal/postgres"
)

func (s *Server) lmsRoutes(api huma.API) {
	zipping := func(id, at, summary, doc string) route {
		r := exporting(id, at, summary)
		file := &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
		r.doc, r.responses = doc, map[string]*huma.Response{"200": {Description: "A zip of CSV files", Content: map[string]*huma.MediaType{"application/zip": file}}}
		return r
	}
	handle(api, zipping("exportCanvas", "GET /admin/export/canvas", "Export terms for Canvas's SIS import",
		"A student who dropped is listed as deleted."), s.exportCanvas)
	handle(api, zipping("exportOneRoster", "GET /admin/export/oneroster", "Export terms as OneRoster 1.1 bulk files",
		"A student who dropped has no enrollment. Each term needs its first and last day."), s.exportOneRoster)
}

// ExportedTerms names the terms of a zip.
type ExportedTerms struct {
	TermIDs []string `query:"termId,explode" required:"true" minItems:"1" maxItems:"20" doc:"Repeat it for several terms."`
}

func (s *Server) exportCanvas(_ context.Context, in *ExportedTerms) (*huma.StreamResponse, error) {
	return s.streamZip("canvas", in.TermIDs, lms.Source.Canvas), nil
}

func (s *Server) exportOneRoster(_ context.Context, in *struct {
	ExportedTerms
	School string `query:"school" default:"Campus" maxLength:"100" pattern:"\\S" doc:"The name of the one organization."`
},
) (*huma.StreamResponse, error) {
	return s.streamZip("oneroster", in.TermIDs, func(source lms.Source, ctx context.Context, w io.Writer) error {
		return source.OneRoster(ctx, w, in.School)
	}), nil
}

// zipTurns keeps slow downloads, each of which holds a connection for its snapshot, from taking the whole pool.
var zipTurns = make(chan struct{}, 4)

func (s *Server) streamZip(name string, termIDs []string, write func(lms.Source, context.Context, io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(hc huma.Context) {
		request, w := humachi.Unwrap(hc)
		select {
		case zipTurns <- struct{}{}:
			defer func() { <-zipTurns }()
		case <-time.After(readTimeout):
			Fail(w, request, enrollment.Retry("%d zips are being downloaded already; try again shortly", cap(zipTurns)))
			return
		}
		ctx, file := hc.Context(), &zipAnswer{w: w, name: name}
		err := s.Postgres.Snapshot(ctx, func(snapshot postgres.Reader) error {
			source, err := lms.Open(ctx, snapshot, termIDs)
			if err != nil {
				return err
			}
			return write(source, ctx, file)
		})
		if err != nil && !file.started {
			Fail(w, request, err)
		} else if err != nil {
			slog.WarnContext(ctx, "an export broke off", "export", name, "error", err)
			panic(http.ErrAbortHandler)
		}
	}}
}

// zipAnswer starts with the first byte, so that whatever fails before then gets its own status.
type zipAnswer struct {
	w       http.ResponseWriter
	name    string
	started bool
}

func (a *zipAnswer) Write(p []byte) (int, error) {
	if !a.started {
		a.started = true
		a.w.Header().Set("Content-Type", "application/zip")
		a.w.Header().Set("Content-Disposition", `attachment; filename="`+a.name+`.zip"`)
		_ = http.NewResponseController(a.w).SetWriteDeadline(time.Now().Add(10 * time.Minute))
	}
	return a.w.Write(p)
}
