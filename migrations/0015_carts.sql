-- +goose Up

-- The draw that is running, during which the term gives no other seat.
ALTER TABLE terms ADD draw_id text NOT NULL DEFAULT '';

CREATE TABLE carts (
    term_id    varchar(50) COLLATE "C" NOT NULL,
    user_id    varchar(255) COLLATE "C" NOT NULL REFERENCES users,
    items      jsonb NOT NULL CONSTRAINT carts_are_a_list CHECK (jsonb_typeof(items) = 'array'),
    -- Every course that the items name, for the demand report.
    course_ids text[] NOT NULL,
    enter_draw boolean NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    revision   bigint NOT NULL DEFAULT nextval('revisions'),
    PRIMARY KEY (term_id, user_id)
);

CREATE TABLE draws (
    draw_id    text COLLATE "C" PRIMARY KEY,
    term_id    varchar(50) COLLATE "C" NOT NULL REFERENCES terms ON DELETE CASCADE,
    rehearsal  boolean NOT NULL,
    state      text NOT NULL DEFAULT 'SCHEDULED' CONSTRAINT draws_known_state CHECK (state IN ('SCHEDULED', 'RUNNING', 'DONE', 'CANCELLED')),
    settings   jsonb NOT NULL,
    -- Both are null until the result is stored, which happens once.
    totals     jsonb,
    courses    json,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX draws_one_at_a_time ON draws (term_id) WHERE NOT rehearsal AND state IN ('SCHEDULED', 'RUNNING');

CREATE TABLE draw_entries (
    draw_id text COLLATE "C" NOT NULL REFERENCES draws ON DELETE CASCADE,
    user_id varchar(255) COLLATE "C" NOT NULL,
    -- The order of applying, which is nearly that of the places.
    turn    integer NOT NULL,
    entry   json NOT NULL,
    applied boolean NOT NULL DEFAULT false,
    misfit  boolean NOT NULL DEFAULT false,
    PRIMARY KEY (draw_id, user_id)
);
CREATE INDEX draw_entries_in_turn ON draw_entries (draw_id, applied, turn);

-- Refusals. What was accepted is in the audit trail already.
CREATE TABLE receipts (
    user_id   varchar(255) COLLATE "C" NOT NULL,
    -- Empty for every id that no course has, so that made-up ones can't fill the table.
    course_id varchar(50) COLLATE "C" NOT NULL,
    code      text COLLATE "C" NOT NULL,
    message   text NOT NULL,
    first_at  timestamptz NOT NULL,
    last_at   timestamptz NOT NULL,
    count     bigint NOT NULL,
    PRIMARY KEY (user_id, course_id, code)
);
CREATE INDEX receipts_by_age ON receipts USING brin (first_at);

-- The batches that are counted, since Kafka may deliver one twice.
CREATE TABLE receipt_batches (
    event_id  text COLLATE "C" PRIMARY KEY,
    stored_at timestamptz NOT NULL DEFAULT now()
);
