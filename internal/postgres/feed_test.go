package postgres

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/enrollment"
	"registrar/internal/event"
)

// relayed journals an event about each name, and relays them.
func (p *partition) relayed(names ...string) (sent []event.Outgoing) {
	p.t.Helper()
	for _, name := range names {
		require.NoError(p.t, p.Transact(p.t.Context(), func(tx Tx) error {
			return tx.Journal(p.t.Context(), event.New(event.PoolSet, enrollment.Actor{}, name, nil, nil))
		}))
	}
	_, err := p.Relay(p.t.Context(), 1<<20, time.Minute, func(events []event.Outgoing) error {
		sent = events
		return nil
	})
	require.NoError(p.t, err)
	return sent
}

func (p *partition) audit(sent ...event.Outgoing) {
	p.t.Helper()
	require.NoError(p.t, p.AppendAudit(p.t.Context(), convert(sent, func(e event.Outgoing) event.Received {
		received, err := event.Delivery{Value: e.Value}.Decode()
		require.NoError(p.t, err)
		return received
	})))
}

func (p *partition) wantFeed(after string, limit int, want ...string) (next string) {
	p.t.Helper()
	events, next, err := p.Feed(p.t.Context(), after, limit)
	require.NoError(p.t, err)
	require.Equal(p.t, append([]string{}, want...), convert(events, func(e FeedEvent) string { return e.EntityID }))
	return next
}

func TestTheFeedWaitsForTheTrail(t *testing.T) {
	p := newPartition(t, 1)
	start := p.wantFeed("", 10)
	sent := p.relayed("a", "b", "c", "parked", "d")
	p.audit(sent[0], sent[2], sent[4])
	next := p.wantFeed(start, 10, "a")
	assert.Equal(t, next, p.wantFeed(next, 10))
	p.audit(sent[1])
	next = p.wantFeed(next, 10, "b", "c")

	for _, group := range []string{"x.registrar-notifications", "x.registrar-audit"} {
		p.wantFeed(next, 10)
		p.exec(`INSERT INTO dead_letters (identity, source_topic, source_partition, source_offset, consumer_group, record_key, payload, error_code, error_message, worker_id)
			VALUES ($1, '', 0, 0, $1, '', $2, '', '', '')`, group, sent[3].Value)
		p.wantFeed(next, 10)
		p.exec("UPDATE dead_letters SET state = 'PURGED' WHERE identity = $1", group)
	}
	next = p.wantFeed(next, 10, "d")

	p.exec("UPDATE journal SET relayed = false")
	p.audit(p.relayed()[0])
	p.wantFeed(next, 10)
}

func TestTheFeedDoesNotWaitForAnEventThatIsTooOldToKeep(t *testing.T) {
	p := newPartition(t, 1)
	old := event.New(event.PoolSet, enrollment.Actor{}, "old", nil, nil)
	old.OccurredAt = old.OccurredAt.AddDate(-1, 0, 0)
	require.NoError(t, p.Transact(t.Context(), func(tx Tx) error { return tx.Journal(t.Context(), old) }))
	_, err := p.TrimAudit(t.Context(), time.Now().Add(-time.Hour))
	require.NoError(t, err)

	// The trail gets the event while the relay has yet to commit.
	audited := make(chan error, 1)
	_, err = p.Relay(t.Context(), 1<<20, time.Minute, func([]event.Outgoing) error {
		go func() {
			audited <- p.AppendAudit(t.Context(), []event.Received{{ID: old.ID, OccurredAt: old.OccurredAt}})
		}()
		const waits = "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
		require.Eventually(t, func() (waiting bool) {
			return len(audited) > 0 || (p.pool.QueryRow(t.Context(), waits).Scan(&waiting) == nil && waiting)
		}, time.Minute, 10*time.Millisecond)
		return nil
	})
	require.NoError(t, err)
	require.NoError(t, <-audited)
	p.audit(p.relayed("new")...)
	p.wantFeed("", 10, "new")
}

func TestACursorIsRefusedIfItWouldSkip(t *testing.T) {
	p := newPartition(t, 1)
	p.audit(p.relayed("a", "b", "c", "d")...)
	afterA := p.wantFeed("", 1, "a")
	afterB := p.wantFeed(afterA, 1, "b")
	afterD := p.wantFeed(afterB, 10, "c", "d")
	refusal := func(cursor string) error {
		_, _, err := p.Feed(t.Context(), cursor, 10)
		return err
	}
	for _, cursor := range []string{"x", "-1", "3", "3-00000000", "99-00000000", "9223372036854775807", "99999999999999999999"} {
		assert.Equal(t, errUnknownCursor, refusal(cursor), cursor)
	}

	p.exec("ALTER TABLE audit_log DISABLE TRIGGER append_only")
	p.exec("DELETE FROM audit_log WHERE entity_id IN ('a', 'b')")
	assert.Equal(t, errExpiredCursor, refusal(afterA))
	p.wantFeed(afterB, 10, "c", "d")
	p.wantFeed("", 10, "c", "d")

	// As after a restore, another event takes the last one's place.
	p.exec("DELETE FROM event_feed WHERE place = 4; ALTER TABLE event_feed ALTER place RESTART 4")
	p.audit(p.relayed("e", "f")...)
	assert.Equal(t, errUnknownCursor, refusal(afterD))
}
