package postgres

import (
	"context"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"registrar/internal/enrollment"
	"registrar/internal/event"
	"registrar/internal/postgres/db"
)

// placeInFeed needs the relay's lock.
func (tx Tx) placeInFeed(ctx context.Context, events []event.Outgoing) error {
	return tx.q.PlaceInFeed(ctx,
		convert(events, func(e event.Outgoing) string { return e.ID }),
		convert(events, func(e event.Outgoing) string { return e.Type }))
}

// FeedEvent is an event of the feed.
type FeedEvent struct {
	event.Received
	Type string
}

var (
	errUnknownCursor = enrollment.Invalid("after",
		"is no cursor of this feed: send the `next` of an earlier page, or leave it out to start over, as you must after Postgres is restored from a backup")
	errExpiredCursor = enrollment.Refuse(enrollment.CursorExpired,
		"Events after this cursor have been deleted from the audit trail; leave `after` out to start from the oldest that is kept")
)

// cursorAt names the event too, since a restored database gives the same places to other events.
func cursorAt(row db.EventFeed) string {
	return fmt.Sprintf("%d-%08x", row.Place, crc32.ChecksumIEEE([]byte(row.EventID)))
}

// Feed returns the events after a cursor, or the oldest if that is empty, and the cursor to go on from.
// It stops short of the first event that the audit trail does not have yet.
func (s *Store) Feed(ctx context.Context, after string, limit int) (events []FeedEvent, next string, err error) {
	err = s.Snapshot(ctx, func(r Reader) error {
		var rows []db.EventFeed
		if rows, next, err = r.feedAfter(ctx, after, limit); err != nil || len(rows) == 0 {
			return err
		}
		entries, err := r.q.AuditedByID(ctx, convert(rows, func(row db.EventFeed) string { return row.EventID }))
		arrived := make(map[string]event.Received, len(entries))
		for _, entry := range entries {
			arrived[entry.EventID] = audited(entry)
		}
		for _, row := range rows {
			e, found := arrived[row.EventID]
			if !found {
				break
			}
			events, next = append(events, FeedEvent{e, row.EventType}), cursorAt(row)
		}
		return err
	})
	return events, next, err
}

// feedAfter checks a cursor, and returns the places after it. An empty one comes back as the feed's start.
func (r Reader) feedAfter(ctx context.Context, cursor string, limit int) ([]db.EventFeed, string, error) {
	start, err := r.q.FeedStart(ctx)
	if err != nil {
		return nil, "", err
	}
	if cursor == "" {
		cursor = strconv.FormatInt(start, 10)
	}
	number, _, _ := strings.Cut(cursor, "-")
	place, err := strconv.ParseInt(number, 10, 64)
	switch {
	case err != nil:
		return nil, "", errUnknownCursor
	case place < start:
		return nil, "", errExpiredCursor
	case place == start: // Its own event is gone, and none after it.
		rows, err := r.q.FeedFrom(ctx, place+1, int64(limit))
		return rows, cursor, err
	}
	rows, err := r.q.FeedFrom(ctx, place, int64(limit)+1)
	if err != nil {
		return nil, "", err
	}
	if len(rows) == 0 || cursorAt(rows[0]) != cursor {
		return nil, "", errUnknownCursor
	}
	return rows[1:], cursor, nil
}
