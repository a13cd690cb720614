-- name: Setup :one
SELECT (SELECT count(*) FROM courses c WHERE c.term_id = @term_id::text AND c.is_active) AS courses,
    (SELECT count(*) FROM users u WHERE u.role = 'STUDENT' AND u.is_active) AS students,
    (SELECT count(*) FROM standings s WHERE s.term_id = @term_id::text AND s.opens_at IS NOT NULL) AS own_openings,
    EXISTS (SELECT 1 FROM completions d WHERE json_array_length(d.items) > 0) AS completions,
    EXISTS (SELECT 1 FROM holds h WHERE jsonb_array_length(h.items) > 0) AS holds;
