-- name: CoursesTaughtBy :many
SELECT * FROM courses WHERE instructors @> jsonb_build_array(jsonb_build_object('userId', @user_id::text)) AND is_active ORDER BY course_id;

-- An empty course id asks about any course.
-- name: Teaches :one
SELECT EXISTS (
    SELECT FROM courses
    WHERE instructors @> jsonb_build_array(jsonb_build_object('userId', @user_id::text)) AND (@course_id::text = '' OR course_id = @course_id));

-- The subquery has each course's rows read by its key, so that no plan scans those of other terms.
-- name: CodedSeatsOfTerms :many
SELECT sqlc.embed(c), ARRAY(SELECT e.user_id FROM enrollments e WHERE e.course_id = c.course_id AND e.status = 'CONFIRMED')::text[] AS user_ids
FROM courses c WHERE c.term_id = ANY(@term_ids::text[]) AND c.is_active AND c.enrolled > 0 AND (c.code <> '' OR c.prerequisites <> '{}')
ORDER BY c.course_id;

-- name: IsOffered :one
SELECT EXISTS (SELECT FROM courses WHERE NOT archived AND code <> '' AND likeness(code) = likeness(@code::text));
