-- +goose Up

-- The states are JSON, kept as text: that is cheaper to write, and holds \u0000, which jsonb can't.
-- An empty string stands for what an event left out.
CREATE TABLE audit_log (
    occurred_at  timestamptz NOT NULL,
    superseded   boolean NOT NULL,
    event_id     text COLLATE "C" PRIMARY KEY,
    action       text COLLATE "C" NOT NULL,
    entity_type  text COLLATE "C" NOT NULL,
    entity_id    text COLLATE "C" NOT NULL,
    actor_id     text COLLATE "C" NOT NULL,
    actor_role   text NOT NULL,
    actor_name   text NOT NULL,
    reason       text NOT NULL,
    producer     text NOT NULL,
    before_state text NOT NULL,
    after_state  text NOT NULL
);
CREATE INDEX audit_by_time ON audit_log (occurred_at);
CREATE INDEX audit_by_entity ON audit_log (entity_id, occurred_at);
CREATE INDEX audit_by_actor ON audit_log (actor_id, occurred_at);
-- These two leave out the bulk of the table, which audit_by_time finds as quickly.
CREATE INDEX audit_by_action ON audit_log (action, occurred_at) WHERE action <> 'ENROLL';
CREATE INDEX audit_by_type ON audit_log (entity_type, occurred_at) WHERE entity_type <> 'Enrollment';

-- +goose StatementBegin
CREATE FUNCTION refuse_audit_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the audit trail is append-only' USING ERRCODE = 'insufficient_privilege';
END $$;
-- +goose StatementEnd
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_edit();

-- Entries by the minute, so that a search's total need not read them all.
CREATE TABLE audit_minutes (
    minute      timestamptz NOT NULL,
    action      text COLLATE "C" NOT NULL,
    entity_type text COLLATE "C" NOT NULL,
    entries     bigint NOT NULL,
    PRIMARY KEY (minute, action, entity_type)
);

-- +goose StatementBegin
CREATE FUNCTION count_audit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO audit_minutes AS m
    SELECT date_bin('1 minute', occurred_at, 'epoch'), action, entity_type, count(*) FROM new_rows GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
    ON CONFLICT (minute, action, entity_type) DO UPDATE SET entries = m.entries + excluded.entries;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER count_inserts AFTER INSERT ON audit_log
    REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION count_audit();

-- Writers take turns, so ids commit in order, and a stream that resumes after one misses nothing.
CREATE TABLE notifications (
    notification_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id        text COLLATE "C" NOT NULL,
    user_id         text COLLATE "C" NOT NULL,
    type            text NOT NULL,
    message         text NOT NULL,
    payload         jsonb NOT NULL,
    read            boolean NOT NULL DEFAULT false,
    -- When its event occurred and, if it stands for a burst, when the last of that did.
    created_at      timestamptz NOT NULL,
    burst_until     timestamptz,
    CONSTRAINT notifications_once UNIQUE (event_id, user_id)
);
CREATE INDEX notifications_by_user ON notifications (user_id, notification_id);
CREATE INDEX notifications_bursts ON notifications (burst_until) WHERE burst_until IS NOT NULL;

-- Records that a consumer set aside, each waiting for a timer of the workflow named.
CREATE TABLE event_retries (
    identity         text PRIMARY KEY,
    workflow_id      text NOT NULL,
    consumer_group   text NOT NULL,
    source_topic     text NOT NULL,
    source_partition integer NOT NULL,
    source_offset    bigint NOT NULL,
    record_key       bytea NOT NULL,
    payload          bytea NOT NULL,
    produced_at      timestamptz NOT NULL,
    set_aside_at     timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX event_retries_by_workflow ON event_retries (workflow_id);

-- A consumer's record may have no time but Kafka's, which its replay then needs.
ALTER TABLE dead_letters ADD produced_at timestamptz;
