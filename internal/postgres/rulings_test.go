package postgres

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

func (p *partition) published() (rulings []event.Ruling) {
	p.t.Helper()
	require.NoError(p.t, p.PublishRulings(p.t.Context(), func(bodies [][]byte) error {
		for _, body := range bodies {
			var ruling event.Ruling
			require.NoError(p.t, json.Unmarshal(body, &ruling))
			rulings = append(rulings, ruling)
		}
		return nil
	}))
	return rulings
}

// playAgain persists changes in one batch, as a restored database does.
func (p *partition) playAgain(rulings []event.Ruling, changes ...enrollment.Change) {
	p.t.Helper()
	batch := p.batch(changes...)
	batch.Precedents = PrecedentsOf(rulings, batch.TopicID, batch.Partition)
	_, err := p.Persist(p.t.Context(), batch)
	require.NoError(p.t, err)
	p.offset = batch.Next
}

func TestEachFenceFallsWhereItDidBefore(t *testing.T) {
	first, restored := newPartition(t, 200), newPartition(t, 200)
	var log []enrollment.Change
	add := func(epoch int64, user string) {
		change := first.change(user, "ART", enrollment.Confirmed)
		change.Stamp.Epoch = epoch
		log = append(log, change)
		first.persist(change)
	}
	add(1, "S1")
	require.NoError(t, first.RaiseFence(t.Context(), 2))
	add(1, "S2")
	add(2, "S3")
	require.NoError(t, first.RaiseFence(t.Context(), 4))
	require.NoError(t, first.RaiseFence(t.Context(), 3), "an old attempt's, which changes nothing")
	add(2, "S4")
	add(4, "S5")

	outage := errors.New("Kafka is down")
	require.ErrorIs(t, first.PublishRulings(t.Context(), func([][]byte) error { return outage }), outage)
	rulings := first.published()
	require.Len(t, rulings, 2)
	assert.Empty(t, first.published())
	restored.playAgain(rulings, log...)
	assert.Equal(t, []string{"ART S1 CONFIRMED", "ART S3 CONFIRMED", "ART S5 CONFIRMED"}, restored.rows())
}

func TestAPurgedDropLeavesTheAddBeforeIt(t *testing.T) {
	first, restored := newPartition(t, 1), newPartition(t, 1)
	add, drop := first.change("S1", "ART", enrollment.Confirmed), first.change("S1", "ART", enrollment.Cancelled)
	first.persist(add)
	first.reject("status = 'CANCELLED'")
	first.persist(drop)
	id := first.onlyDeadLetter().ID
	require.NoError(t, first.Transact(t.Context(), func(tx Tx) error {
		_, err := tx.CloseDeadLetters(t.Context(), []int64{id}, Purged)
		return err
	}))

	rulings := first.published()
	restored.playAgain(rulings, drop) // As from another partition, which is ahead.
	restored.playAgain(rulings, add, drop)
	require.NoError(t, restored.CloseAgain(t.Context(), rulings))
	assert.Equal(t, []string{"ART S1 CONFIRMED"}, restored.rows())
	assert.Equal(t, []string{"PURGED"}, restored.texts("SELECT state FROM dead_letters"))
}

func TestAReplayPassesTheFenceUnderTheIdThatItHadBefore(t *testing.T) {
	p := newPartition(t, 1)
	p.reject("true")
	parked := p.change("S1", "ART", enrollment.Confirmed)
	p.persist(parked)
	require.NoError(t, p.RaiseFence(t.Context(), 2))
	parked.DeadLetterID = p.onlyDeadLetter().ID + 7
	assert.Equal(t, Persisted{Parked: 1}, p.persist(parked))
	assert.Equal(t, 1, p.onlyDeadLetter().RetryCount)
	p.reject("false")
	assert.Equal(t, Persisted{Applied: 1}, p.persist(parked))
}

func TestAStrayRecordThatWasReplayedIsNotOpenAgain(t *testing.T) {
	first, restored := newPartition(t, 1), newPartition(t, 1)
	strays := Batch{TopicID: "log", Next: 2, Records: []Record{{Offset: 0, Value: []byte("replayed")}, {Offset: 1, Value: []byte("left")}}}
	for _, p := range []*partition{first, restored} {
		_, err := p.Persist(t.Context(), strays)
		require.NoError(t, err)
	}
	require.NoError(t, first.Transact(t.Context(), func(tx Tx) error {
		_, err := tx.CloseDeadLetters(t.Context(), []int64{1}, Resolved)
		return err
	}))
	require.NoError(t, restored.CloseAgain(t.Context(), first.published()))
	assert.Equal(t, []string{"RESOLVED", "OPEN"}, restored.texts("SELECT state FROM dead_letters ORDER BY source_offset"))
}
