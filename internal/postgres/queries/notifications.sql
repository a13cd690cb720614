-- name: NotifyStudents :many
INSERT INTO notifications (event_id, user_id, type, message, payload, created_at)
SELECT n.event_id, u.user_id, n.type, n.message, n.payload, n.at
FROM (SELECT unnest(@event_ids::text[]) AS event_id, unnest(@types::text[]) AS type, unnest(@messages::text[]) AS message,
    unnest(@payloads::jsonb[]) AS payload, unnest(@times::timestamptz[]) AS at, unnest(@actor_ids::text[]) AS actor_id,
    unnest(@user_ids::text[]) AS user_id) n
JOIN users u ON u.user_id = n.user_id AND u.is_active AND u.user_id <> n.actor_id
ORDER BY n.at, n.event_id
ON CONFLICT (event_id, user_id) DO NOTHING
RETURNING event_id, user_id;

-- name: StudentsAfter :many
SELECT user_id FROM enrollments WHERE course_id = @course_id AND user_id > @after AND status <> 'CANCELLED' AND created_at <= @joined_by
ORDER BY user_id LIMIT @most;

-- An admin who has a notification for the burst keeps it, and the burst grows longer.
-- name: NotifyAdmins :many
WITH told AS (
    UPDATE notifications n SET burst_until = greatest(n.burst_until, @at::timestamptz)
    WHERE n.type = @type::text AND n.burst_until >= @quiet_before::timestamptz AND n.created_at <= @quiet_after::timestamptz
    RETURNING n.user_id
)
INSERT INTO notifications (event_id, user_id, type, message, payload, created_at, burst_until)
SELECT @event_id::text, u.user_id, @type::text, @message::text, @payload::jsonb, @at::timestamptz, @at::timestamptz FROM users u
WHERE u.role = 'ADMIN' AND u.is_active AND u.created_at <= @joined_by::timestamptz
    AND u.user_id <> @actor_id::text AND u.user_id NOT IN (SELECT t.user_id FROM told t)
ON CONFLICT (event_id, user_id) DO NOTHING
RETURNING notifications.user_id;

-- name: NotifiedEvents :many
SELECT event_id FROM notified_events WHERE event_id = ANY(@event_ids::text[]);

-- name: MarkNotified :exec
INSERT INTO notified_events (event_id) SELECT unnest(@event_ids::text[]) ON CONFLICT DO NOTHING;

-- name: Inbox :many
SELECT * FROM notifications WHERE user_id = @user_id AND NOT (read AND @unread_only::boolean) AND (@term_id::text = '' OR payload->>'termId' = @term_id)
ORDER BY notification_id DESC OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountInbox :one
SELECT count(*) FILTER (WHERE NOT (read AND @unread_only::boolean) AND (@term_id::text = '' OR payload->>'termId' = @term_id)) AS total,
    count(*) FILTER (WHERE NOT read) AS unread
FROM notifications WHERE user_id = @user_id;

-- name: MarkRead :execrows
UPDATE notifications SET read = true
WHERE user_id = @user_id AND (notification_id = ANY(@ids::bigint[]) OR (@everything::boolean AND NOT read));

-- name: NotificationsAfter :many
SELECT * FROM notifications WHERE user_id = @user_id AND notification_id > @after ORDER BY notification_id LIMIT @most;

-- name: NewestNotification :one
SELECT coalesce(max(notification_id), 0)::bigint FROM notifications;

-- name: NotifiedAfter :many
SELECT * FROM notifications WHERE notification_id > @after ORDER BY notification_id LIMIT @most;
