-- name: Course :one
SELECT * FROM courses WHERE course_id = @course_id;

-- name: CoursesByID :many
SELECT * FROM courses WHERE course_id = ANY(@ids::text[]) ORDER BY course_id;

-- name: CountCatalog :one
SELECT (SELECT count(*) FROM courses) AS courses, (SELECT count(*) FROM users) AS users;

-- name: Facets :one
SELECT ARRAY(
        SELECT DISTINCT c.department FROM courses c
        WHERE c.is_active AND c.department <> '' AND ((@term_id::text = '' AND NOT c.archived) OR c.term_id = nullif(@term_id, '')) ORDER BY 1)::text[] AS departments,
    ARRAY(SELECT DISTINCT c.term_id FROM courses c WHERE c.is_active AND c.term_id <> '' AND NOT c.archived ORDER BY 1)::text[] AS terms,
    ARRAY(SELECT t.term_id FROM terms t WHERE t.archive_state = 'ARCHIVED' ORDER BY 1)::text[] AS archived_terms;

-- name: TermCoursesAfter :many
SELECT * FROM courses WHERE term_id = @term_id AND course_id > @after ORDER BY course_id LIMIT @most;

-- name: User :one
SELECT * FROM users WHERE user_id = @user_id;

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
SELECT sqlc.embed(c), e.status, e.replaces, e.waits_with, e.credits, e.reserve, e.over_capacity_by, e.offer_expires_at,
    (CASE WHEN e.status = 'WAITLISTED' THEN (
        SELECT count(*) FROM enrollments w
        WHERE w.course_id = e.course_id AND w.status = 'WAITLISTED' AND (w.epoch, w.seq) <= (e.epoch, e.seq))
    ELSE 0 END)::integer AS position
FROM enrollments e JOIN courses c USING (course_id) WHERE e.archived IN (false, true) AND e.user_id = @user_id;

-- name: Roster :many
SELECT e.course_id, e.user_id, u.username, u.email, e.status, e.created_at, e.credits, e.reserve, e.over_capacity_by, e.offer_expires_at, c.term_id
FROM enrollments e JOIN users u USING (user_id) JOIN courses c USING (course_id)
WHERE e.course_id = @course_id AND e.status = @status
ORDER BY (CASE WHEN @by_name::boolean THEN u.username END) COLLATE "und-x-icu", e.epoch, e.seq, e.user_id OFFSET @skip::bigint LIMIT @most::bigint;

-- name: AttendeesOfCourses :many
SELECT e.course_id, e.user_id, u.username, u.email, e.status, e.created_at, e.credits, e.reserve, e.over_capacity_by, e.offer_expires_at,
    (SELECT c.term_id FROM courses c WHERE c.course_id = e.course_id) AS term_id
FROM enrollments e JOIN users u USING (user_id)
WHERE e.course_id = ANY(@course_ids::text[]) AND e.status <> 'CANCELLED'
ORDER BY e.course_id, (CASE WHEN @by_name::boolean AND e.status = 'WAITLISTED' THEN ARRAY[e.epoch, e.seq] END) NULLS FIRST,
    (CASE WHEN @by_name::boolean THEN u.username END) COLLATE "und-x-icu", e.user_id;

-- name: AttendedCoursesAfter :many
SELECT course_id FROM courses
WHERE course_id > @after::text AND enrolled + waitlisted > 0 AND (@only_course::text = '' OR course_id = @only_course)
  AND (@only_term::text = '' OR term_id = @only_term)
ORDER BY course_id LIMIT @most;

-- name: EnrollmentsAfter :many
SELECT e.course_id, e.user_id, u.username, u.email, e.status, e.created_at, e.credits, e.reserve, e.over_capacity_by, e.offer_expires_at,
    (SELECT c.term_id FROM courses c WHERE c.course_id = e.course_id) AS term_id
FROM enrollments e JOIN users u USING (user_id)
WHERE (e.course_id, e.user_id) > (@after_course::text, @after_user::text) AND e.status <> 'CANCELLED'
  AND (@only_course::text = '' OR e.course_id = @only_course)
ORDER BY e.course_id, e.user_id LIMIT @most;

-- name: LiveCounts :many
SELECT course_id, revision, enrolled, offered, waitlisted, over_capacity, available_seats, reserves_taken FROM courses WHERE NOT archived;
