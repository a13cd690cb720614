package api

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"registrar/internal/access"
	"registrar/internal/postgres"
)

func (s *Server) systemRoutes(api huma.API) {
	const tag = "System"
	handle(api, route{
		id: "getSystem", at: "GET /admin/system", tag: tag, access: access.Operators, summary: "The ledger's state, the lag, and the last reconciliation",
		doc: "It answers with what it can reach, and names what it can't.",
	}, s.getSystem)
	handle(api, route{id: "reconcile", at: "POST /admin/reconcile", tag: tag, access: access.Operators, status: http.StatusAccepted, summary: "Run every reconciliation pass now"}, s.reconcile)
	handle(api, route{id: "getWorkflow", at: "GET /admin/workflows/{workflowId}", tag: tag, access: access.Operators, summary: "Follow a workflow"}, s.getWorkflow)
}

type startedWorkflow struct {
	WorkflowID string `json:"workflowId"`
	UIURL      string `json:"uiUrl" doc:"Its page in the Temporal UI, or empty if no setting names the UI."`
}

func (s *Server) started(workflowID string, err error) (*reply[startedWorkflow], error) {
	return replyWith(startedWorkflow{workflowID, s.Temporal.UIURL(workflowID)}, err)
}

func (s *Server) reconcile(ctx context.Context, _ *struct{}) (*reply[startedWorkflow], error) {
	return s.started(s.Temporal.StartReconcile(ctx))
}

type workflowState struct {
	WorkflowID string `json:"workflowId"`
	Status     string `json:"status" enum:"RUNNING,COMPLETED,FAILED,CANCELED,TERMINATED,TIMED_OUT"`
	Result     any    `json:"result" doc:"For a replay or purge, also while it runs: total, counts by outcome, and a page of entries, each with id, outcome and detail. For an import of enrollments, likewise: total, counts, countsByCode, and a page of entries, each a RefusedRow."`
	Error      string `json:"error,omitempty"`
	UIURL      string `json:"uiUrl"`

	Progress *workflowProgress `json:"progress,omitempty" doc:"How far it has come, or where it stopped. Left out until its first step, and by a workflow that shows none."`
}

type workflowProgress struct {
	Step  string `json:"step" doc:"For people to read."`
	Done  int    `json:"done"`
	Total int    `json:"total" doc:"What the step works through, or 0 if it counts nothing."`
}

type deadLetterResults struct {
	Total   int                      `json:"total"`
	Counts  map[postgres.Outcome]int `json:"counts"`
	Entries []deadLetterResult       `json:"entries"`
}

type deadLetterResult struct {
	ID      int64            `json:"id"`
	Outcome postgres.Outcome `json:"outcome"`
	Detail  string           `json:"detail,omitempty"`
}

func (s *Server) getWorkflow(ctx context.Context, in *struct {
	WorkflowID string `path:"workflowId" maxLength:"200"`
	Page       int    `query:"page" minimum:"0" maximum:"1000000000" doc:"Of the result's entries, 200 to a page."`
},
) (*reply[workflowState], error) {
	run, err := s.Temporal.Describe(ctx, in.WorkflowID)
	if err != nil {
		return nil, err
	}
	state := workflowState{in.WorkflowID, run.Status, run.Result, run.Error, s.Temporal.UIURL(in.WorkflowID), (*workflowProgress)(run.Progress)}
	if run.Type == "RunDraw" && run.Result != nil {
		state.Result, err = s.drawResult(ctx, in.WorkflowID, run.Result)
		return replyWith(state, err)
	}
	// Those two name students, which is more than an operator may see.
	if run.Type == "CancelCourse" && run.Result != nil && seesAll(ctx) {
		state.Result, err = s.reportCancellation(ctx, run.Result, postgres.Page{Number: in.Page, Size: 200})
		return replyWith(state, err)
	}
	if run.Type == "ImportEnrollments" && seesAll(ctx) {
		state.Result, err = s.moveInResult(ctx, in.WorkflowID, in.Page)
		return replyWith(state, err)
	}
	counts, err := s.Postgres.CountResults(ctx, in.WorkflowID)
	if err != nil || len(counts) == 0 {
		return replyWith(state, err)
	}
	entries, err := s.Postgres.Results(ctx, in.WorkflowID, postgres.Page{Number: in.Page, Size: 200})
	results := deadLetterResults{Counts: counts, Entries: convert(entries, func(r postgres.Result) deadLetterResult { return deadLetterResult(r) })}
	for _, n := range counts {
		results.Total += n
	}
	state.Result = results
	return replyWith(state, err)
}

