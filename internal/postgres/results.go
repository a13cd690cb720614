package postgres

import (
	"context"

	"registrar/internal/postgres/db"
)

// Outcome is what a replay or purge did with one dead letter.
type Outcome string

// The outcomes. An entry is also NOT_FOUND if it was not open when it was chosen.
const (
	OutcomeWaiting  Outcome = "WAITING"
	OutcomeReplayed Outcome = "REPLAYED"
	OutcomePurged   Outcome = "PURGED"
	OutcomeFailed   Outcome = "FAILED"
	OutcomeNotFound Outcome = "NOT_FOUND"
)

// Result is the outcome for one dead letter.
type Result struct {
	ID      int64
	Outcome Outcome
	Detail  string
}

// ChooseDeadLetters fixes which dead letters a workflow works on. Repeating it changes nothing.
func (s *Store) ChooseDeadLetters(ctx context.Context, workflowID string, ids []int64, all bool) error {
	return s.q.ChooseDeadLetters(ctx, workflowID, ids, all)
}

// Chosen is a dead letter that a workflow has no result for yet.
type Chosen struct {
	DeadLetter
	// FailedSince means that a replay of it failed after it was chosen.
	FailedSince bool
}

// WaitingDeadLetters returns the next of a workflow's dead letters.
func (r Reader) WaitingDeadLetters(ctx context.Context, workflowID string) ([]Chosen, error) {
	rows, err := r.q.WaitingDeadLetters(ctx, workflowID, 500)
	return convert(rows, func(row db.WaitingDeadLettersRow) Chosen {
		return Chosen{deadLetter(row.DeadLetter), row.DeadLetter.RetryCount > row.RetriesBefore}
	}), err
}

// RecordResults stores results, and returns the ids that had none before.
func (tx Tx) RecordResults(ctx context.Context, workflowID string, results []Result) ([]int64, error) {
	arg := db.RecordResultsParams{WorkflowID: workflowID}
	for _, result := range results {
		arg.Ids = append(arg.Ids, result.ID)
		arg.Outcomes = append(arg.Outcomes, string(result.Outcome))
		arg.Details = append(arg.Details, storable(result.Detail))
	}
	return tx.q.RecordResults(ctx, arg)
}

// CountResults counts a workflow's dead letters by outcome.
func (r Reader) CountResults(ctx context.Context, workflowID string) (map[Outcome]int, error) {
	rows, err := r.q.CountResults(ctx, workflowID)
	counts := make(map[Outcome]int, len(rows))
	for _, row := range rows {
		counts[Outcome(row.Outcome)] = int(row.Count)
	}
	return counts, err
}

// Results returns a page of a workflow's results.
func (r Reader) Results(ctx context.Context, workflowID string, page Page) ([]Result, error) {
	rows, err := r.q.Results(ctx, workflowID, page.skip(), page.most())
	return convert(rows, func(row db.ResultsRow) Result { return Result{row.DeadLetterID, Outcome(row.Outcome), row.Detail} }), err
}
