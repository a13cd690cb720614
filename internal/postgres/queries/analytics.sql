-- A row for each department, and apart from it one for its share in each pool.
-- A removed course offers no more seats than are still held in it.
-- name: Departments :many
SELECT c.department, coalesce(p.pool_id, '')::text AS pool_id, greatest(p.capacity - p.enrolled, 0)::bigint AS pool_free,
    count(*) AS courses, count(*) FILTER (WHERE c.is_active) AS active_courses,
    sum(c.enrolled)::bigint AS enrolled, sum(c.waitlisted)::bigint AS waitlisted,
    sum(CASE WHEN c.is_active THEN c.available_seats ELSE 0 END)::bigint AS free
FROM courses c LEFT JOIN pools p ON p.pool_id = c.pool_id
WHERE ((@term_id::text = '' AND NOT c.archived) OR c.term_id = nullif(@term_id, ''))
GROUP BY c.department, p.pool_id ORDER BY c.department, p.pool_id;

-- This and the next rank ids and then fetch the winners, since sorting whole rows takes three times as long.
-- name: TopCourses :many
SELECT c.* FROM courses c JOIN (
    SELECT r.course_id FROM courses r
    WHERE r.is_active AND r.enrolled > 0 AND ((@term_id::text = '' AND NOT r.archived) OR r.term_id = nullif(@term_id, ''))
    ORDER BY r.enrolled DESC, r.course_id LIMIT @most
) top ON top.course_id = c.course_id
ORDER BY c.enrolled DESC, c.course_id;

-- name: FullestCourses :many
SELECT c.* FROM courses c JOIN (
    SELECT r.course_id, r.enrolled::float8 / greatest(1, least(r.total_capacity, r.enrolled + p.capacity - p.enrolled)) AS taken
    FROM courses r LEFT JOIN pools p ON p.pool_id = r.pool_id
    WHERE r.is_active AND r.enrolled > 0 AND ((@term_id::text = '' AND NOT r.archived) OR r.term_id = nullif(@term_id, ''))
    ORDER BY taken DESC, r.waitlisted DESC, r.enrolled DESC, r.course_id LIMIT @most
) fullest ON fullest.course_id = c.course_id
ORDER BY fullest.taken DESC, c.waitlisted DESC, c.enrolled DESC, c.course_id;

-- name: Series :many
SELECT width_bucket(m.minute, @starts::timestamptz[])::integer AS bucket, sum(m.confirmed)::bigint AS confirmed
FROM enrollment_minutes m
WHERE m.minute >= @since AND CASE WHEN @term_id::text <> '' THEN m.term_id = @term_id
    ELSE m.term_id NOT IN (SELECT t.term_id FROM terms t WHERE t.archive_state = 'ARCHIVED') END
GROUP BY 1;

-- name: CourseSeries :many
SELECT width_bucket(created_at, @starts::timestamptz[])::integer AS bucket, count(*) AS confirmed
FROM enrollments WHERE course_id = @course_id AND status = 'CONFIRMED' AND created_at >= @since GROUP BY 1;
