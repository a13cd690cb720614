-- +goose Up

-- Each try at a rebuild takes an epoch. One that was cut short has no finished_at.
CREATE TABLE rebuilds (
    epoch       bigint PRIMARY KEY,
    cause       text NOT NULL,
    started_at  timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);
