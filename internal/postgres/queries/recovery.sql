-- name: SkipNumbers :exec
SELECT setval(s, greatest(nextval(s), @first::bigint))
FROM unnest(ARRAY['revisions', pg_get_serial_sequence('event_feed', 'place'), pg_get_serial_sequence('dead_letters', 'dead_letter_id'),
    pg_get_serial_sequence('notifications', 'notification_id')]::regclass[]) s;

-- name: HoldBackMail :execrows
UPDATE mail_outbox SET state = 'FAILED', detail = @detail, updated_at = now() WHERE state IN ('QUEUED', 'SENDING');

-- name: UnfinishedErasures :many
SELECT user_id, removed_by FROM users WHERE user_id IN (SELECT e.user_id FROM erasures e);

-- name: OpenDraws :many
SELECT settings, state, totals FROM draws WHERE NOT rehearsal AND state IN ('SCHEDULED', 'RUNNING') ORDER BY term_id;
