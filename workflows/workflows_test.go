package workflows

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

var errOutage = errors.New("connection refused")

type environment struct {
	*testsuite.TestWorkflowEnvironment
	t *testing.T
	// waits are the lengths of the timers that the workflow set, in seconds.
	waits []float64
}

func newEnvironment(t *testing.T) *environment {
	t.Helper()
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(slog.New(slog.DiscardHandler))
	env := &environment{TestWorkflowEnvironment: suite.NewTestWorkflowEnvironment(), t: t}
	env.SetTestTimeout(time.Minute)
	env.SetOnTimerScheduledListener(func(_ string, wait time.Duration) { env.waits = append(env.waits, wait.Seconds()) })
	t.Cleanup(func() { env.AssertExpectations(t) })
	return env
}

func statusOf[T any](env *environment) (status T) {
	value, err := env.QueryWorkflow(StatusQuery)
	if assert.NoError(env.t, err) {
		assert.NoError(env.t, value.Get(&status))
	}
	return status
}

func resultOf[T any](env *environment) (result T) {
	require.NoError(env.t, env.GetWorkflowError())
	require.NoError(env.t, env.GetWorkflowResult(&result))
	return result
}

func TestRebuildStartsFromTheTopAfterAnyFailure(t *testing.T) {
	env := newEnvironment(t)
	var steps []string
	var epoch int64
	failIn := func(step string, failing int64, attempt activities.Attempt) error {
		steps = append(steps, step)
		assert.Equal(t, epoch, attempt.Epoch, "a step works for the latest attempt")
		if epoch == failing {
			return errOutage
		}
		return nil
	}
	env.OnActivity(rebuilder.CheckLedger, mock.Anything).Return(func(context.Context) (string, error) {
		steps = append(steps, "check")
		return "the ledger is closed", nil
	})
	env.OnActivity(rebuilder.CloseLedger, mock.Anything).Return(func(context.Context) (activities.Attempt, error) {
		epoch++
		attempt := activities.Attempt{Epoch: epoch}
		return attempt, failIn("close", 1, attempt)
	})
	env.OnActivity(rebuilder.FenceOldEpochs, mock.Anything, mock.Anything).Return(func(_ context.Context, attempt activities.Attempt) error {
		return failIn("fence", 2, attempt)
	})
	env.OnActivity(rebuilder.LoadLedger, mock.Anything, mock.Anything).Return(func(_ context.Context, attempt activities.Attempt) (activities.Loaded, error) {
		return activities.Loaded{Epoch: attempt.Epoch}, failIn("load", 3, attempt)
	})
	env.ExecuteWorkflow(RebuildLedger)

	assert.Equal(t, []string{
		"check", "close",
		"check", "close", "fence",
		"check", "close", "fence", "load",
		"check", "close", "fence", "load",
	}, steps)
	assert.Equal(t, []float64{1, 1, 1}, env.waits)
	result := resultOf[RebuildStatus](env)
	assert.Equal(t, []any{int64(4), 3, errOutage.Error()}, []any{result.Loaded.Epoch, result.Failures, result.LastError})
	assert.Equal(t, result, statusOf[RebuildStatus](env))
}

func TestRebuildLeavesASoundLedgerOpen(t *testing.T) {
	env := newEnvironment(t)
	env.OnActivity(rebuilder.CheckLedger, mock.Anything).Return("", nil).Once()
	env.OnActivity(rebuilder.CloseLedger, mock.Anything).Never()
	env.ExecuteWorkflow(RebuildLedger)
	assert.Zero(t, resultOf[RebuildStatus](env).Failures)
}

func TestRebuildContinuesAsNewInALongOutage(t *testing.T) {
	env := newEnvironment(t)
	env.OnActivity(rebuilder.CheckLedger, mock.Anything).Return("", errOutage)
	env.RegisterDelayedCallback(func() { env.SetContinueAsNewSuggested(true) }, 10*time.Second)
	env.ExecuteWorkflow(RebuildLedger)
	assert.True(t, workflow.IsContinueAsNewError(env.GetWorkflowError()), env.GetWorkflowError())
}

func TestDeadLettersAreWorkedThroughInRounds(t *testing.T) {
	for outcome, run := range map[postgres.Outcome]struct{ workflow, activity any }{
		postgres.OutcomeReplayed: {ReplayDeadLetters, deadLetters.ReplayDeadLetters},
		postgres.OutcomePurged:   {PurgeDeadLetters, deadLetters.PurgeDeadLetters},
	} {
		t.Run(string(outcome), func(t *testing.T) {
			env := newEnvironment(t)
			selection := activities.Selection{All: true, Actor: enrollment.Actor{ID: "ADMIN-001"}}
			halfway, done := activities.Tally{postgres.OutcomeWaiting: 400, outcome: 500}, activities.Tally{outcome: 900}
			env.OnActivity(deadLetters.ChooseDeadLetters, mock.Anything, selection).Return(activities.Tally{postgres.OutcomeWaiting: 900}, nil).Once()
			env.OnActivity(run.activity, mock.Anything, selection.Actor).Return(halfway, nil).Once()
			env.OnActivity(run.activity, mock.Anything, selection.Actor).Return(nil, errOutage).Times(3)
			env.OnActivity(run.activity, mock.Anything, selection.Actor).Return(done, nil).Once()
			var duringOutage activities.Tally
			env.RegisterDelayedCallback(func() { duringOutage = statusOf[activities.Tally](env) }, 2*time.Second)
			env.ExecuteWorkflow(run.workflow, selection)
			assert.Equal(t, halfway, duringOutage)
			assert.Equal(t, done, resultOf[activities.Tally](env))
		})
	}
}

func TestSweepStartsARebuildOnlyForAnUnsoundLedger(t *testing.T) {
	for skipped, wantRebuild := range map[string]bool{"": false, "any sentence": false, "the ledger is closed": true} {
		env := newEnvironment(t)
		env.RegisterWorkflow(RebuildLedger)
		env.OnActivity(reconciler.Sweep, mock.Anything).Return(activities.Pass{Skipped: skipped, NeedsRebuild: wantRebuild}, nil).Once()
		env.OnActivity(rebuilder.CheckLedger, mock.Anything).Return("", nil).Maybe()
		env.OnActivity(deadLetters.PublishDeadLetters, mock.Anything).Return(0, nil).Once()
		started := false
		env.SetOnChildWorkflowStartedListener(func(info *workflow.Info, _ workflow.Context, _ converter.EncodedValues) {
			started = info.WorkflowExecution.ID == RebuildID
		})
		env.ExecuteWorkflow(Sweep)
		assert.Equal(t, skipped, resultOf[activities.Pass](env).Skipped)
		assert.Equal(t, wantRebuild, started)
	}
}