type systemState struct {
	Ledger          ledgerState      `json:"ledger"`
	Lag             *logLag          `json:"lag,omitempty" doc:"Records in the log that Postgres has not reached."`
	EventLag        *EventLag        `json:"eventLag,omitempty" doc:"Left out if Postgres or Kafka is unreachable."`
	Mail            *mailBacklog     `json:"mail,omitempty" doc:"Left out if Postgres is unreachable."`
	DeadLetters     int64            `json:"deadLetters"`
	Reconciliations []reconciliation `json:"lastReconciliation" doc:"The latest run of each pass."`
	Rebuilds        []rebuild        `json:"rebuilds,omitempty" doc:"The latest tries at rebuilding the ledger, newest first."`
	Unreachable     []string         `json:"unreachable" enum:"redis,kafka,postgres,temporal"`
	TemporalUIURL   string           `json:"temporalUiUrl"`
}

type ledgerState struct {
	Open    bool  `json:"open"`
	Epoch   int64 `json:"epoch"`
	Pending int   `json:"pending" doc:"Changes that are not yet settled."`
}

type logLag struct {
	Total       int64   `json:"total"`
	ByPartition []int64 `json:"byPartition"`
}

type reconciliation struct {
	Pass       string    `json:"pass" enum:"sweep,catalog,seats"`
	Checked    int64     `json:"checked"`
	Mended     int64     `json:"mended"`
	FinishedAt time.Time `json:"finishedAt"`
}

type rebuild struct {
	Epoch      int64      `json:"epoch"`
	Cause      string     `json:"cause" doc:"For people to read."`
	StartedAt  time.Time  `json:"startedAt"`
	FinishedAt *time.Time `json:"finishedAt,omitempty" doc:"Left out if it is under way, or was cut short."`
}

func (s *Server) getSystem(ctx context.Context, _ *struct{}) (*reply[systemState], error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	state := systemState{Reconciliations: []reconciliation{}, Unreachable: []string{}, TemporalUIURL: s.Temporal.UIURL("")}
	probes := []struct {
		store string
		read  func(context.Context, *systemState) error
		err   error
	}{
		{store: "redis", read: s.readLedger},
		{store: "kafka", read: s.readLag},
		{store: "postgres", read: s.readPostgres},
		{store: "temporal", read: func(ctx context.Context, _ *systemState) error { return s.Temporal.Check(ctx) }},
	}
	var group sync.WaitGroup
	for i := range probes {
		group.Go(func() { probes[i].err = probes[i].read(ctx, &state) })
	}
	group.Go(func() {
		// Its stores have probes of their own.
		if lag, err := s.EventLag(ctx); err == nil {
			state.EventLag = &lag
		}
	})
	group.Go(func() { s.readMail(ctx, &state) })
	group.Wait()
	for _, probe := range probes {
		if probe.err != nil {
			state.Unreachable = append(state.Unreachable, probe.store)
		}
	}
	return replyWith(state, nil)
}

func (s *Server) readLedger(ctx context.Context, state *systemState) error {
	status, err := s.Ledger.Status(ctx)
	state.Ledger = ledgerState{status.Open(), status.Epoch, status.Pending}
	return err
}

func (s *Server) readLag(ctx context.Context, state *systemState) error {
	end, err := s.Kafka.LogEnd(ctx)
	if err != nil {
		return err
	}
	// A failure here is Postgres's, which has a probe of its own.
	if persisted, err := s.Postgres.Offsets(ctx, end.TopicID); err == nil {
		byPartition, total := end.Lag(persisted)
		state.Lag = &logLag{total, make([]int64, len(byPartition))}
		for partition, lag := range byPartition {
			state.Lag.ByPartition[partition] = lag
		}
	}
	return nil
}

func (s *Server) readPostgres(ctx context.Context, state *systemState) error {
	passes, err := s.Postgres.Reconciliations(ctx)
	if err != nil {
		return err
	}
	state.Reconciliations = convert(passes, func(r postgres.Reconciliation) reconciliation { return reconciliation(r) })
	rebuilds, err := s.Postgres.Rebuilds(ctx)
	if err != nil {
		return err
	}
	state.Rebuilds = convert(rebuilds, func(r postgres.Rebuild) rebuild { return rebuild(r) })
	_, state.DeadLetters, err = s.Postgres.CountDeadLetters(ctx)
	return err
}
