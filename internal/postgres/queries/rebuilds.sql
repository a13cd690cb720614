-- name: StartRebuild :exec
WITH forgotten AS (DELETE FROM rebuilds r WHERE r.epoch < sqlc.arg(oldest)::bigint)
INSERT INTO rebuilds (epoch, cause) VALUES (sqlc.arg(epoch)::bigint, sqlc.arg(cause)::text)
ON CONFLICT (epoch) DO UPDATE SET cause = excluded.cause, started_at = now(), finished_at = NULL;

-- name: FinishRebuild :exec
UPDATE rebuilds SET finished_at = now() WHERE epoch = @epoch;

-- name: Rebuilds :many
SELECT * FROM rebuilds ORDER BY epoch DESC;
