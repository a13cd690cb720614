-- name: ListingVersion :one
SELECT version, deleted FROM listing_versions WHERE name = @name;

-- name: CourseListings :many
SELECT course_id AS id, course_name AS name, department AS detail, term_id AS kind, is_active AS active, listed
FROM courses WHERE listed >= @since;

-- name: UserListings :many
SELECT user_id AS id, username AS name, email AS detail, role AS kind, is_active AS active, listed
FROM users WHERE listed >= @since;

-- name: FullCourses :many
SELECT course_id FROM courses WHERE available_seats <= 0;
