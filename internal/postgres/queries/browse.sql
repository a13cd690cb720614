-- name: Course :one
SELECT * FROM courses WHERE course_id = @course_id;

-- strpos, unlike LIKE, gives no character a meaning.
-- name: FindCourses :one
WITH found AS MATERIALIZED (
    SELECT course_id FROM courses
    WHERE (is_active OR @with_removed::boolean)
      AND strpos(search_text, (SELECT fold(@query::text))) > 0
      AND (@department::text = '' OR department = @department)
      AND (@term_id::text = '' OR term_id = @term_id)
      AND (available_seats > 0 OR NOT @open_only::boolean))
SELECT (SELECT count(*) FROM found) AS total,
    ARRAY(SELECT course_id FROM found ORDER BY course_id OFFSET @skip::bigint LIMIT @most::bigint)::text[] AS ids;

-- name: CoursesByID :many
SELECT * FROM courses WHERE course_id = ANY(@ids::text[]) ORDER BY course_id;

-- name: Facets :one
SELECT ARRAY(SELECT DISTINCT department FROM courses WHERE is_active AND department <> '' ORDER BY 1)::text[] AS departments,
    ARRAY(SELECT DISTINCT term_id FROM courses WHERE is_active AND term_id <> '' ORDER BY 1)::text[] AS terms;

-- name: User :one
SELECT * FROM users WHERE user_id = @user_id;

-- name: FindUsers :one
WITH found AS MATERIALIZED (
    SELECT user_id FROM users
    WHERE (is_active OR @with_removed::boolean)
      AND (@role::text = '' OR role = @role)
      AND (@query::text = '' OR strpos(fold(user_id || E'\n' || username || E'\n' || email), (SELECT fold(@query))) > 0))
SELECT (SELECT count(*) FROM found) AS total,
    ARRAY(SELECT user_id FROM found ORDER BY user_id OFFSET @skip::bigint LIMIT @most::bigint)::text[] AS ids;

-- name: UsersByID :many
SELECT * FROM users WHERE user_id = ANY(@ids::text[]) ORDER BY user_id;

-- name: Term :one
SELECT * FROM terms WHERE term_id = @term_id;

-- name: Terms :many
SELECT * FROM terms ORDER BY term_id;

-- name: StandingsOfUser :many
SELECT s.* FROM terms t JOIN standings s ON s.term_id = t.term_id AND s.user_id = @user_id ORDER BY s.term_id;

-- name: StandingsOfTerm :many
SELECT * FROM standings WHERE term_id = @term_id ORDER BY user_id OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountStandings :one
SELECT count(*) FROM standings WHERE term_id = @term_id;

-- name: Places :many
SELECT e.course_id, c.course_name, e.status, e.replaces,
    (CASE WHEN e.status = 'WAITLISTED' THEN (
        SELECT count(*) FROM enrollments w
        WHERE w.course_id = e.course_id AND w.status = 'WAITLISTED' AND (w.epoch, w.seq) <= (e.epoch, e.seq))
    ELSE 0 END)::integer AS position
FROM enrollments e JOIN courses c USING (course_id) WHERE e.user_id = @user_id;

-- name: Roster :many
SELECT e.course_id, e.user_id, u.username, u.email, e.status, e.created_at
FROM enrollments e JOIN users u USING (user_id)
WHERE e.course_id = @course_id AND e.status = @status
ORDER BY e.epoch, e.seq, e.user_id OFFSET @skip::bigint LIMIT @most::bigint;

-- name: EnrollmentsAfter :many
SELECT e.course_id, e.user_id, u.username, u.email, e.status, e.created_at
FROM enrollments e JOIN users u USING (user_id)
WHERE (e.course_id, e.user_id) > (@after_course::text, @after_user::text) AND e.status <> 'CANCELLED'
  AND (@only_course::text = '' OR e.course_id = @only_course)
ORDER BY e.course_id, e.user_id LIMIT @most;
