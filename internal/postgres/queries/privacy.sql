-- It must run before the user's row loses the name.
-- name: BeginErasure :exec
WITH taught AS (
    SELECT DISTINCT i->>'name' AS name FROM courses c, jsonb_array_elements(c.instructors) i
    WHERE c.instructors @> jsonb_build_array(jsonb_build_object('userId', @user_id::text)) AND i->>'userId' = @user_id::text AND i ? 'name'
)
INSERT INTO erasures (user_id, names, teaches)
SELECT u.user_id, ARRAY[u.username::text, u.email::text] || ARRAY(SELECT name FROM taught), u.role <> 'STUDENT' OR EXISTS (SELECT FROM taught)
FROM users u WHERE u.user_id = @user_id::text
ON CONFLICT DO NOTHING;

-- One who was removed before is losing their seats already.
-- name: MarkErased :exec
UPDATE users SET erased_at = coalesce(erased_at, now()), keeps_seats = (is_active OR keeps_seats) AND NOT @release_seats::boolean,
    removed_by = CASE WHEN is_active OR keeps_seats THEN @actor_id::text ELSE removed_by END
WHERE user_id = @user_id;

-- name: Erasure :one
SELECT names, teaches FROM erasures WHERE user_id = @user_id;

-- name: AddErasedNames :exec
UPDATE erasures e SET names = ARRAY(
    SELECT unnest(e.names || @names::text[]) UNION SELECT a.actor_name FROM audit_log a WHERE a.actor_id = e.user_id)
WHERE e.user_id = @user_id;

-- name: EndErasure :exec
DELETE FROM erasures WHERE user_id = @user_id;

-- name: ErasedUsers :many
SELECT user_id FROM users WHERE erased_at > @since::timestamptz
UNION SELECT user_id FROM users WHERE erased_at IS NOT NULL AND user_id = ANY(@ids::text[]);

-- name: ErasedAmong :many
SELECT user_id FROM users WHERE erased_at IS NOT NULL AND user_id = ANY(@ids::text[]);

-- name: OtherAdminExists :one
SELECT EXISTS (SELECT FROM users WHERE role = 'ADMIN' AND is_active AND user_id <> @user_id);

-- name: CoursesLike :many
SELECT course_id FROM courses
WHERE lower(concat_ws(' ', course_name, description, topic, instructors) COLLATE "C") LIKE ANY(@patterns::text[]);

-- name: HoldsLike :many
SELECT user_id FROM holds WHERE lower(items::text COLLATE "C") LIKE ANY(@patterns::text[]);

-- name: PermitsLike :many
SELECT user_id FROM permits WHERE lower(items::text COLLATE "C") LIKE ANY(@patterns::text[]);

-- name: StandingsLike :many
SELECT term_id, user_id FROM standings WHERE hold <> '' AND lower((user_id || ' ' || hold) COLLATE "C") LIKE ANY(@patterns::text[]);

-- name: AuditPageEnd :one
SELECT coalesce(max(event_id), '')::text AS last, count(*) AS entries
FROM (SELECT event_id FROM audit_log WHERE event_id > @after ORDER BY event_id LIMIT @most::bigint) page;

-- name: AuditLike :many
SELECT * FROM audit_log
WHERE event_id > @after AND event_id <= @last AND (actor_id = @user_id
    OR ((reason <> '' OR entity_type <> 'Enrollment' OR producer <> @producer)
        AND lower(concat_ws(' ', entity_id, actor_id, actor_name, reason, before_state, after_state) COLLATE "C") LIKE ANY(@patterns::text[])))
ORDER BY event_id FOR NO KEY UPDATE;

-- name: RewriteAudit :exec
UPDATE audit_log a SET entity_id = r.entity_id, actor_id = r.actor_id, actor_name = r.actor_name, reason = r.reason,
    before_state = r.before_state, after_state = r.after_state
FROM (SELECT unnest(@event_ids::text[]) AS event_id, unnest(@entity_ids::text[]) AS entity_id, unnest(@actor_ids::text[]) AS actor_id,
    unnest(@actor_names::text[]) AS actor_name, unnest(@reasons::text[]) AS reason, unnest(@befores::text[]) AS before_state,
    unnest(@afters::text[]) AS after_state) r
WHERE a.event_id = r.event_id COLLATE "C";

-- name: AuditSize :one
SELECT coalesce(sum(entries), 0)::bigint FROM audit_minutes;

-- name: NewestJournalRow :one
SELECT coalesce(max(journal_id), 0)::bigint FROM journal;

-- name: RelayedUpTo :one
SELECT NOT EXISTS (SELECT FROM journal WHERE NOT relayed AND journal_id <= @journal_id);
