-- name: AuditStart :one
SELECT starts_at FROM audit_start;

-- name: RaiseAuditStart :exec
UPDATE audit_start SET starts_at = @before WHERE starts_at < @before;

-- name: TrimAudit :execrows
DELETE FROM audit_log
WHERE event_id = ANY(ARRAY(SELECT a.event_id FROM audit_log a WHERE a.occurred_at < @before ORDER BY a.occurred_at LIMIT @most::bigint));

-- The feed would wait for ever for an event that is too old for the trail.
-- name: SkipInFeed :exec
WITH gone AS (
    DELETE FROM event_feed f WHERE f.event_id = ANY(@event_ids::text[]) AND NOT EXISTS (SELECT FROM audit_log a WHERE a.event_id = f.event_id)
    RETURNING f.place
)
UPDATE event_feed_start s SET place = (SELECT max(gone.place) FROM gone) WHERE s.place < (SELECT max(gone.place) FROM gone);

-- name: TrimNotifications :execrows
DELETE FROM notifications
WHERE notification_id = ANY(ARRAY(SELECT n.notification_id FROM notifications n WHERE n.created_at < @before LIMIT @most::bigint));
