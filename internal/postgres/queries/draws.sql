-- name: AddDraw :exec
INSERT INTO draws (draw_id, term_id, rehearsal, settings) VALUES (@draw_id, @term_id, @rehearsal, @settings);

-- name: Draw :one
SELECT settings, state, totals FROM draws WHERE draw_id = @draw_id;

-- name: DrawsOfTerm :many
SELECT settings, state, totals FROM draws WHERE term_id = @term_id AND (@with_rehearsals::boolean OR NOT rehearsal) ORDER BY created_at DESC LIMIT 200;

-- name: DrawnCourses :one
SELECT courses FROM draws WHERE draw_id = @draw_id;

-- name: MoveDraw :execrows
UPDATE draws SET state = @to_state WHERE draw_id = @draw_id AND state = @from_state;

-- name: SetDrawResult :execrows
UPDATE draws SET totals = @totals, courses = @courses WHERE draw_id = @draw_id AND (totals IS NULL OR @again::boolean);

-- name: AddEntries :exec
INSERT INTO draw_entries (draw_id, user_id, turn, entry)
SELECT @draw_id, unnest(@user_ids::text[]), unnest(@turns::bigint[]), unnest(@entries::text[])::json;

-- name: UnappliedEntries :many
SELECT entry FROM draw_entries WHERE draw_id = @draw_id AND NOT applied ORDER BY turn LIMIT @most;

-- name: CountUnapplied :one
SELECT count(*)::integer FROM draw_entries WHERE draw_id = @draw_id AND NOT applied;

-- It returns only those that no other try had marked. IS NOT TRUE keeps it off the index of all that are unapplied.
-- name: MarkApplied :many
UPDATE draw_entries e SET applied = true, misfit = a.entry <> '', entry = coalesce(nullif(a.entry, '')::json, e.entry)
FROM (SELECT unnest(@user_ids::text[]) AS user_id, unnest(@misfits::text[]) AS entry) a
WHERE e.draw_id = @draw_id AND e.user_id = ANY(@user_ids::text[]) AND e.user_id = a.user_id COLLATE "C" AND e.applied IS NOT TRUE
RETURNING e.user_id;

-- name: EntriesAfter :many
SELECT entry FROM draw_entries WHERE draw_id = @draw_id AND user_id > @after ORDER BY user_id LIMIT @most;

-- name: EntriesOfDraw :many
SELECT entry FROM draw_entries
WHERE draw_id = @draw_id AND (@user_id::text = '' OR user_id = @user_id) AND (misfit OR NOT @only_misfits::boolean)
ORDER BY turn OFFSET @skip::bigint LIMIT @most::bigint;

-- name: CountEntries :one
SELECT count(*) FROM draw_entries
WHERE draw_id = @draw_id AND (@user_id::text = '' OR user_id = @user_id) AND (misfit OR NOT @only_misfits::boolean);

-- name: EntryOfUser :many
SELECT entry FROM draw_entries WHERE draw_id = @draw_id AND user_id = @user_id AND applied;

-- A term keeps its latest rehearsals' figures, and the entries of the newest alone.
-- name: TrimRehearsals :exec
WITH older AS (
    SELECT d.draw_id, row_number() OVER (ORDER BY d.created_at DESC) AS age FROM draws d
    WHERE d.term_id = @term_id AND d.rehearsal AND d.state IN ('DONE', 'CANCELLED') AND d.draw_id <> @newest
), forgotten AS (
    DELETE FROM draws WHERE draw_id IN (SELECT draw_id FROM older WHERE age >= 20)
)
DELETE FROM draw_entries WHERE draw_id IN (SELECT draw_id FROM older WHERE age < 20);
