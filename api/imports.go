package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func (s *Server) importRoutes(api huma.API) {
	importing := func(id, at, summary string, errors ...int) route {
		return route{
			id: id, at: at, tag: "Files", summary: summary, errors: errors,
			doc:     "The body is a CSV or xlsx file, under any content type. An import is all or nothing, and changes nothing when repeated.",
			timeout: 10 * time.Minute, maxBody: importer.MaxBytes,
		}
	}
	handle(api, importing("importCourses", "POST /admin/import/courses", "Import courses", http.StatusConflict), s.importCourses)
	handle(api, importing("importUsers", "POST /admin/import/users", "Import users", http.StatusConflict), s.importUsers)
	handle(api, importing("importStandings", "POST /admin/terms/{termId}/students/import", "Import opening times, credit caps and holds"), s.importStandings)
}

// ImportOptions say how to read a file.
type ImportOptions struct {
	DryRun   bool     `query:"dryRun" doc:"Report what would change, and change nothing."`
	Map      []string `query:"map,explode" maxItems:"30" doc:"field=Column, for a header that is not recognised."`
	Encoding string   `query:"encoding" maxLength:"40" doc:"For text that is not UTF-8, such as windows-1252."`
	// The first release's command sends both of these to every import.
	AnyTermID       string `query:"termId" hidden:"true"`
	AnyReleaseSeats bool   `query:"releaseSeats" hidden:"true"`
}

func (o ImportOptions) reading() importer.Options {
	return importer.Options{Map: o.Map, Encoding: o.Encoding}
}

type importResult struct {
	Created   int                  `json:"created"`
	Updated   int                  `json:"updated"`
	Unchanged int                  `json:"unchanged"`
	Skipped   []enrollment.RowNote `json:"skipped"`
	Columns   map[string]string    `json:"columns" doc:"The column that fed each field."`
	Header    []string             `json:"header" doc:"Every column that was found."`
	DryRun    bool                 `json:"dryRun"`
}

// runImport applies what was read from a file. A refusal lists the file's columns, for a client to map.
func runImport[E any](ctx context.Context, o ImportOptions, file importer.Result[E], err error, apply func(catalog.Options) (catalog.Result, error)) (*reply[importResult], error) {
	var result catalog.Result
	if err == nil {
		result, err = apply(catalog.Options{Actor: actor(ctx), Mode: catalog.Import, DryRun: o.DryRun})
	}
	if err != nil {
		p := *problemOf(ctx, err)
		p.Header = file.Header
		return nil, &p
	}
	return replyWith(importResult{
		result.Created, result.Updated, result.Unchanged, append([]enrollment.RowNote{}, file.Skipped...), file.Columns, file.Header, o.DryRun,
	}, nil)
}

func (s *Server) importCourses(ctx context.Context, in *struct {
	ImportOptions
	TermID  string `query:"termId" maxLength:"50" doc:"Puts every course of the file in this term."`
	RawBody []byte
},
) (*reply[importResult], error) {
	file, err := importer.Courses(in.RawBody, in.reading())
	if in.TermID != "" {
		for i := range file.Edits {
			file.Edits[i].TermID = &in.TermID
		}
	}
	return runImport(ctx, in.ImportOptions, file, err, func(o catalog.Options) (catalog.Result, error) {
		return s.Catalog.EditCourses(ctx, o, file.Edits...)
	})
}

func (s *Server) importUsers(ctx context.Context, in *struct {
	ImportOptions
	ReleaseSeats bool `query:"releaseSeats" doc:"Allow the file to remove users who hold seats, and drop their courses."`
	RawBody      []byte
},
) (*reply[importResult], error) {
	file, err := importer.Users(in.RawBody, in.reading())
	return runImport(ctx, in.ImportOptions, file, err, func(o catalog.Options) (catalog.Result, error) {
		o.ReleaseSeats = in.ReleaseSeats
		result, err := s.Catalog.EditUsers(ctx, o, file.Edits...)
		if err == nil && result.Removed > 0 && !o.DryRun {
			s.releaseSeats(ctx, "")
		}
		return result, err
	})
}

func (s *Server) importStandings(ctx context.Context, in *struct {
	TermPath
	ImportOptions
	RawBody []byte
},
) (*reply[importResult], error) {
	term, err := s.Postgres.Term(ctx, in.TermID)
	if err != nil {
		return nil, err
	}
	zone, err := enrollment.Zone(term.TimeZone)
	if err != nil {
		return nil, err
	}
	file, err := importer.Standings(in.RawBody, in.reading(), zone)
	return runImport(ctx, in.ImportOptions, file, err, func(o catalog.Options) (catalog.Result, error) {
		return s.Catalog.EditStandings(ctx, o, in.TermID, file.Edits...)
	})
}
