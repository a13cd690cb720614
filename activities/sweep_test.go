package activities_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/internal/enrollment"
	"registrar/internal/postgres"
)

// One test has every case, since a change takes seconds to become overdue.
func TestTheSweepFinishesWhatACrashLeftPending(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	// Never logged, and overtaken in part.
	c.admit(adds("S1", cart...))
	assert.Zero(t, c.pass(c.Reconciler.Sweep).Mended, "its request may still be running")
	c.commit(drops("S1", cart[16:]...))
	// In Postgres, and never settled.
	c.commit(adds("S2", "C32"))
	unsettled := c.admit(drops("S2", "C32"))
	_, err := c.Postgres.Persist(t.Context(), postgres.Batch{TopicID: "another", Next: 1, Records: []postgres.Record{{Value: unsettled.Bytes}}})
	require.NoError(t, err)
	// Parked, and then overtaken by the promotion that the settle leads to.
	c.reject("status = 'WAITLISTED'")
	c.commit(joins("S3", "C32"))
	assert.Len(t, c.differences(), len(cart))

	var swept activities.Progress
	c.await("nothing to be pending", func() bool {
		c.pass(c.Reconciler.Sweep)
		swept.Add(c.persistAll())
		return c.status().Pending == 0
	})
	assert.Equal(t, activities.Progress{Applied: 2}, swept, "only the cart and the promotion are produced")
	assert.Equal(t, cart[:16], c.stored("S1", enrollment.Confirmed))
	assert.Equal(t, []string{"C32"}, c.stored("S3", enrollment.Confirmed))
	assert.Equal(t, append(cart[:16:16], "C32"), c.held())
	c.assertAtRest()
}
