-- The feed is looked at only near its end, since a search for a gap would read all of it.
-- name: Outstanding :one
SELECT d.draws_running, d.draws_overdue, o.offers_open, o.offer_overdue_seconds,
    (SELECT count(*) FROM terms WHERE archive_state IN ('ARCHIVING', 'RESTORING')) AS archivals,
    (SELECT count(*) FROM erasures) AS erasures,
    (SELECT count(*) FROM (SELECT event_id FROM event_feed ORDER BY place DESC LIMIT 1000) f
     WHERE (SELECT true FROM audit_log a WHERE a.event_id = f.event_id) IS NULL) AS feed_waiting
FROM (
    SELECT count(*) FILTER (WHERE state = 'RUNNING') AS draws_running,
        count(*) FILTER (WHERE state = 'SCHEDULED' AND (settings->>'at')::timestamptz < now()) AS draws_overdue
    FROM draws WHERE NOT rehearsal AND state IN ('SCHEDULED', 'RUNNING')
) d, (
    SELECT count(*) AS offers_open, greatest(0, extract(epoch FROM now() - min(ends_at)))::bigint AS offer_overdue_seconds FROM open_offers
) o;
