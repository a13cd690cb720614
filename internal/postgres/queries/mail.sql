-- name: QueueMail :exec
INSERT INTO mail_outbox (event_id, user_id, kind, urgent, subject, message, link, occurred_at)
SELECT m.event_id, m.user_id, m.kind, m.urgent, m.subject, m.message, m.link, m.at
FROM (SELECT unnest(@event_ids::text[]) AS event_id, unnest(@user_ids::text[]) AS user_id, unnest(@kinds::text[]) AS kind,
    unnest(@urgents::boolean[]) AS urgent, unnest(@subjects::text[]) AS subject, unnest(@messages::text[]) AS message,
    unnest(@links::text[]) AS link, unnest(@times::timestamptz[]) AS at) m
WHERE (SELECT u.is_active FROM users u WHERE u.user_id = m.user_id COLLATE "C")
ORDER BY m.at, m.event_id
ON CONFLICT (user_id, event_id) DO NOTHING;

-- name: MailIsDue :one
SELECT (EXISTS (SELECT FROM mail_outbox WHERE state = 'QUEUED' AND due_at <= now()) OR EXISTS (SELECT FROM mail_outbox WHERE state = 'SENDING'))::boolean;

-- name: BeginMailRound :one
WITH abandoned AS (UPDATE mail_outbox SET state = 'QUEUED' WHERE state = 'SENDING')
UPDATE mail_sender SET round = round + 1 RETURNING round;

-- name: TakeMail :many
UPDATE mail_outbox m SET state = 'SENDING', updated_at = now()
WHERE m.mail_id = (
    SELECT o.mail_id FROM mail_outbox o WHERE o.state = 'QUEUED' AND o.due_at <= now() AND (SELECT s.round FROM mail_sender s) = @round::bigint
    ORDER BY o.urgent DESC, o.due_at, o.mail_id LIMIT 1 FOR UPDATE SKIP LOCKED)
RETURNING m.mail_id;

-- name: MailByID :many
SELECT sqlc.embed(m), coalesce(u.username, '')::text AS username, coalesce(u.email, '')::text AS email,
    coalesce(u.is_active, false)::boolean AS is_active, coalesce(m.kind = ANY(p.muted), false)::boolean AS muted
FROM mail_outbox m LEFT JOIN users u ON u.user_id = m.user_id LEFT JOIN mail_preferences p ON p.user_id = m.user_id
WHERE m.mail_id = ANY(@ids::bigint[]) ORDER BY m.mail_id DESC;

-- A message that the server took stays sent, whatever a second try comes to.
-- name: SetMailState :exec
UPDATE mail_outbox SET state = @state, detail = @detail, updated_at = now() WHERE mail_id = @mail_id AND state <> 'SENT';

-- name: DeferMail :exec
UPDATE mail_outbox SET state = 'QUEUED', detail = @detail, deferrals = deferrals + 1, due_at = now() + make_interval(secs => @seconds::float8), updated_at = now()
WHERE mail_id = @mail_id AND state <> 'SENT';

-- name: RetryMail :execrows
UPDATE mail_outbox SET state = 'QUEUED', detail = '', deferrals = 0, queued_at = now(), due_at = now(), updated_at = now()
WHERE state = 'FAILED' AND (@everything::boolean OR mail_id = ANY(@ids::bigint[]));

-- name: ExpireMail :exec
UPDATE mail_outbox SET state = 'FAILED', detail = trim(@detail::text || ' ' || detail), updated_at = now()
WHERE state = 'QUEUED' AND queued_at < now() - make_interval(secs => @seconds::float8);

-- name: TrimMail :execrows
DELETE FROM mail_outbox WHERE mail_id = ANY(ARRAY(
    SELECT o.mail_id FROM mail_outbox o
    WHERE o.state IN ('SENT', 'CAUGHT', 'SKIPPED', 'FAILED') AND o.updated_at < now() - make_interval(secs => @seconds::float8) LIMIT @most));

-- name: SetMailMode :exec
UPDATE mail_sender SET mode = @mode, problem = '', failing_since = NULL WHERE mode <> @mode;

-- name: MailMode :one
SELECT mode FROM mail_sender;

-- name: NoteMailProblem :exec
UPDATE mail_sender SET problem = @problem::text, failing_since = CASE WHEN @problem::text <> '' THEN coalesce(failing_since, now()) END
WHERE problem <> @problem::text;

-- name: MailBacklog :one
SELECT s.mode, s.problem, s.failing_since, q.queued, q.deferred, q.wait_seconds,
    (SELECT count(*) FROM mail_outbox WHERE state IN ('SENT', 'CAUGHT') AND updated_at > now() - interval '1 day') AS sent,
    (SELECT count(*) FROM mail_outbox WHERE state = 'FAILED' AND updated_at > now() - interval '1 day') AS failed
FROM mail_sender s, (
    SELECT count(*) AS queued, count(*) FILTER (WHERE deferrals > 0) AS deferred,
        greatest(0, extract(epoch FROM now() - min(due_at)))::bigint AS wait_seconds
    FROM mail_outbox WHERE state IN ('QUEUED', 'SENDING')) q;

-- name: PageOfMail :many
SELECT mail_id FROM mail_outbox WHERE (@state::text = '' OR state = @state) AND (@user_id::text = '' OR user_id = @user_id)
ORDER BY mail_id DESC OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountMail :one
SELECT count(*) FROM mail_outbox WHERE (@state::text = '' OR state = @state) AND (@user_id::text = '' OR user_id = @user_id);

-- name: MutedMail :one
SELECT coalesce((SELECT muted FROM mail_preferences WHERE user_id = @user_id), '{}')::text[];

-- name: LockMutedMail :one
INSERT INTO mail_preferences AS p (user_id) VALUES (@user_id) ON CONFLICT (user_id) DO UPDATE SET muted = p.muted RETURNING muted;

-- name: SetMutedMail :exec
UPDATE mail_preferences SET muted = @muted WHERE user_id = @user_id;
