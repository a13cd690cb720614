-- +goose Up

-- An import of enrollments, and its rows counted by outcome so far.
CREATE TABLE move_ins (
    workflow_id     text PRIMARY KEY,
    total           integer NOT NULL,
    enrolled        integer NOT NULL DEFAULT 0,
    waitlisted      integer NOT NULL DEFAULT 0,
    credits_changed integer NOT NULL DEFAULT 0,
    unchanged       integer NOT NULL DEFAULT 0,
    skipped         integer NOT NULL DEFAULT 0,
    refused         integer NOT NULL DEFAULT 0,
    ended           boolean NOT NULL DEFAULT false,
    updated_at      timestamptz NOT NULL DEFAULT now()
);

-- The rows that are still to be admitted. A wave is deleted in the transaction that counts it.
CREATE TABLE move_in_waves (
    workflow_id text NOT NULL REFERENCES move_ins ON DELETE CASCADE,
    wave        integer NOT NULL,
    items       bytea NOT NULL,
    PRIMARY KEY (workflow_id, wave)
);

CREATE TABLE move_in_refusals (
    workflow_id text NOT NULL REFERENCES move_ins ON DELETE CASCADE,
    file_row    integer NOT NULL,
    user_id     text NOT NULL,
    course_id   text NOT NULL,
    code        text NOT NULL,
    reason      text NOT NULL,
    PRIMARY KEY (workflow_id, file_row)
);
