package postgres

import (
	"context"
	"time"

	"registrar/internal/event"
)

// Kafka keeps what an erasure has taken out of Postgres. These redact whatever comes from there, late or once more.

// redactorSince is for the users erased after a moment, and those of some others who are erased. It is nil for nobody.
func (r Reader) redactorSince(ctx context.Context, since time.Time, others []string) (*event.Redactor, error) {
	const clockMargin = time.Minute
	ids, err := r.q.ErasedUsers(ctx, since.Add(-clockMargin), others)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return event.NewRedactor(ids...), nil
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// always is before any erasure.
var always = time.Unix(0, 0)

func (r Reader) redactEvents(ctx context.Context, events []event.Received) ([]event.Received, error) {
	since, named := endOfTime, []string{}
	for i := range events {
		e := &events[i]
		// An enrollment that names an erased user is older than the erasure, so a rush adds no ids.
		if since = earlier(since, e.OccurredAt); e.Producer != event.Producer || e.EntityType != event.Enrolled.EntityType {
			named = append(named, e.ActorID, e.EntityID)
		}
	}
	redactor, err := r.redactorSince(ctx, since, named)
	if redactor == nil {
		return events, err
	}
	return convert(events, redactor.Event), nil
}

func (r Reader) redactBatch(ctx context.Context, changes []logged, unreadable []Poison) error {
	since, named := endOfTime, []string{}
	for _, change := range changes {
		if since = earlier(since, change.Time); change.Reason != "" {
			named = append(named, change.UserID)
		}
	}
	if len(unreadable) > 0 {
		since = always
	}
	redactor, err := r.redactorSince(ctx, since, named)
	if redactor == nil {
		return err
	}
	for i := range changes {
		if c := &changes[i]; redactor.Concerns(c.Change) {
			c.Bytes = redactor.JSON(c.Bytes)
			c.source.Value = c.Bytes
		}
	}
	for i := range unreadable {
		unreadable[i].Value = redactor.Record(unreadable[i].Value)
	}
	return nil
}

func (r Reader) redactPayloads(ctx context.Context, payloads [][]byte) ([][]byte, error) {
	redactor, err := r.redactorSince(ctx, always, nil)
	if redactor == nil {
		return payloads, err
	}
	return convert(payloads, redactor.Record), nil
}
