-- name: Epochs :one
SELECT newest, fence FROM epochs;

-- name: Formats :one
SELECT oldest, newest FROM formats;

-- name: TakeEpoch :one
UPDATE epochs SET newest = greatest(newest, @above::bigint) + 1 RETURNING newest;

-- name: RaiseFence :execrows
UPDATE epochs SET fence = @epoch::bigint WHERE fence < @epoch::bigint;

-- name: Offsets :many
SELECT partition, next_offset FROM log_offsets WHERE topic_id = @topic_id;

-- name: AdvanceOffset :execrows
INSERT INTO log_offsets AS o (topic_id, partition, next_offset) VALUES (@topic_id, @partition, @next_offset)
ON CONFLICT (topic_id, partition) DO UPDATE SET next_offset = excluded.next_offset WHERE o.next_offset = @expected::bigint;

-- name: LockSeats :exec
SELECT FROM courses WHERE course_id = ANY(@ids::text[]) ORDER BY course_id FOR NO KEY UPDATE;

-- name: RowsOfPairs :many
SELECT e.course_id, e.user_id, e.status, e.epoch, e.seq, e.replaces, e.waits_with, e.credits, e.reserve, e.over_capacity_by, e.offer_expires_at
FROM (SELECT unnest(@course_ids::text[]) AS course_id, unnest(@user_ids::text[]) AS user_id) p
JOIN enrollments e ON e.course_id = p.course_id AND e.user_id = p.user_id;

-- name: LiveRowsAfter :many
SELECT course_id, user_id, status, epoch, seq, replaces, waits_with, credits, reserve, over_capacity_by, offer_expires_at FROM enrollments
WHERE NOT archived AND user_id >= @after_user::text AND (user_id, course_id) > (@after_user::text, @after_course::text) AND status <> 'CANCELLED'
ORDER BY user_id, course_id LIMIT @most;

-- name: LiveRowsOfCourses :many
SELECT course_id, user_id, status, epoch, seq, replaces, waits_with, credits, reserve, over_capacity_by, offer_expires_at FROM enrollments
WHERE course_id = ANY(@ids::text[]) AND status <> 'CANCELLED';

-- name: LiveRowsOfUsers :many
SELECT course_id, user_id, status, epoch, seq, replaces, waits_with, credits, reserve, over_capacity_by, offer_expires_at FROM enrollments
WHERE NOT archived AND user_id = ANY(@ids::text[]) AND status <> 'CANCELLED';

-- name: NoteRemoval :exec
UPDATE users SET removed_by = @removed_by WHERE user_id = ANY(@ids::text[]);

-- It leaves out the terms that are over in every time zone.
-- name: RemovedUsersWithPlaces :many
SELECT u.user_id FROM users u
WHERE NOT u.is_active AND u.user_id > @after
  AND EXISTS (
    SELECT FROM enrollments e JOIN courses c USING (course_id) LEFT JOIN terms t USING (term_id)
    WHERE NOT e.archived AND e.user_id = u.user_id AND e.status <> 'CANCELLED' AND (t.ends_on IS NULL OR t.ends_on >= current_date - 2)
      AND NOT (u.keeps_seats AND e.status = 'CONFIRMED'))
ORDER BY u.user_id LIMIT @most;

-- name: InsertRows :exec
INSERT INTO enrollments (course_id, user_id, status, epoch, seq, replaces, created_at, credits, waits_with, reserve, over_capacity_by, offer_expires_at)
SELECT unnest(@course_ids::text[]), unnest(@user_ids::text[]), unnest(@statuses::text[]), unnest(@epochs::bigint[]),
    unnest(@seqs::bigint[]), unnest(@replaces::text[]), unnest(@times::timestamptz[]), unnest(@credits::float8[]),
    string_to_array(nullif(unnest(@withs::text[]), ''), E'\x1f'), unnest(@reserves::text[]), unnest(@over_capacity_bys::text[]),
    nullif(unnest(@offer_ends::timestamptz[]), '0001-01-01Z');

-- A time before 1970 keeps the stored one.
-- name: UpdateRows :exec
UPDATE enrollments e SET status = r.status, epoch = r.epoch, seq = r.seq, replaces = r.replaces, updated_at = now(),
    credits = r.credits, waits_with = string_to_array(nullif(r.withs, ''), E'\x1f'), reserve = r.reserve, over_capacity_by = r.over_capacity_by,
    offer_expires_at = nullif(r.offer_end, '0001-01-01Z'), created_at = CASE WHEN r.at > 'epoch' THEN r.at ELSE e.created_at END
FROM (SELECT unnest(@course_ids::text[]) AS course_id, unnest(@user_ids::text[]) AS user_id,
    unnest(@statuses::text[]) AS status, unnest(@epochs::bigint[]) AS epoch, unnest(@seqs::bigint[]) AS seq,
    unnest(@replaces::text[]) AS replaces, unnest(@times::timestamptz[]) AS at, unnest(@credits::float8[]) AS credits,
    unnest(@withs::text[]) AS withs, unnest(@reserves::text[]) AS reserve, unnest(@over_capacity_bys::text[]) AS over_capacity_by,
    unnest(@offer_ends::timestamptz[]) AS offer_end) r
WHERE e.course_id = r.course_id AND e.user_id = r.user_id;

-- name: SaveReconciliation :exec
INSERT INTO reconciliations (pass, checked, mended, finished_at) VALUES (@pass, @checked, @mended, now())
ON CONFLICT (pass) DO UPDATE SET checked = excluded.checked, mended = excluded.mended, finished_at = excluded.finished_at;

-- name: Reconciliations :many
SELECT * FROM reconciliations ORDER BY pass;
