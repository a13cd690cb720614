-- name: CoursesOfTerm :many
SELECT * FROM courses WHERE term_id = @term_id ORDER BY course_id;

-- name: SizeOfTerm :one
SELECT count(*)::integer AS courses, coalesce(sum(enrolled), 0)::integer AS enrollments FROM courses WHERE term_id = @term_id;

-- name: WaitingInTerm :many
SELECT e.course_id, e.user_id FROM courses c JOIN enrollments e USING (course_id)
WHERE c.term_id = @term_id AND c.waitlisted > 0 AND e.status = 'WAITLISTED' ORDER BY c.course_id LIMIT @most;
