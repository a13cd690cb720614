-- +goose Up

ALTER TABLE users
    ADD erased_at   timestamptz,
    -- An erased user is removed, but gives up no seat unless an admin asks for that.
    ADD keeps_seats boolean NOT NULL DEFAULT false;
CREATE INDEX users_erased ON users (erased_at) WHERE erased_at IS NOT NULL;

-- What a running erasure looks for, which a workflow's history must not hold. Its last step deletes the row.
CREATE TABLE erasures (
    user_id varchar(255) COLLATE "C" PRIMARY KEY REFERENCES users,
    names   text[] NOT NULL,
    teaches boolean NOT NULL
);

-- One row: retention has deleted the audit entries before this, and reading their events again must not bring them back.
CREATE TABLE audit_start (
    only_row  boolean PRIMARY KEY DEFAULT true CONSTRAINT audit_has_one_start CHECK (only_row),
    starts_at timestamptz NOT NULL
);
INSERT INTO audit_start (starts_at) VALUES ('0001-01-01Z');

-- Erasure may update the trail, and retention may delete from it. Each says so for its own transaction.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION refuse_audit_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'TRUNCATE' AND TG_OP = current_setting('registrar.audit_edit', true) THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'the audit trail is append-only' USING ERRCODE = 'insufficient_privilege';
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION uncount_audit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO audit_minutes AS m (minute, action, entity_type, term_id, entries)
    SELECT date_bin('1 minute', occurred_at, 'epoch'), action, entity_type, term_id, -count(*) FROM old_rows GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (minute, action, entity_type, term_id) DO UPDATE SET entries = m.entries + excluded.entries;
    DELETE FROM audit_minutes WHERE entries = 0 AND minute IN (SELECT date_bin('1 minute', occurred_at, 'epoch') FROM old_rows);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER count_deletes AFTER DELETE ON audit_log
    REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION uncount_audit();

CREATE INDEX notifications_by_age ON notifications USING brin (created_at);
