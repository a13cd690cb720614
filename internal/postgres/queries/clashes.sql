-- The subquery has each course's rows read by its key, so that no plan scans those of other terms.
-- name: SeatsOfTerm :many
SELECT sqlc.embed(c), ARRAY(SELECT e.user_id FROM enrollments e WHERE e.course_id = c.course_id AND e.status = 'CONFIRMED')::text[] AS user_ids
FROM courses c WHERE c.term_id = @term_id AND c.is_active AND c.enrolled > 0 AND c.meetings <> '[]' ORDER BY c.course_id;

-- For each student of a course, their other seats. A waiting student gives up the one that they replace.
-- name: SeatsBeside :many
SELECT own.user_id, own.status, ARRAY(
    SELECT e.course_id FROM enrollments e
    WHERE e.archived = own.archived AND e.user_id = own.user_id AND e.status = 'CONFIRMED' AND e.course_id <> own.course_id
      AND (own.status = 'CONFIRMED' OR e.course_id <> own.replaces)
    ORDER BY e.course_id)::text[] AS course_ids
FROM enrollments own WHERE own.course_id = @course_id AND own.status <> 'CANCELLED' ORDER BY own.user_id;
