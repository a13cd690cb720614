-- Each subquery has a LIMIT, so that it is a look-up by key under any plan.

-- name: PeopleOfTermsAfter :many
SELECT * FROM users u
WHERE u.user_id > @after::text AND coalesce(
    (SELECT true FROM enrollments e
     WHERE e.archived IN (false, true) AND e.user_id = u.user_id
       AND (SELECT c.term_id FROM courses c WHERE c.course_id = e.course_id LIMIT 1) = ANY(@term_ids::text[]) LIMIT 1),
    u.user_id IN (SELECT jsonb_array_elements(t.instructors) ->> 'userId' FROM courses t WHERE t.term_id = ANY(@term_ids::text[])))
ORDER BY u.user_id LIMIT @most::bigint;

-- A row keeps no history, so the audit trail says whether a waiting student once had a seat.
-- name: StudentsOfTermAfter :many
SELECT c.course_id, s.user_id::text AS user_id, (c.is_active AND s.seated)::boolean AS active
FROM courses c CROSS JOIN LATERAL (
    SELECT e.user_id, e.status = 'CONFIRMED' AND (SELECT u.is_active FROM users u WHERE u.user_id = e.user_id LIMIT 1) AS seated
    FROM enrollments e
    WHERE e.course_id = c.course_id AND e.user_id > CASE WHEN c.course_id = @after_course::text THEN @after_user::text ELSE '' END
      AND (e.status IN ('CONFIRMED', 'CANCELLED') OR (
        SELECT true FROM audit_log a
        WHERE a.entity_id = e.course_id || ':' || e.user_id AND strpos(a.before_state, '"status":"CONFIRMED"') > 0 LIMIT 1))
    ORDER BY e.user_id LIMIT @most::bigint) s
WHERE c.term_id = @term_id::text AND c.course_id >= @after_course::text
ORDER BY c.course_id, s.user_id LIMIT @most::bigint;
