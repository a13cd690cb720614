package activities_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/hotpath/admission"
	"registrar/internal/enrollment"
)

func (c *campus) needsRebuild() string {
	c.t.Helper()
	reason, err := c.Rebuilder.CheckLedger(c.t.Context())
	require.NoError(c.t, err)
	return reason
}

func TestARebuildKeepsWhatWasLoggedAndFencesTheRest(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.log(c.admit(keyed(adds("S1", cart...))))
	unlogged := c.admit(adds("S2", "C32"))
	assert.Empty(t, c.needsRebuild())
	require.NoError(t, c.redis.FlushAll(t.Context()).Err())
	assert.NotEmpty(t, c.needsRebuild())

	attempt, err := c.Rebuilder.CloseLedger(t.Context())
	require.NoError(t, err)
	short, cancel := context.WithTimeout(t.Context(), admission.LeaseTime*5/4)
	defer cancel()
	require.ErrorIs(t, c.Rebuilder.FenceOldEpochs(short, attempt), context.DeadlineExceeded, "the fence waits for the log")
	assert.Equal(t, activities.Progress{Applied: 1}, c.persistAll())
	require.NoError(t, c.Rebuilder.FenceOldEpochs(t.Context(), attempt))
	loaded := c.load(attempt)
	assert.Equal(t, []int{len(cart), 1}, []int{loaded.Pairs, loaded.Keys})

	assert.Equal(t, activities.Progress{Fenced: 1}, c.persist(c.log(unlogged)))
	assert.Equal(t, cart, c.held())
	retry := c.refusal(keyed(adds("S1", cart...)))
	assert.Equal(t, enrollment.DuplicateRequest, retry.Code)
	assert.Empty(t, retry.Original)
	assert.Empty(t, c.needsRebuild())
	c.assertAtRest()
}

func TestAnAttemptThatWasOvertakenLoadsNothing(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.commit(adds("S1", cart...))
	overtaken, err := c.Rebuilder.CloseLedger(t.Context())
	require.NoError(t, err)
	c.rebuild()
	_, err = c.Rebuilder.LoadLedger(t.Context(), overtaken)
	require.Error(t, err)
	assert.Equal(t, cart, c.held())
	c.assertAtRest()
}

func TestRebuildsAreListedWithTheirCause(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	ctx := t.Context()
	require.NoError(t, c.redis.FlushAll(ctx).Err())
	_, err := c.Rebuilder.CloseLedger(ctx)
	require.NoError(t, err)
	c.rebuild()
	status, err := c.Ledger.Status(ctx)
	require.NoError(t, err)
	require.NoError(t, c.Ledger.CloseEpoch(ctx, status.Epoch))
	c.rebuild()

	rebuilds, err := c.Postgres.Rebuilds(ctx)
	require.NoError(t, err)
	require.Len(t, rebuilds, 4)
	for i, cause := range []string{"reconciliation", "did not finish", "empty", "first start"} {
		assert.Contains(t, rebuilds[i].Cause, cause)
		assert.Equal(t, cause == "empty", rebuilds[i].FinishedAt == nil, cause)
	}
}

func TestKeysAreLoadedFromBeforeTheWaitAndAfterIt(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	ctx := t.Context()
	early, late := keyed(adds("S1", "C01")), keyed(adds("S2", "C02"))
	c.commit(early)
	logged := c.log(c.admit(late))
	attempt, err := c.Rebuilder.CloseLedger(ctx)
	require.NoError(t, err)

	fenced := make(chan error, 1)
	go func() { fenced <- c.Rebuilder.FenceOldEpochs(ctx, attempt) }()
	loader := c.Ledger.Loader(attempt.Nonce)
	c.await("the early keys", func() bool {
		_, prepared, err := loader.Prepared(ctx)
		require.NoError(t, err)
		return prepared
	})
	keys, err := loader.CountKeys(ctx)
	require.NoError(t, err)
	assert.Equal(t, 1, keys)

	c.persist(logged)
	require.NoError(t, <-fenced)
	assert.Equal(t, 2, c.load(attempt).Keys)
	assert.Equal(t, enrollment.DuplicateRequest, c.refusal(early).Code)
	assert.Equal(t, enrollment.DuplicateRequest, c.refusal(late).Code)
	c.assertAtRest()
}
