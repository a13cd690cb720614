package workflows

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"

	"registrar/activities"
)

// patience collects each activity's heartbeat timeout, in seconds.
func (env *environment) patience() *[]float64 {
	var timeouts []float64
	env.SetOnActivityStartedListener(func(info *activity.Info, _ context.Context, _ converter.EncodedValues) {
		timeouts = append(timeouts, info.HeartbeatTimeout.Seconds())
	})
	return &timeouts
}

func TestAQuietPartitionNeedsNoHeartbeatsUntilItHasWork(t *testing.T) {
	env := newEnvironment(t)
	timeouts := env.patience()
	env.persist(PartitionStatus{}, append(make([]round, quietRounds+1), round{progress: activities.Progress{Batches: 1}}, round{})...)
	assert.Equal(t, append(slices.Repeat([]float64{5}, quietRounds), 40, 40, 5), *timeouts)
}

func TestARebuildGrowsPatientWithAStarvedTemporal(t *testing.T) {
	env := newEnvironment(t)
	timeouts := env.patience()
	env.OnActivity(rebuilder.CheckLedger, mock.Anything).Return("", temporal.NewTimeoutError(enums.TIMEOUT_TYPE_HEARTBEAT, nil)).Times(4)
	env.OnActivity(rebuilder.CheckLedger, mock.Anything).Return("", nil).Once()
	env.ExecuteWorkflow(RebuildLedger)
	assert.Equal(t, []float64{5, 10, 20, 30, 30}, *timeouts)
}
