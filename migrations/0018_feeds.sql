-- +goose Up

-- The digest is SHA-256 of the token in a calendar's address, so a copy of this table opens no calendar.
CREATE TABLE calendars (
    user_id   varchar(255) COLLATE "C" PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    digest    bytea NOT NULL UNIQUE,
    issued_at timestamptz NOT NULL DEFAULT now()
);

-- The order of the event feed. Relays write it and take turns, so places commit in order, however slow the
-- transaction behind an event was. What an event says is kept once, in audit_log.
CREATE TABLE event_feed (
    place      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event_id   text COLLATE "C" NOT NULL UNIQUE,
    event_type text NOT NULL
);

-- One row: the last place whose entry was deleted from audit_log. A reader who is behind it has missed an event.
CREATE TABLE event_feed_start (
    only_row boolean PRIMARY KEY DEFAULT true CONSTRAINT event_feed_has_one_start CHECK (only_row),
    place    bigint NOT NULL
);
INSERT INTO event_feed_start (place) VALUES (0);

-- +goose StatementBegin
CREATE FUNCTION trim_event_feed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    WITH gone AS (DELETE FROM event_feed WHERE event_id = ANY(ARRAY(SELECT event_id FROM old_rows)) RETURNING place)
    UPDATE event_feed_start SET place = greatest(place, (SELECT max(gone.place) FROM gone));
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER trim_event_feed AFTER DELETE ON audit_log
    REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION trim_event_feed();

-- The feed waits for an event that the audit trail parked. Once that is purged it would wait for ever.
-- +goose StatementBegin
CREATE FUNCTION give_up_on_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM event_feed f
    WHERE f.event_id = substring(encode(substring(OLD.payload FOR 600), 'escape') FROM '^\{"eventId":"([^"]+)"')
      AND NOT EXISTS (SELECT FROM audit_log a WHERE a.event_id = f.event_id);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER give_up_on_event AFTER UPDATE OF state ON dead_letters FOR EACH ROW
    WHEN (NEW.state = 'PURGED' AND NEW.consumer_group LIKE '%registrar-audit') EXECUTE FUNCTION give_up_on_event();
