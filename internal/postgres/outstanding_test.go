package postgres

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
)

func TestOutstandingCountsWhatHasNotEnded(t *testing.T) {
	p := newPartition(t, 2)
	o, err := p.Outstanding(t.Context())
	require.NoError(t, err)
	assert.Zero(t, o)

	for user, left := range map[string]time.Duration{"S1": -time.Hour, "S2": time.Hour} {
		offer := p.change(user, "ART", enrollment.Offered)
		offer.Moves[0].OfferExpiresAt = new(time.Now().Add(left))
		p.persist(offer)
	}
	p.exec(`INSERT INTO terms (term_id, archive_state) VALUES ('A', 'ARCHIVING'), ('B', 'RESTORING'), ('C', 'ARCHIVED')`)
	p.exec(`INSERT INTO draws (draw_id, term_id, rehearsal, state, settings) VALUES
		('running', 'A', false, 'RUNNING', '{"at": "2000-01-01T00:00:00Z"}'), ('overdue', 'B', false, 'SCHEDULED', '{"at": "2000-01-01T00:00:00Z"}'),
		('waiting', 'C', false, 'SCHEDULED', '{"at": "2999-01-01T00:00:00Z"}'), ('rehearsal', 'C', true, 'SCHEDULED', '{"at": "2000-01-01T00:00:00Z"}')`)
	p.exec(`INSERT INTO erasures (user_id, names, teaches) VALUES ('S3', '{}', false)`)
	p.exec(`INSERT INTO event_feed (event_id, event_type) VALUES ('lost', 'test')`)
	o, err = p.Outstanding(t.Context())
	require.NoError(t, err)
	assert.InDelta(t, 3600, o.OfferOverdueSeconds, 600)
	o.OfferOverdueSeconds = 0
	assert.Equal(t, Outstanding{DrawsRunning: 1, DrawsOverdue: 1, OffersOpen: 2, Archivals: 2, Erasures: 1, FeedWaiting: 1}, o)
}
