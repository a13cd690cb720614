package api

import (
	"context"

	"registrar/internal/catalog"
	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

func (i imports) completions(ctx context.Context, in *struct {
	ImportOptions
	TermID  string `query:"termId" maxLength:"50" doc:"The term of the rows that name none."`
	Replace bool   `query:"replace" doc:"Each student in the file keeps no other completions."`
	RawBody []byte
},
) (*reply[importResult], error) {
	reading := in.reading()
	reading.TermID, reading.Grades = in.TermID, i.Ledger.Grades
	return runImport(ctx, i.queue, in.RawBody, in.ImportOptions,
		func() (importer.Result[enrollment.CompletionEdit], error) {
			return importer.Completions(in.RawBody, reading)
		},
		func(o catalog.Options, edits []enrollment.CompletionEdit) (catalog.Result, error) {
			return i.Catalog.ImportCompletions(ctx, o, in.Replace, edits...)
		})
}

func (i imports) holds(ctx context.Context, in *struct {
	ImportOptions
	Source  string `query:"source" required:"true" minLength:"1" maxLength:"50" example:"bursar" doc:"The office that the holds come from. Other sources' holds stay."`
	TermID  string `query:"termId" maxLength:"50" doc:"The term of the rows that name none. Without it, they are for every term."`
	Replace bool   `query:"replace" doc:"Lift the source's holds that the file lacks, of any student and term. A file of only a header lifts them all."`
	RawBody []byte
},
) (*reply[importResult], error) {
	reading := in.reading()
	reading.TermID = in.TermID
	return runImport(ctx, i.queue, in.RawBody, in.ImportOptions,
		func() (importer.Result[enrollment.HoldEdit], error) { return importer.Holds(in.RawBody, reading) },
		func(o catalog.Options, edits []enrollment.HoldEdit) (catalog.Result, error) {
			return i.Catalog.ImportHolds(ctx, o, in.Source, in.Replace, edits...)
		})
}
