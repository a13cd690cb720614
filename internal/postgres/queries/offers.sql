-- name: FirstOfferDue :many
SELECT due_at FROM open_offers ORDER BY due_at LIMIT 1;

-- name: OffersDue :many
SELECT course_id, user_id, term_id, replaces, waits_with, ends_at FROM open_offers WHERE due_at <= @now ORDER BY ends_at, course_id, user_id;

-- name: NoteReminders :exec
WITH over AS (DELETE FROM offer_reminders WHERE ends_at < now() - interval '1 day')
INSERT INTO offer_reminders (course_id, user_id, ends_at)
SELECT unnest(@course_ids::text[]), unnest(@user_ids::text[]), unnest(@ends::timestamptz[]) ON CONFLICT DO NOTHING;
