-- name: AddRulings :exec
INSERT INTO rulings (body) SELECT unnest(@bodies::bytea[]);

-- name: RulingsAfter :many
SELECT * FROM rulings WHERE ruling_id > @after ORDER BY ruling_id LIMIT @most;

-- name: DeleteRulings :exec
DELETE FROM rulings WHERE ruling_id = ANY(@ids::bigint[]);

-- name: AllOffsets :many
SELECT topic_id, partition, next_offset FROM log_offsets;

-- name: OpenLettersOfLog :many
SELECT dead_letter_id, identity FROM dead_letters WHERE state = 'OPEN' AND consumer_group = '';
