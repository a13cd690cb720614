package workflows

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

type round struct {
	progress activities.Progress
	err      error
}

// stalled is a round that ends in a transient error, as the activity reports one.
func stalled(progress activities.Progress) round {
	return round{err: temporal.NewApplicationError(errOutage.Error(), "Transient", progress)}
}

// persist runs PersistPartition through some rounds, after which its history is long. It returns the
// input of the next run.
func (env *environment) persist(status PartitionStatus, rounds ...round) (next PartitionStatus) {
	played := 0
	env.OnActivity(persister.Persist, mock.Anything, status.Partition).Return(func(context.Context, int32) (activities.Progress, error) {
		r := rounds[played]
		if played++; played == len(rounds) {
			env.SetCurrentHistoryLength(601)
		}
		return r.progress, r.err
	}).Times(len(rounds))
	env.ExecuteWorkflow(PersistPartition, status)
	var continued *workflow.ContinueAsNewError
	require.ErrorAs(env.t, env.GetWorkflowError(), &continued)
	require.NoError(env.t, converter.GetDefaultDataConverter().FromPayloads(continued.Input, &next))
	return next
}

func TestPersistBacksOffUntilThereIsProgress(t *testing.T) {
	env := newEnvironment(t)
	var duringOutage PartitionStatus
	env.RegisterDelayedCallback(func() { duringOutage = statusOf[PartitionStatus](env) }, 5*time.Second)
	nothing := stalled(activities.Progress{})
	next := env.persist(PartitionStatus{Partition: 3},
		nothing, nothing, nothing, nothing, nothing,
		stalled(activities.Progress{Batches: 1, Applied: 5, NextOffset: 5}), nothing,
		round{progress: activities.Progress{Batches: 2, Applied: 1, Superseded: 1, NextOffset: 7}},
	)
	assert.Equal(t, []float64{1, 2, 4, 4, 4, 1, 2}, env.waits)
	assert.Equal(t, PartitionStatus{Partition: 3, Failures: 3, LastError: errOutage.Error()}, duringOutage)
	assert.Equal(t, PartitionStatus{Partition: 3, Total: activities.Progress{Batches: 3, Applied: 6, Superseded: 1, NextOffset: 7}}, next)
}

func TestPersistCarriesItsStatusIntoTheNextRun(t *testing.T) {
	env := newEnvironment(t)
	status := PartitionStatus{Total: activities.Progress{Applied: 40, NextOffset: 40}, Failures: 70}
	next := env.persist(status, stalled(activities.Progress{}))
	assert.Equal(t, []float64{4}, env.waits)
	assert.Equal(t, PartitionStatus{Total: status.Total, Failures: 71, LastError: errOutage.Error()}, next)
}

func TestPersistTakesOverFromADeadWorkerAtOnce(t *testing.T) {
	env := newEnvironment(t)
	next := env.persist(PartitionStatus{}, round{err: temporal.NewTimeoutError(enums.TIMEOUT_TYPE_HEARTBEAT, nil)})
	assert.Empty(t, env.waits)
	assert.Equal(t, 1, next.Failures)
}

func TestPersistDoesNotWaitForTheDeadLetterTopic(t *testing.T) {
	env := newEnvironment(t)
	began := env.Now()
	env.OnActivity(deadLetters.PublishDeadLetters, mock.Anything).Return(0, errOutage).After(time.Minute).Once()
	next := env.persist(PartitionStatus{},
		round{progress: activities.Progress{Batches: 1, Applied: 199, Parked: 1, NextOffset: 200}},
		// Its backoff lets the publishing begin before the run ends.
		stalled(activities.Progress{Batches: 1, Applied: 1, NextOffset: 201}),
	)
	assert.Equal(t, activities.Progress{Batches: 2, Applied: 200, Parked: 1, NextOffset: 201}, next.Total)
	assert.Less(t, env.Now().Sub(began), time.Minute)
}
