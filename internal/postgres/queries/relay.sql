-- The first row is taken whatever its size. octet_length reads no body.
-- name: Unrelayed :many
SELECT journal_id, kind, body FROM (
    SELECT journal_id, kind, body, sum(octet_length(body)) OVER (ORDER BY journal_id) - octet_length(body) AS bytes_before
    FROM journal WHERE NOT relayed ORDER BY journal_id LIMIT @most_rows::bigint) j
WHERE bytes_before < @most_bytes::bigint ORDER BY journal_id;

-- name: MarkRelayed :exec
UPDATE journal SET relayed = true WHERE journal_id = ANY(@ids::bigint[]);

-- name: CountUnrelayed :one
SELECT count(*) FROM journal WHERE NOT relayed;

-- It looks only at the oldest rows, and so needs no index on the time.
-- name: TrimJournal :execrows
DELETE FROM journal
WHERE journal_id = ANY(ARRAY(SELECT j.journal_id FROM journal j ORDER BY j.journal_id LIMIT @most::bigint))
  AND relayed AND created_at < now() - make_interval(secs => @seconds::float8);
