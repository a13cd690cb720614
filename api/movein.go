package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/importer"
	"registrar/internal/movein"
	"registrar/internal/postgres"
	"registrar/internal/rules"
	"registrar/temporal"
)

const (
	// entriesPerPage is for a workflow's refused rows, and mostListed for each list of a check.
	entriesPerPage = 200
	mostListed     = 1000
)

func (i imports) enrollmentRoute(api huma.API, r route) {
	r.status = http.StatusAccepted
	r.doc = "The body is a CSV, xlsx or zip file, under any content type. It is checked at once, and its rows then go in as staff " +
		"enrollments, in a workflow whose result has each refused row. A repeat changes nothing."
	check := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[moveInCheck](), true, "")
	r.responses = map[string]*huma.Response{"200": {Description: "A dry run", Content: map[string]*huma.MediaType{"application/json": {Schema: check}}}}
	handle(api, r, i.enrollments)
}

// MoveInResult is what became of a file's rows, or would.
type MoveInResult struct {
	Total        int                     `json:"total" doc:"The rows of data."`
	Counts       postgres.MoveInCounts   `json:"counts"`
	CountsByCode map[enrollment.Code]int `json:"countsByCode" doc:"The refused rows, by code."`
	Entries      []postgres.RefusedRow   `json:"entries" doc:"Refused rows, in the file's order: the first 1,000 in a check, and a page in a workflow's result."`
}

// moveInCheck is what the file would do to the campus as it is now.
type moveInCheck struct {
	WorkflowID string `json:"workflowId,omitempty" doc:"Left out in a dry run. The workflow's result has total, counts, countsByCode and entries as they turn out."`
	UIURL      string `json:"uiUrl,omitempty"`
	MoveInResult
	UnknownStudents []string             `json:"unknownStudents" doc:"The first 1,000."`
	UnknownCourses  []string             `json:"unknownCourses" doc:"The first 1,000."`
	Overflows       []movein.Overflow    `json:"overflows" doc:"The courses with too few seats for the file: the worst 1,000."`
	Skipped         []enrollment.RowNote `json:"skipped" doc:"The first 1,000 rows that are no data, or repeat another."`
	SkippedCount    int                  `json:"skippedCount"`
	Columns         map[string]string    `json:"columns" doc:"The column that fed each field."`
	Header          []string             `json:"header" doc:"Every column that was found."`
	UnusedColumns   []string             `json:"unusedColumns" doc:"The columns that fed no field."`
	Warnings        []string             `json:"warnings,omitempty" doc:"What was guessed, and what looks like a mistake."`
	DryRun          bool                 `json:"dryRun"`
}

type moveInReply struct {
	Status int
	Body   moveInCheck
}

func (i imports) enrollments(ctx context.Context, in *struct {
	ImportOptions
	TermID  string `query:"termId" maxLength:"50" doc:"The term of every row, in which class numbers are looked up."`
	RawBody []byte
},
) (*moveInReply, error) {
	leave, err := i.queue.admitWork(ctx, in.RawBody)
	if err != nil {
		return nil, err
	}
	defer leave()
	var plan *movein.Plan
	file, err := importer.Enrollments(in.RawBody, in.reading())
	if err == nil {
		plan, err = movein.NewPlan(ctx, i.Postgres, file.Edits, movein.Options{TermID: in.TermID, Waivers: rules.StaffAddWaivers})
	}
	if err != nil {
		p := *problemOf(ctx, err)
		p.Header = file.Header
		return nil, &p
	}
	check := checkOf(file, plan)
	if check.DryRun = in.DryRun; in.DryRun {
		return &moveInReply{http.StatusOK, check}, nil
	}
	check.WorkflowID, err = i.startMoveIn(ctx, plan)
	check.UIURL = i.Temporal.UIURL(check.WorkflowID)
	return &moveInReply{http.StatusAccepted, check}, err
}

func firstOf[T any](list []T) []T { return append([]T{}, list[:min(len(list), mostListed)]...) }

func checkOf(file importer.Result[importer.Enrollment], plan *movein.Plan) moveInCheck {
	expected, byCode := plan.Expected, map[enrollment.Code]int{}
	for _, row := range expected.Refusals {
		byCode[row.Code]++
	}
	return moveInCheck{
		MoveInResult:    MoveInResult{expected.Counts.Total(), expected.Counts, byCode, firstOf(expected.Refusals)},
		UnknownStudents: firstOf(plan.UnknownStudents), UnknownCourses: firstOf(plan.UnknownCourses), Overflows: firstOf(plan.Overflows),
		Skipped: firstOf(file.Skipped), SkippedCount: file.SkippedCount,
		Columns: file.Columns, Header: file.Header, UnusedColumns: append([]string{}, file.Unused...),
		Warnings: slices.Concat(file.Warnings, plan.Warnings),
	}
}

func (s *Server) startMoveIn(ctx context.Context, plan *movein.Plan) (string, error) {
	id := temporal.NewMoveInID()
	if err := plan.Stage(ctx, s.Postgres, id); err != nil {
		return "", err
	}
	// From here on, a client that hangs up must not leave rows with no workflow.
	lasting := context.WithoutCancel(ctx)
	starting, cancel := context.WithTimeout(lasting, writeTimeout)
	defer cancel()
	err := s.Temporal.StartMoveIn(starting, id, activities.MoveIn{Actor: jobActor(ctx), Waivers: rules.StaffAddWaivers})
	if err != nil {
		ending, cancel := context.WithTimeout(lasting, time.Minute)
		defer cancel()
		if err := s.Postgres.EndMoveIn(ending, id, actor(ctx), ""); err != nil {
			slog.WarnContext(ctx, "left the rows of an import that did not start to the catalog pass", "error", err)
		}
	}
	return id, err
}

// moveInResult is nil once the result is too old to be kept.
func (s *Server) moveInResult(ctx context.Context, workflowID string, page int) (*MoveInResult, error) {
	counts, err := s.Postgres.CountMoveIn(ctx, workflowID)
	if errors.Is(err, postgres.ErrNoMoveIn) {
		return nil, nil //nolint:nilnil // The workflow outlived it.
	}
	if err != nil {
		return nil, err
	}
	entries, byCode, err := s.Postgres.RefusedRows(ctx, workflowID, postgres.Page{Number: page, Size: entriesPerPage})
	return &MoveInResult{counts.Total(), counts, byCode, entries}, err
}
