-- name: FirstOfferDue :many
SELECT due_at FROM open_offers ORDER BY due_at LIMIT 1;

-- name: OffersDue :many
SELECT course_id, user_id, term_id, replaces, waits_with, ends_at FROM open_offers WHERE due_at <= @now ORDER BY ends_at, course_id, user_id;

-- name: PostponeOffers :exec
INSERT INTO offer_timers (course_id, user_id, ends_at, due_at)
SELECT unnest(@course_ids::text[]), unnest(@user_ids::text[]), unnest(@ends::timestamptz[]), unnest(@dues::timestamptz[])
ON CONFLICT (course_id, user_id, ends_at) DO UPDATE SET due_at = excluded.due_at;

-- name: TrimOfferTimers :exec
DELETE FROM offer_timers WHERE due_at < @before;
