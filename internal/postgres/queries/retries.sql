-- A record that is delivered again passes to the newer workflow.
-- name: SetAside :exec
INSERT INTO event_retries (workflow_id, consumer_group, identity, source_topic, source_partition, source_offset, record_key,
    payload, produced_at)
SELECT @workflow_id, @consumer_group, unnest(@identities::text[]), unnest(@topics::text[]), unnest(@partitions::integer[]),
    unnest(@offsets::bigint[]), unnest(@keys::bytea[]), unnest(@payloads::bytea[]), unnest(@times::timestamptz[])
ON CONFLICT (identity) DO UPDATE SET workflow_id = excluded.workflow_id, set_aside_at = now();

-- name: Retries :many
SELECT * FROM event_retries WHERE workflow_id = @workflow_id ORDER BY source_topic, source_partition, source_offset;

-- By their places, since an erasure may have changed the bytes that an identity was made from.
-- name: EndRetries :exec
DELETE FROM event_retries WHERE workflow_id = @workflow_id AND concat_ws(' ', source_topic, source_partition, source_offset) <> ALL(@kept::text[]);

-- name: OverdueRetries :many
SELECT DISTINCT workflow_id FROM event_retries
WHERE consumer_group = @consumer_group AND set_aside_at < now() - make_interval(secs => @seconds::float8);

-- name: ParkDeliveries :many
INSERT INTO dead_letters (consumer_group, worker_id, retry_count, identity, source_topic, source_partition, source_offset,
    record_key, payload, produced_at, error_code, error_message, term_id)
SELECT @consumer_group, @worker_id, @retry_count, unnest(@identities::text[]), unnest(@topics::text[]), unnest(@partitions::integer[]),
    unnest(@offsets::bigint[]), unnest(@keys::bytea[]), unnest(@payloads::bytea[]), unnest(@times::timestamptz[]),
    unnest(@codes::text[]), unnest(@messages::text[]), unnest(@term_ids::text[])
ON CONFLICT (identity) DO NOTHING
RETURNING identity;
