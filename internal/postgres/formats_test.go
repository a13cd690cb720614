package postgres

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

const wrongFormat = "55000"

func TestAWriterOfFormat1IsStoppedWithAnErrorThatItRetries(t *testing.T) {
	p := newPartition(t, 1)
	p.persist(p.change("S1", "ART", enrollment.Confirmed))
	// One connection, so that the second round meets what a transaction of this program leaves behind on it.
	conn, err := p.pool.Acquire(t.Context())
	require.NoError(t, err)
	defer conn.Release()
	for range 2 {
		for _, sql := range []string{
			"INSERT INTO log_offsets VALUES ('log', 0, 9) ON CONFLICT (topic_id, partition) DO UPDATE SET next_offset = 9",
			"UPDATE epochs SET newest = newest + 1",
			"UPDATE epochs SET fence = 9",
			"UPDATE journal SET relayed = true",
		} {
			_, err := conn.Exec(t.Context(), sql)
			assert.Equal(t, wrongFormat, sqlState(err), sql)
			assert.True(t, Outage(err), sql)
			_, err = conn.Exec(t.Context(), begin(frozenAfter, sql, "ROLLBACK"))
			require.NoError(t, err, sql)
		}
	}
}

func TestALaterFormatStopsThisProgram(t *testing.T) {
	p, ctx := newPartition(t, 1), t.Context()
	p.persist(p.change("S1", "ART", enrollment.Confirmed))
	p.exec("UPDATE formats SET newest = newest + 1")
	require.NoError(t, p.CheckSchema(ctx), "a rolling upgrade")

	p.exec("UPDATE formats SET oldest = oldest + 1")
	require.ErrorIs(t, p.CheckSchema(ctx), ErrOutdated)
	_, persistErr := p.Persist(ctx, p.batch(p.change("S2", "BIO", enrollment.Confirmed)))
	_, epochErr := p.TakeEpoch(ctx, 0)
	_, relayErr := p.Relay(ctx, 1<<20, frozenAfter, func([]event.Outgoing) error { return nil })
	for i, err := range []error{persistErr, epochErr, relayErr, p.RaiseFence(ctx, 1)} {
		assert.Equal(t, wrongFormat, sqlState(err), i)
	}
	assert.Equal(t, []string{"ART S1 CONFIRMED"}, p.rows())
	assert.Empty(t, p.texts("SELECT error_code FROM dead_letters"))
}

func TestARecordOfARegisteredVersionWaitsForItsRelease(t *testing.T) {
	p := newPartition(t, 1)
	p.exec("UPDATE formats SET newest = newest + 1")
	later := p.change("S1", "ART", enrollment.Confirmed)
	later.Version++
	_, err := p.Persist(t.Context(), p.batch(later))
	var unknown *event.VersionError
	require.ErrorAs(t, err, &unknown)
	assert.Empty(t, p.texts("SELECT topic_id FROM log_offsets"))

	later.Version++
	assert.Equal(t, Persisted{Parked: 1}, p.persist(later))
	assert.Equal(t, "UNKNOWN_VERSION", p.onlyDeadLetter().Code)
}
