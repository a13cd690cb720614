-- name: ArchivesByID :many
SELECT t.term_id, t.revision, ARRAY(SELECT c.course_id FROM courses c WHERE c.term_id = t.term_id ORDER BY c.course_id)::text[] AS course_ids
FROM terms t WHERE t.term_id = ANY(@ids::text[]) AND t.archive_state <> '';

-- name: ArchivesAfter :many
SELECT t.term_id, t.revision, ARRAY(SELECT c.course_id FROM courses c WHERE c.term_id = t.term_id ORDER BY c.course_id)::text[] AS course_ids
FROM terms t WHERE t.term_id > @after AND t.archive_state <> '' ORDER BY t.term_id LIMIT @most;

-- name: CourseIDsOfTerm :many
SELECT course_id FROM courses WHERE term_id = @term_id ORDER BY course_id;

-- name: StudentsWithStandings :many
SELECT user_id FROM standings WHERE term_id = @term_id;

-- name: CountWaiting :one
SELECT coalesce(sum(waitlisted + offered), 0)::integer FROM courses WHERE term_id = @term_id;

-- name: DeleteTerm :exec
WITH gone AS (DELETE FROM standings s WHERE s.term_id = @term_id), emptied AS (DELETE FROM carts k WHERE k.term_id = @term_id)
DELETE FROM terms t WHERE t.term_id = @term_id;
