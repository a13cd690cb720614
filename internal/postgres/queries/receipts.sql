-- name: NoteReceiptBatch :execrows
INSERT INTO receipt_batches (event_id) VALUES (@event_id) ON CONFLICT DO NOTHING;

-- In the order of the key, so that two writers can't deadlock.
-- name: AddReceipts :exec
INSERT INTO receipts AS old (user_id, course_id, code, message, first_at, last_at, count)
SELECT r.user_id, coalesce((SELECT c.course_id FROM courses c WHERE c.course_id = r.course_id COLLATE "C"), ''), r.code,
    max(r.message), min(r.first_at), max(r.last_at), sum(r.count)
FROM (SELECT unnest(@user_ids::text[]) AS user_id, unnest(@course_ids::text[]) AS course_id, unnest(@codes::text[]) AS code,
    unnest(@messages::text[]) AS message, unnest(@firsts::timestamptz[]) AS first_at, unnest(@lasts::timestamptz[]) AS last_at,
    unnest(@counts::bigint[]) AS count) r
WHERE (SELECT u.erased_at IS NULL FROM users u WHERE u.user_id = r.user_id COLLATE "C")
GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
ON CONFLICT (user_id, course_id, code) DO UPDATE SET count = old.count + excluded.count, first_at = least(old.first_at, excluded.first_at),
    last_at = greatest(old.last_at, excluded.last_at), message = CASE WHEN excluded.last_at < old.last_at THEN old.message ELSE excluded.message END;

-- name: TrimReceipts :exec
WITH batches AS (DELETE FROM receipt_batches WHERE stored_at < now() - interval '8 days')
DELETE FROM receipts WHERE first_at < @before AND last_at < @before;

-- name: ReceiptsOfUser :many
SELECT x.course_id::text, x.action::text, x.code::text, x.message::text, x.first_at::timestamptz, x.last_at::timestamptz, x.count::bigint,
    coalesce(c.course_name, '')::text AS course_name, coalesce(c.term_id, '')::text AS term_id, count(*) OVER () AS total
FROM (
    SELECT r.course_id, '' AS action, r.code, r.message, r.first_at, r.last_at, r.count FROM receipts r WHERE r.user_id = @user_id
    UNION ALL
    SELECT e.course_id, a.action, '', '', a.occurred_at, a.occurred_at, 1
    FROM enrollments e JOIN audit_log a ON a.entity_id = e.course_id || ':' || e.user_id
    WHERE e.archived IN (false, true) AND e.user_id = @user_id AND a.entity_type = 'Enrollment' AND a.producer = @producer
      AND (a.actor_id = e.user_id OR a.action = ANY(@drawn::text[]))
) x LEFT JOIN courses c ON c.course_id = x.course_id
WHERE @term_id::text = '' OR c.term_id = @term_id
ORDER BY x.last_at DESC, x.course_id, x.code OFFSET @skip::bigint LIMIT @most::bigint;
