-- +goose Up

-- Fences and closed dead letters, on their way to the epoch topic, where a restored database finds them.
CREATE TABLE rulings (
    ruling_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    body      bytea NOT NULL
);
