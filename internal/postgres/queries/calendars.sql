-- name: IssueCalendar :one
INSERT INTO calendars (user_id, digest) SELECT u.user_id, @digest::bytea FROM users u WHERE u.user_id = @user_id AND u.is_active
ON CONFLICT (user_id) DO UPDATE SET digest = excluded.digest, issued_at = now()
RETURNING issued_at;

-- name: RevokeCalendar :one
DELETE FROM calendars WHERE user_id = @user_id RETURNING issued_at;

-- name: CalendarIssuedAt :one
SELECT issued_at FROM calendars WHERE user_id = @user_id;

-- name: CalendarOwner :one
SELECT u.user_id FROM calendars c JOIN users u ON u.user_id = c.user_id WHERE c.digest = @digest AND u.is_active;

-- name: CoursesAttendedBy :many
SELECT * FROM courses WHERE is_active AND meetings <> '[]' AND course_id = ANY(ARRAY(
    SELECT e.course_id FROM enrollments e WHERE e.archived IN (false, true) AND e.user_id = @user_id::text AND e.status = 'CONFIRMED'
    UNION ALL
    SELECT t.course_id FROM courses t WHERE t.instructors @> jsonb_build_array(jsonb_build_object('userId', @user_id::text))))
ORDER BY course_id;

-- name: CalendarTerms :many
SELECT * FROM terms WHERE term_id = ANY(@term_ids::text[]);
