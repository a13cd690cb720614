package api

import (
	"context"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

// imports are the operations that share one queue.
type imports struct {
	*Server
	queue importQueue
}

func (s *Server) importRoutes(api huma.API) {
	i := imports{s, newImportQueue()}
	importing := func(id, at, summary string, errors ...int) route {
		return route{
			id: id, at: at, tag: "Files", summary: summary, errors: errors,
			doc:     "The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.",
			timeout: 10 * time.Minute, maxBody: importer.MaxBytes, around: huma.Middlewares{i.queue.admitUpload},
		}
	}
	handle(api, importing("importCourses", "POST /admin/import/courses", "Import courses", http.StatusConflict), i.courses)
	handle(api, importing("importSections", "POST /admin/terms/{termId}/sections/import", "Import a term's sections, and infer their links and pools", http.StatusConflict), i.sections)
	handle(api, importing("importUsers", "POST /admin/import/users", "Import users", http.StatusConflict), i.users)
	i.enrollmentRoute(api, importing("importEnrollments", "POST /admin/import/enrollments", "Import existing enrollments", http.StatusNotFound))
	handle(api, importing("importStandings", "POST /admin/terms/{termId}/students/import", "Import opening times, credit caps and holds", http.StatusConflict), i.standings)
	handle(api, importing("importCompletions", "POST /admin/import/completions", "Import the courses that students have taken, and their grades"), i.completions)
	handle(api, importing("importHolds", "POST /admin/import/holds", "Import one source's holds", http.StatusConflict), i.holds)
}

// ImportOptions say how to read a file.
type ImportOptions struct {
	DryRun   bool               `query:"dryRun" doc:"Report what would change, and change nothing."`
	Map      []string           `query:"map,explode" maxItems:"30" doc:"field=Column, for a header that is not recognised."`
	Encoding string             `query:"encoding" maxLength:"40" doc:"For text that is not UTF-8, such as windows-1252."`
	Wording  enrollment.Wording `query:"wording" enum:"script,form" doc:"Whether advice names options as parameters and flags, which is the default, or as the web app's form does."`
	// The first release's command sends both of these to every import.
	AnyTermID       string `query:"termId" hidden:"true"`
	AnyReleaseSeats bool   `query:"releaseSeats" hidden:"true"`
}

func (o ImportOptions) reading() importer.Options {
	return importer.Options{Map: o.Map, Encoding: o.Encoding, Wording: o.Wording}
}

type importResult struct {
	Created       int                  `json:"created"`
	Updated       int                  `json:"updated"`
	Unchanged     int                  `json:"unchanged"`
	Removed       int                  `json:"removed" doc:"Those of the updated that are removed."`
	Cleared       int                  `json:"cleared,omitempty" doc:"In a dry run: those of the updated that lose a value, such as a hold."`
	Skipped       []enrollment.RowNote `json:"skipped" doc:"The first 1,000."`
	SkippedCount  int                  `json:"skippedCount" doc:"Every row that was skipped, listed or not."`
	Columns       map[string]string    `json:"columns" doc:"The column that fed each field."`
	Header        []string             `json:"header" doc:"Every column that was found."`
	UnusedColumns []string             `json:"unusedColumns" doc:"The columns that fed no field."`
	Samples       []catalog.Sample     `json:"samples,omitempty" doc:"In a dry run: some rows that would change, first those that remove or clear something."`
	Warnings      []string             `json:"warnings,omitempty" doc:"What was dropped, merged or guessed, and what looks like a mistake."`
	DryRun        bool                 `json:"dryRun"`
	Inferred      *importer.Inferred   `json:"inferred,omitempty" doc:"For a section file."`
}

// runImport reads a file in its turn, and applies it. A refusal lists the file's columns, for a client to map.
func runImport[E any](
	ctx context.Context, queue importQueue, body []byte, o ImportOptions,
	read func() (importer.Result[E], error), apply func(catalog.Options, []E) (catalog.Result, error),
) (*reply[importResult], error) {
	leave, err := queue.admitWork(ctx, body)
	if err != nil {
		return nil, err
	}
	defer leave()
	var result catalog.Result
	file, err := read()
	if err == nil {
		result, err = apply(catalog.Options{Actor: actor(ctx), Mode: catalog.Import, DryRun: o.DryRun, Wording: o.Wording}, file.Edits)
	}
	if err != nil {
		p := *problemOf(ctx, err)
		p.Header = file.Header
		return nil, &p
	}
	return replyWith(importResult{
		Created: result.Created, Updated: result.Updated, Unchanged: result.Unchanged, Removed: result.Removed, Cleared: result.Cleared,
		Skipped: append([]enrollment.RowNote{}, file.Skipped...), SkippedCount: file.SkippedCount,
		Columns: file.Columns, Header: file.Header, UnusedColumns: append([]string{}, file.Unused...),
		Samples: result.Samples, Warnings: slices.Concat(file.Warnings, result.Warnings), DryRun: o.DryRun,
	}, nil)
}

// optionalCount is a query parameter that tells 0 from absence.
type optionalCount struct {
	value int
	sent  bool
}

// Schema, Receiver and OnParamSet are how Huma fills it.
func (optionalCount) Schema(huma.Registry) *huma.Schema { return &huma.Schema{Type: huma.TypeInteger} }
func (c *optionalCount) Receiver() reflect.Value        { return reflect.ValueOf(&c.value).Elem() }
func (c *optionalCount) OnParamSet(sent bool, _ any)    { c.sent = sent }

func (i imports) courses(ctx context.Context, in *struct {
	ImportOptions
	TermID          string        `query:"termId" maxLength:"50" doc:"Puts every course of the file in this term."`
	DefaultCapacity optionalCount `query:"defaultCapacity" minimum:"0" maximum:"1000000" doc:"For new courses whose capacity the file does not give."`
	RawBody         []byte
},
) (*reply[importResult], error) {
	reading := in.reading()
	if reading.TermID, reading.Grades = in.TermID, i.Ledger.Grades; in.DefaultCapacity.sent {
		reading.DefaultCapacity = &in.DefaultCapacity.value
	}
	return runImport(ctx, i.queue, in.RawBody, in.ImportOptions,
		func() (importer.Result[enrollment.CourseEdit], error) { return importer.Courses(in.RawBody, reading) },
		func(o catalog.Options, edits []enrollment.CourseEdit) (catalog.Result, error) {
			return i.Catalog.EditCourses(ctx, o, edits...)
		})
}

func (i imports) sections(ctx context.Context, in *struct {
	TermPath
	ImportOptions
	DefaultCapacity optionalCount `query:"defaultCapacity" minimum:"0" maximum:"1000000" doc:"For new sections whose capacity the file does not give."`
	FileTerm        string        `query:"fileTerm" maxLength:"100" doc:"The file's own name for the term, if it holds several."`
	Reinfer         bool          `query:"reinfer" doc:"Let what is inferred replace the links, pools and repeatable marks that staff have corrected."`
	RawBody         []byte
},
) (*reply[importResult], error) {
	term, err := i.Postgres.Term(ctx, in.TermID)
	if err != nil {
		return nil, err
	}
	if term.State != enrollment.Live {
		return nil, enrollment.ErrArchived(term.ID)
	}
	reading := importer.SectionOptions{Options: in.reading(), Term: term, FileTerm: in.FileTerm, Reinfer: in.Reinfer}
	if reading.Grades = i.Ledger.Grades; in.DefaultCapacity.sent {
		reading.DefaultCapacity = &in.DefaultCapacity.value
	}
	var file importer.SectionResult
	answer, err := runImport(ctx, i.queue, in.RawBody, in.ImportOptions,
		func() (_ importer.Result[enrollment.CourseEdit], err error) {
			if reading.Courses, reading.Pools, err = i.Postgres.SectionsOfTerm(ctx, term.ID); err == nil {
				file, err = importer.Sections(in.RawBody, reading)
			}
			return file.Result, err
		},
		func(o catalog.Options, edits []enrollment.CourseEdit) (catalog.Result, error) {
			return i.Catalog.EditSections(ctx, o, file.Pools, edits...)
		})
	if err == nil {
		answer.Body.Inferred = &file.Inferred
	}
	return answer, err
}

func (i imports) users(ctx context.Context, in *struct {
	ImportOptions
	ReleaseSeats bool `query:"releaseSeats" doc:"Allow the file to remove users who hold seats, and drop their courses."`
	RawBody      []byte
},
) (*reply[importResult], error) {
	return runImport(ctx, i.queue, in.RawBody, in.ImportOptions,
		func() (importer.Result[enrollment.UserEdit], error) { return importer.Users(in.RawBody, in.reading()) },
		func(o catalog.Options, edits []enrollment.UserEdit) (catalog.Result, error) {
			o.ReleaseSeats = in.ReleaseSeats
			result, err := i.Catalog.EditUsers(ctx, o, edits...)
			if err == nil && result.Removed > 0 && !o.DryRun {
				i.releaseSeats(ctx, "")
			}
			return result, err
		})
}

func (i imports) standings(ctx context.Context, in *struct {
	TermPath
	ImportOptions
	RawBody []byte
},
) (*reply[importResult], error) {
	term, err := i.Postgres.Term(ctx, in.TermID)
	if err != nil {
		return nil, err
	}
	zone, err := enrollment.Zone(term.TimeZone)
	if err != nil {
		return nil, err
	}
	return runImport(ctx, i.queue, in.RawBody, in.ImportOptions,
		func() (importer.Result[enrollment.StandingEdit], error) {
			return importer.Standings(in.RawBody, in.reading(), zone)
		},
		func(o catalog.Options, edits []enrollment.StandingEdit) (catalog.Result, error) {
			return i.Catalog.EditStandings(ctx, o, in.TermID, edits...)
		})
}
