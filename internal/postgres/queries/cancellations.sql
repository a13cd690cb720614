-- name: ListCancelledPlaces :exec
INSERT INTO cancelled_places (course_id, revision, user_id, turn, status, credits)
SELECT e.course_id, @revision::bigint, e.user_id, row_number() OVER (ORDER BY e.created_at, e.epoch, e.seq, e.user_id), e.status, e.credits
FROM enrollments e WHERE e.course_id = @course_id::text AND e.status <> 'CANCELLED' ORDER BY e.user_id
ON CONFLICT DO NOTHING;

-- name: NextToMove :many
SELECT user_id, credits FROM cancelled_places
WHERE course_id = @course_id AND revision = @revision AND status = 'CONFIRMED' AND outcome = '' ORDER BY turn LIMIT @most;

-- The first outcome stands, but for a move, which did happen whatever another try was told.
-- name: RecordMove :exec
UPDATE cancelled_places SET outcome = @outcome, code = @code, detail = @detail
WHERE course_id = @course_id AND revision = @revision AND user_id = @user_id AND (outcome = '' OR @outcome = 'MOVED');

-- name: CloseCancellation :exec
UPDATE cancelled_places SET outcome = 'DROPPED' WHERE course_id = @course_id AND revision = @revision AND outcome = '';

-- name: CountCancelledPlaces :many
SELECT status, outcome, code, count(*)::integer AS places FROM cancelled_places
WHERE course_id = @course_id AND revision = @revision GROUP BY status, outcome, code;

-- name: NotMoved :many
SELECT user_id, code, detail FROM cancelled_places
WHERE course_id = @course_id AND revision = @revision AND outcome = 'NOT_MOVED' ORDER BY turn OFFSET @skip::bigint LIMIT @most::bigint;

-- name: ForgetLostMoves :exec
UPDATE cancelled_places p SET outcome = '' FROM enrollments e
WHERE p.course_id = @course_id AND p.revision = @revision AND p.outcome = 'MOVED'
  AND e.course_id = p.course_id AND e.user_id = p.user_id AND e.status = 'CONFIRMED';
