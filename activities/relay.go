package activities

import (
	"context"
	"time"

	"go.temporal.io/sdk/temporal"

	"registrar/hotpath/ledger"
	"registrar/internal/event"
	"registrar/internal/kafka"
)

// Carried counts what the relay or a consumer has done with events.
type Carried struct {
	Events int `json:"events"`
	// SetAside counts those that failed and wait for a retry, and Parked those that could not be decoded.
	SetAside int `json:"setAside,omitempty"`
	Parked   int `json:"parked,omitempty"`
}

// report returns a round's result. An error's details hold what was done until then.
func (c *Carried) report(err error) (Carried, error) {
	if err != nil {
		return *c, temporal.NewApplicationError(err.Error(), "Transient", *c)
	}
	return *c, nil
}

// pace is how many bytes of the journal the relay takes at a time, and how long it then rests.
type pace struct {
	bytes int
	rest  time.Duration
}

var (
	usualPace = pace{2 << 20, 250 * time.Millisecond}
	// Whatever is relayed, the consumers have to process too, so this holds them back as well.
	rushPace = pace{128 << 10, time.Second}
)

// Relayer publishes the journal.
type Relayer struct{ stores Stores }

// Relay trims the journal, and carries its events to the domain topics for one round.
func (r *Relayer) Relay(ctx context.Context) (Carried, error) {
	var carried Carried
	return carried.report(r.stores.relay(ctx, &carried))
}

func (s Stores) relay(ctx context.Context, carried *Carried) error {
	relaying, stop := round(ctx)
	defer stop()
	publisher, err := s.Kafka.Publisher()
	if err != nil {
		return err
	}
	defer publisher.Close()
	// The ledger is not asked while the journal is empty.
	for busy, trimming := true, true; relaying.Err() == nil; {
		p := usualPace
		if busy && s.rushing(relaying) {
			p = rushPace
		}
		step, cancel := context.WithTimeout(ctx, commitTimeout)
		events := 0
		size, err := s.Postgres.Relay(step, p.bytes, kafka.PublishTimeout+2*time.Second, func(outgoing []event.Outgoing) error {
			events = len(outgoing)
			return publisher.Publish(step, outgoing)
		})
		if err == nil && trimming && p == usualPace {
			// A rebuild reads the idempotency keys from the journal.
			var trimmed int64
			trimmed, err = s.Postgres.TrimJournal(step, ledger.KeyLifetime)
			trimming = trimmed > 0
		}
		cancel()
		if err != nil {
			return err
		}
		carried.Events += events
		if busy = size > 0; size < p.bytes || p == rushPace {
			_ = sleep(relaying, p.rest)
		}
	}
	return nil
}
