-- A removed course offers no more seats than are still held in it.
-- name: Departments :many
SELECT department, count(*) AS courses, count(*) FILTER (WHERE is_active) AS active_courses,
    sum(enrolled)::bigint AS enrolled, sum(waitlisted)::bigint AS waitlisted,
    sum(CASE WHEN is_active THEN total_capacity ELSE enrolled END)::bigint AS capacity
FROM courses GROUP BY department ORDER BY enrolled DESC, department;

-- name: TopCourses :many
SELECT * FROM courses WHERE is_active AND enrolled > 0 ORDER BY enrolled DESC, course_id LIMIT @most;

-- name: FullestCourses :many
SELECT * FROM courses WHERE is_active AND enrolled > 0
ORDER BY enrolled::float8 / total_capacity DESC, waitlisted DESC, enrolled DESC, course_id LIMIT @most;

-- name: Series :many
SELECT width_bucket(minute, @starts::timestamptz[])::integer AS bucket, sum(confirmed)::bigint AS confirmed
FROM enrollment_minutes WHERE minute >= @since GROUP BY 1;

-- name: CourseSeries :many
SELECT width_bucket(created_at, @starts::timestamptz[])::integer AS bucket, count(*) AS confirmed
FROM enrollments WHERE course_id = @course_id AND status = 'CONFIRMED' AND created_at >= @since GROUP BY 1;
