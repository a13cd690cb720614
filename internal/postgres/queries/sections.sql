-- It may give more than was asked for: likeness is wider than a code's key.
-- name: CoursesOfOfferings :many
SELECT c.* FROM (
    SELECT DISTINCT o.term_id, likeness(o.code) AS alike FROM (SELECT unnest(@term_ids::text[]) AS term_id, unnest(@codes::text[]) AS code) o
) wanted
JOIN courses c ON c.term_id = wanted.term_id AND likeness(c.code) = wanted.alike AND c.code <> '';

-- name: CoursesOfPools :many
SELECT * FROM courses WHERE pool_id = ANY(@ids::text[]) AND pool_id <> '' ORDER BY course_id;

-- name: LockPools :many
SELECT * FROM pools WHERE pool_id = ANY(@ids::text[]) ORDER BY pool_id FOR NO KEY UPDATE;

-- name: LockPoolsOfCourses :exec
SELECT FROM pools WHERE pool_id = ANY(ARRAY(SELECT c.pool_id FROM courses c WHERE c.course_id = ANY(@ids::text[]) AND c.pool_id <> ''))
ORDER BY pool_id FOR NO KEY UPDATE;

-- name: PoolsByID :many
SELECT * FROM pools WHERE pool_id = ANY(@ids::text[]) ORDER BY pool_id;

-- name: PoolsAfter :many
SELECT * FROM pools WHERE pool_id > @after ORDER BY pool_id LIMIT @most;

-- name: SavePools :exec
INSERT INTO pools (pool_id, capacity, revision)
SELECT p->>'poolId', (p->>'capacity')::integer, @revision FROM jsonb_array_elements(@rows::jsonb) AS p
ON CONFLICT (pool_id) DO UPDATE SET capacity = excluded.capacity, revision = excluded.revision;

-- name: PoolsOfTerm :many
SELECT sqlc.embed(p), count(*) OVER () AS total FROM pools p
WHERE @term_id::text = '' OR p.pool_id IN (SELECT c.pool_id FROM courses c WHERE c.term_id = @term_id::text)
ORDER BY p.pool_id OFFSET @skip::bigint LIMIT @most::bigint;

-- name: StudentsOfCourses :many
SELECT DISTINCT user_id FROM enrollments WHERE course_id = ANY(@ids::text[]) AND status IN ('CONFIRMED', 'OFFERED');
