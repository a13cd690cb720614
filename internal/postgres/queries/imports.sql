-- name: SectionsOfTerm :many
SELECT * FROM courses WHERE term_id = @term_id ORDER BY course_id;

-- A pool that an import made bears its term's id, and so is found even with no courses left.
-- name: PoolsForImport :many
SELECT * FROM pools WHERE starts_with(pool_id, @term_id::text || ':')
    OR pool_id IN (SELECT c.pool_id FROM courses c WHERE c.term_id = @term_id::text);
