-- name: RecordSignOuts :exec
INSERT INTO sign_outs (user_id, expires_at) SELECT unnest(@user_ids::text[]), unnest(@expiries::timestamptz[])
ON CONFLICT DO NOTHING;

-- name: ForgetExpiredSignOuts :exec
DELETE FROM sign_outs WHERE expires_at < now() - interval '1 hour';

-- name: SignOuts :many
SELECT * FROM sign_outs WHERE recorded_at >= @since ORDER BY recorded_at;
