-- name: CoursesOfTerm :many
SELECT * FROM courses WHERE term_id = @term_id ORDER BY course_id;

-- name: SizeOfTerm :one
SELECT count(*)::integer AS courses, coalesce(sum(enrolled), 0)::integer AS enrollments FROM courses WHERE term_id = @term_id;

-- name: WaitingInTerm :many
SELECT e.course_id, e.user_id FROM courses c JOIN enrollments e USING (course_id)
WHERE c.term_id = @term_id AND c.waitlisted + c.offered > 0 AND e.status = @status ORDER BY c.course_id LIMIT @most;

-- name: PoolIDsOfTerm :many
SELECT DISTINCT pool_id FROM courses WHERE term_id = @term_id AND pool_id <> '';

-- name: LockLivePools :many
SELECT * FROM pools p WHERE p.pool_id = ANY(@ids::text[])
  AND NOT EXISTS (SELECT FROM courses c WHERE c.pool_id = p.pool_id AND c.pool_id <> '' AND c.archived)
ORDER BY p.pool_id FOR NO KEY UPDATE;

-- name: LivePoolsAfter :many
SELECT * FROM pools p WHERE p.pool_id > @after
  AND NOT EXISTS (SELECT FROM courses c WHERE c.pool_id = p.pool_id AND c.pool_id <> '' AND c.archived)
ORDER BY p.pool_id LIMIT @most;
