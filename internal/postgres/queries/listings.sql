-- name: ListingVersion :one
SELECT version, deleted FROM listing_versions WHERE name = @name;

-- name: CourseListings :many
SELECT course_id, course_name, department, term_id, is_active, listed,
    code, component, class_number, section, topic, needs, link_group, pool_id, instructors, meetings
FROM courses
WHERE listed >= @since AND ((@term_id::text = '' AND (@with_archived::boolean OR NOT archived)) OR term_id = nullif(@term_id, ''));

-- name: UserListings :many
SELECT user_id AS id, username AS name, email AS detail, role AS kind, is_active AS active, listed
FROM users WHERE listed >= @since;

-- name: FullCourses :many
SELECT c.course_id FROM courses c
WHERE ((@term_id::text = '' AND (@with_archived::boolean OR NOT c.archived)) OR c.term_id = nullif(@term_id, ''))
  AND (c.available_seats <= 0 OR c.pool_id IN (SELECT p.pool_id FROM pools p WHERE p.enrolled >= p.capacity));

-- name: LookUpTerm :one
SELECT (EXISTS (SELECT FROM terms t WHERE t.term_id = @term_id) OR EXISTS (SELECT FROM courses c WHERE c.term_id = @term_id))::boolean AS known,
    coalesce((SELECT c.archived FROM courses c WHERE c.term_id = @term_id ORDER BY c.course_id LIMIT 1), false)::boolean AS archived;
