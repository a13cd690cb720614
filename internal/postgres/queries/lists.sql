-- name: LockCompletions :many
SELECT * FROM completions WHERE user_id = ANY(@ids::text[]) ORDER BY user_id FOR NO KEY UPDATE;

-- name: CompletionsOfUsers :many
SELECT * FROM completions WHERE user_id = ANY(@ids::text[]);

-- name: CompletionsAfter :many
SELECT * FROM completions WHERE user_id > @after ORDER BY user_id LIMIT @most;

-- name: SaveCompletions :exec
INSERT INTO completions (user_id, items, revision)
SELECT l->>'userId', l->'items', @revision FROM json_array_elements(@rows::json) AS l
ON CONFLICT (user_id) DO UPDATE SET items = excluded.items, revision = excluded.revision;

-- name: LockHolds :many
SELECT * FROM holds WHERE user_id = ANY(@ids::text[]) ORDER BY user_id FOR NO KEY UPDATE;

-- name: HoldsOfUsers :many
SELECT * FROM holds WHERE user_id = ANY(@ids::text[]);

-- name: HoldsAfter :many
SELECT * FROM holds WHERE user_id > @after ORDER BY user_id LIMIT @most;

-- name: SaveHolds :exec
INSERT INTO holds (user_id, items, revision)
SELECT l->>'userId', l->'items', @revision FROM jsonb_array_elements(@rows::jsonb) AS l
ON CONFLICT (user_id) DO UPDATE SET items = excluded.items, revision = excluded.revision;

-- name: LockPermits :many
SELECT * FROM permits WHERE user_id = ANY(@ids::text[]) ORDER BY user_id FOR NO KEY UPDATE;

-- name: PermitsOfUsers :many
SELECT * FROM permits WHERE user_id = ANY(@ids::text[]);

-- name: PermitsAfter :many
SELECT * FROM permits WHERE user_id > @after ORDER BY user_id LIMIT @most;

-- name: SavePermits :exec
INSERT INTO permits (user_id, items, revision)
SELECT l->>'userId', l->'items', @revision FROM jsonb_array_elements(@rows::jsonb) AS l
ON CONFLICT (user_id) DO UPDATE SET items = excluded.items, revision = excluded.revision;

-- name: UsersHeldBy :many
SELECT user_id FROM holds WHERE items @> jsonb_build_array(jsonb_build_object('source', @source::text));

-- name: PermitsWith :many
SELECT * FROM permits WHERE items @> jsonb_build_array(jsonb_build_object(@field::text, @value::text)) ORDER BY user_id;
