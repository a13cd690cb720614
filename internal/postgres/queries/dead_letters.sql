-- name: Park :execrows
INSERT INTO dead_letters AS d (identity, source_topic, source_partition, source_offset, consumer_group, record_key, payload,
    user_id, error_code, error_message, worker_id, term_id)
SELECT unnest(@identities::text[]), @source_topic, @source_partition, unnest(@offsets::bigint[]), @consumer_group,
    unnest(@keys::bytea[]), unnest(@payloads::bytea[]), nullif(unnest(@user_ids::text[]), ''),
    unnest(@codes::text[]), unnest(@messages::text[]), @worker_id, unnest(@term_ids::text[])
ON CONFLICT (identity) DO NOTHING;

-- A replay that fails again stays one entry.
-- name: FailAgain :exec
UPDATE dead_letters SET retry_count = retry_count + 1, error_code = @code, error_message = @message,
    failed_at = now(), published = false
WHERE dead_letter_id = @id AND state = 'OPEN';

-- name: CloseDeadLetters :many
UPDATE dead_letters SET state = @state, closed_at = now()
WHERE dead_letter_id IN (
    SELECT dead_letter_id FROM dead_letters WHERE dead_letter_id = ANY(@ids::bigint[]) AND state = 'OPEN'
    ORDER BY dead_letter_id FOR NO KEY UPDATE)
RETURNING *;

-- name: LockDeadLettersOfUsers :many
SELECT * FROM dead_letters WHERE user_id = ANY(@user_ids::text[]) AND state <> 'RESOLVED'
ORDER BY dead_letter_id FOR NO KEY UPDATE;

-- name: DeadLettersOfUsers :many
SELECT * FROM dead_letters WHERE user_id = ANY(@user_ids::text[]) AND state <> 'RESOLVED';

-- name: ParkedChanges :many
SELECT * FROM dead_letters WHERE user_id IS NOT NULL AND state = 'OPEN';

-- name: DeadLettersByID :many
SELECT * FROM dead_letters WHERE dead_letter_id = ANY(@ids::bigint[]) ORDER BY dead_letter_id;

-- name: OpenDeadLetters :many
SELECT * FROM dead_letters WHERE state = 'OPEN' AND (@code::text = '' OR error_code = @code) AND (@term_id::text = '' OR term_id = @term_id)
ORDER BY dead_letter_id OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountDeadLetters :many
SELECT error_code, count(*) FROM dead_letters WHERE state = 'OPEN' AND (@term_id::text = '' OR term_id = @term_id) GROUP BY error_code;

-- name: LockUnpublished :many
SELECT * FROM dead_letters WHERE NOT published ORDER BY dead_letter_id LIMIT @most FOR NO KEY UPDATE SKIP LOCKED;

-- name: MarkPublished :exec
UPDATE dead_letters SET published = true WHERE dead_letter_id = ANY(@ids::bigint[]);

-- The choice is made once, so that a retried step takes up no entry that was parked since.
-- name: ChooseDeadLetters :exec
INSERT INTO dead_letter_results (workflow_id, dead_letter_id, retries_before, outcome)
SELECT @workflow_id::text, chosen.id, coalesce(d.retry_count, 0), CASE WHEN d.state = 'OPEN' THEN 'WAITING' ELSE 'NOT_FOUND' END
FROM (SELECT unnest(@ids::bigint[]) AS id
      UNION SELECT dead_letter_id FROM dead_letters WHERE state = 'OPEN' AND @everything::boolean) chosen
LEFT JOIN dead_letters d ON d.dead_letter_id = chosen.id
WHERE NOT EXISTS (SELECT FROM dead_letter_results r WHERE r.workflow_id = @workflow_id::text)
ON CONFLICT DO NOTHING;

-- name: WaitingDeadLetters :many
SELECT sqlc.embed(d), r.retries_before
FROM dead_letter_results r JOIN dead_letters d USING (dead_letter_id)
WHERE r.workflow_id = @workflow_id AND r.outcome = 'WAITING' ORDER BY r.dead_letter_id LIMIT @most;

-- name: RecordResults :many
UPDATE dead_letter_results r SET outcome = o.outcome, detail = o.detail
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@outcomes::text[]) AS outcome, unnest(@details::text[]) AS detail) o
WHERE r.workflow_id = @workflow_id AND r.dead_letter_id = o.id AND r.outcome = 'WAITING'
RETURNING r.dead_letter_id;

-- name: CountResults :many
SELECT outcome, count(*) FROM dead_letter_results WHERE workflow_id = @workflow_id GROUP BY outcome;

-- name: Results :many
SELECT dead_letter_id, outcome, detail FROM dead_letter_results WHERE workflow_id = @workflow_id
ORDER BY dead_letter_id OFFSET @skip::bigint LIMIT @most::bigint;
