package activities_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/activities"
	"registrar/internal/event"
)

func TestParkedChangesAreNoRush(t *testing.T) {
	t.Parallel()
	c := newCampus(t)
	c.reject("user_id = 'S1'")
	records := []event.Record{c.admit(adds("S1", "C00"))}
	for range activities.RushPending {
		records = append(records, c.admit(drops("S1", "C00")))
	}
	assert.True(t, activities.Rushing(c.Stores, t.Context()))

	require.NoError(t, c.Kafka.Log(t.Context(), records[1:]...))
	require.Equal(t, len(records), c.persist(c.log(records[0])).Parked)
	assert.False(t, activities.Rushing(c.Stores, t.Context()))
}
