-- A late copy of a change has the id of the first, and gets no second place.
-- name: PlaceInFeed :exec
INSERT INTO event_feed (event_id, event_type)
SELECT unnest(@event_ids::text[]), unnest(@event_types::text[])
ON CONFLICT (event_id) DO NOTHING;

-- name: FeedStart :one
SELECT place FROM event_feed_start;

-- name: FeedFrom :many
SELECT * FROM event_feed WHERE place >= @place ORDER BY place LIMIT @most::bigint;

-- name: AuditedByID :many
SELECT * FROM audit_log WHERE event_id = ANY(@event_ids::text[]);
