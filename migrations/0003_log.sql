-- +goose Up

-- One row. Changes from an epoch below the fence were never answered with 202, and are discarded.
CREATE TABLE epochs (
    only_row boolean PRIMARY KEY DEFAULT true CONSTRAINT epochs_has_one_row CHECK (only_row),
    newest   bigint NOT NULL,
    fence    bigint NOT NULL
);
INSERT INTO epochs (newest, fence) VALUES (0, 0);

-- Keyed by the topic's id, so that a new topic of the same name is read from its start.
CREATE TABLE log_offsets (
    topic_id    text NOT NULL,
    partition   integer NOT NULL,
    next_offset bigint NOT NULL,
    PRIMARY KEY (topic_id, partition)
);

-- What each transaction changed, as a JSON array: changes with their keys, or ready-made events.
CREATE TABLE journal (
    journal_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    kind       text NOT NULL CONSTRAINT journal_known_kind CHECK (kind IN ('CHANGES', 'EVENTS')),
    body       bytea NOT NULL,
    relayed    boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX journal_unrelayed ON journal (journal_id) WHERE NOT relayed;

-- +goose StatementBegin
DO $$ BEGIN
    ALTER TABLE journal ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
    NULL; -- A server built without lz4 spends more CPU on its default, and that is all.
END $$;
-- +goose StatementEnd

CREATE TABLE dead_letters (
    dead_letter_id   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- The same for every copy of a record, so that it is parked once.
    identity         text NOT NULL UNIQUE,
    state            text NOT NULL DEFAULT 'OPEN'
        CONSTRAINT dead_letters_known_state CHECK (state IN ('OPEN', 'RESOLVED', 'PURGED')),
    source_topic     text NOT NULL,
    source_partition integer NOT NULL,
    source_offset    bigint NOT NULL,
    -- Empty for a record of the log.
    consumer_group   text NOT NULL DEFAULT '',
    record_key       bytea NOT NULL,
    payload          bytea NOT NULL,
    -- Set if the payload is a stamped change. Once purged, the row keeps that stamp void.
    user_id          text COLLATE "C",
    error_code       text NOT NULL,
    error_message    text NOT NULL,
    retry_count      integer NOT NULL DEFAULT 0,
    worker_id        text NOT NULL,
    published        boolean NOT NULL DEFAULT false,
    failed_at        timestamptz NOT NULL DEFAULT now(),
    closed_at        timestamptz
);
CREATE INDEX dead_letters_open ON dead_letters (dead_letter_id) WHERE state = 'OPEN';
CREATE INDEX dead_letters_unpublished ON dead_letters (dead_letter_id) WHERE NOT published;
CREATE INDEX dead_letters_by_user ON dead_letters (user_id) WHERE user_id IS NOT NULL AND state <> 'RESOLVED';

-- What a replay or purge did with each entry. Ten thousand of these would bloat a workflow's history.
CREATE TABLE dead_letter_results (
    workflow_id    text NOT NULL,
    dead_letter_id bigint NOT NULL,
    -- The entry's retry count when the workflow took it up.
    retry_count    integer NOT NULL,
    outcome        text NOT NULL,
    detail         text NOT NULL DEFAULT '',
    PRIMARY KEY (workflow_id, dead_letter_id)
);

-- The latest result of each reconciliation pass.
CREATE TABLE reconciliations (
    pass        text PRIMARY KEY,
    checked     bigint NOT NULL,
    mended      bigint NOT NULL,
    finished_at timestamptz NOT NULL
);
