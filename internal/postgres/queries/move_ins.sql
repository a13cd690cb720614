-- name: LiveOrNamedCourses :many
SELECT * FROM courses WHERE NOT archived OR course_id = ANY(@ids::text[]) OR term_id = ANY(@term_ids::text[]) ORDER BY course_id;

-- name: ActiveStudents :many
SELECT user_id FROM users WHERE user_id = ANY(@ids::text[]) AND is_active AND role = 'STUDENT';

-- name: AddMoveIn :exec
INSERT INTO move_ins (workflow_id, total) VALUES (@workflow_id, @total);

-- name: AddWaves :exec
INSERT INTO move_in_waves (workflow_id, wave, items) SELECT @workflow_id, unnest(@waves::integer[]), unnest(@items::bytea[]);

-- name: NextWave :one
SELECT wave, items FROM move_in_waves WHERE workflow_id = @workflow_id AND wave > @after ORDER BY wave LIMIT 1;

-- name: DeleteWave :execrows
DELETE FROM move_in_waves WHERE workflow_id = @workflow_id AND wave = @wave;

-- name: DeleteWaves :exec
DELETE FROM move_in_waves WHERE workflow_id = @workflow_id;

-- name: CountMovedIn :exec
UPDATE move_ins SET enrolled = enrolled + @enrolled, waitlisted = waitlisted + @waitlisted, credits_changed = credits_changed + @credits_changed,
    unchanged = unchanged + @unchanged, skipped = skipped + @skipped, refused = refused + @refused, updated_at = now()
WHERE workflow_id = @workflow_id;

-- name: AddRefusedRows :exec
INSERT INTO move_in_refusals (workflow_id, file_row, user_id, course_id, code, reason)
SELECT @workflow_id, unnest(@file_rows::integer[]), unnest(@user_ids::text[]), unnest(@course_ids::text[]), unnest(@codes::text[]), unnest(@reasons::text[]);

-- name: MoveIn :one
SELECT * FROM move_ins WHERE workflow_id = @workflow_id;

-- name: RefusedRows :many
SELECT file_row, user_id, course_id, code, reason FROM move_in_refusals WHERE workflow_id = @workflow_id
ORDER BY file_row OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountRefusedRows :many
SELECT code, count(*) FROM move_in_refusals WHERE workflow_id = @workflow_id GROUP BY code;

-- name: EndMoveIn :one
UPDATE move_ins SET ended = true, updated_at = now() WHERE workflow_id = @workflow_id AND NOT ended RETURNING *;

-- name: TrimMoveIns :exec
DELETE FROM move_ins WHERE updated_at < now() - make_interval(secs => @seconds::float8);
