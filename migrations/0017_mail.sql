-- +goose Up

-- It holds no name or address. Those are looked up for each try, so that a removed user gets nothing.
CREATE TABLE mail_outbox (
    mail_id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id    text COLLATE "C" NOT NULL,
    user_id     varchar(255) COLLATE "C" NOT NULL,
    kind        text NOT NULL,
    urgent      boolean NOT NULL,
    subject     text NOT NULL,
    message     text NOT NULL,
    link        text NOT NULL,
    occurred_at timestamptz NOT NULL,
    state       text NOT NULL DEFAULT 'QUEUED'
        CONSTRAINT mail_known_state CHECK (state IN ('QUEUED', 'SENDING', 'SENT', 'CAUGHT', 'SKIPPED', 'FAILED')),
    -- Why it was put off, skipped or given up.
    detail      text NOT NULL DEFAULT '',
    deferrals   integer NOT NULL DEFAULT 0,
    queued_at   timestamptz NOT NULL DEFAULT now(),
    due_at      timestamptz NOT NULL DEFAULT now(),
    updated_at  timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT mail_once UNIQUE (user_id, event_id)
);
CREATE INDEX mail_in_turn ON mail_outbox (urgent DESC, due_at, mail_id) WHERE state = 'QUEUED';
CREATE INDEX mail_by_state ON mail_outbox (state, updated_at);

CREATE TABLE mail_preferences (
    user_id varchar(255) COLLATE "C" PRIMARY KEY REFERENCES users,
    -- The kinds that are turned off, so that a new kind starts on.
    muted   text[] NOT NULL DEFAULT '{}'
);

-- What the notifications role tells the others, which need no mail settings.
CREATE TABLE mail_sender (
    only_row      boolean PRIMARY KEY DEFAULT true CONSTRAINT mail_has_one_sender CHECK (only_row),
    mode          text NOT NULL DEFAULT 'OFF',
    -- Only the newest round may take a message, which stops a worker that was given up for dead.
    round         bigint NOT NULL DEFAULT 0,
    problem       text NOT NULL DEFAULT '',
    failing_since timestamptz
);
INSERT INTO mail_sender DEFAULT VALUES;
