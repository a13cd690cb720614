-- +goose Up

-- First, as every writer of the tables below takes it, and so that no seat is counted while the minutes are.
LOCK TABLE courses IN EXCLUSIVE MODE;
LOCK TABLE enrollments IN SHARE MODE;

-- A course that is archived leaves search as a deleted one does, which a trigger says with an argument.
-- +goose StatementBegin
CREATE OR REPLACE FUNCTION raise_listing_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE listing_versions
    SET version = version + 1, deleted = CASE WHEN TG_OP IN ('DELETE', 'TRUNCATE') OR TG_NARGS > 0 THEN version + 1 ELSE deleted END
    WHERE name = TG_TABLE_NAME;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER list_afresh BEFORE UPDATE OF archived ON courses FOR EACH STATEMENT EXECUTE FUNCTION raise_listing_version('afresh');
CREATE TRIGGER raise_section_version
    BEFORE UPDATE OF code, component, class_number, section, topic, needs, link_group, pool_id, instructors, meetings ON courses
    FOR EACH STATEMENT EXECUTE FUNCTION raise_listing_version();
CREATE TRIGGER list_section_again
    BEFORE UPDATE OF code, component, class_number, section, topic, needs, link_group, pool_id, instructors, meetings ON courses
    FOR EACH ROW EXECUTE FUNCTION list_again();

-- A term's chart reads its own minutes, and no enrollment.
DELETE FROM enrollment_minutes;
ALTER TABLE enrollment_minutes ADD term_id text COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE enrollment_minutes DROP CONSTRAINT enrollment_minutes_pkey, ADD PRIMARY KEY (minute, backend, term_id);
INSERT INTO enrollment_minutes (minute, backend, confirmed, term_id)
SELECT date_bin('1 minute', e.created_at, 'epoch'), 0, count(*), c.term_id
FROM enrollments e JOIN courses c USING (course_id) WHERE e.status = 'CONFIRMED' GROUP BY 1, 4;

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION count_seats() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    deltas seat_delta[] := '{}';
BEGIN
    IF TG_OP <> 'DELETE' THEN
        deltas := ARRAY(
            SELECT (course_id, date_bin('1 minute', created_at, 'epoch'),
                count(*) FILTER (WHERE status = 'CONFIRMED'), count(*) FILTER (WHERE status = 'WAITLISTED'))::seat_delta
            FROM new_rows GROUP BY course_id, date_bin('1 minute', created_at, 'epoch'));
    END IF;
    IF TG_OP <> 'INSERT' THEN
        deltas := deltas || ARRAY(
            SELECT (course_id, date_bin('1 minute', created_at, 'epoch'),
                -count(*) FILTER (WHERE status = 'CONFIRMED'), -count(*) FILTER (WHERE status = 'WAITLISTED'))::seat_delta
            FROM old_rows GROUP BY course_id, date_bin('1 minute', created_at, 'epoch'));
    END IF;

    UPDATE courses c
    SET enrolled = c.enrolled + d.confirmed, waitlisted = c.waitlisted + d.waitlisted,
        available_seats = c.available_seats - d.confirmed
    FROM (SELECT course_id, sum(confirmed)::integer AS confirmed, sum(waitlisted)::integer AS waitlisted
          FROM unnest(deltas) GROUP BY course_id) d
    WHERE c.course_id = d.course_id AND (d.confirmed <> 0 OR d.waitlisted <> 0);

    INSERT INTO enrollment_minutes AS m (minute, backend, confirmed, term_id)
    SELECT d.minute, pg_backend_pid(), sum(d.confirmed), coalesce((SELECT c.term_id FROM courses c WHERE c.course_id = d.course_id COLLATE "C"), '')
    FROM (SELECT course_id, minute, sum(confirmed) AS confirmed FROM unnest(deltas) GROUP BY 1, 2 HAVING sum(confirmed) <> 0) d
    GROUP BY 1, 4
    ON CONFLICT (minute, backend, term_id) DO UPDATE SET confirmed = m.confirmed + excluded.confirmed;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION move_minutes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO enrollment_minutes AS m (minute, backend, confirmed, term_id)
    SELECT date_bin('1 minute', e.created_at, 'epoch'), pg_backend_pid(), sum(side.sign), side.term_id
    FROM enrollments e, (VALUES (OLD.term_id, -1), (NEW.term_id, 1)) side (term_id, sign)
    WHERE e.course_id = NEW.course_id AND e.status = 'CONFIRMED' GROUP BY 1, 4
    ON CONFLICT (minute, backend, term_id) DO UPDATE SET confirmed = m.confirmed + excluded.confirmed;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER move_minutes AFTER UPDATE OF term_id ON courses FOR EACH ROW
    WHEN (NEW.term_id <> OLD.term_id AND NEW.enrolled > 0) EXECUTE FUNCTION move_minutes();

-- The log's key is the course of a change's first move.
ALTER TABLE dead_letters ADD term_id text COLLATE "C" NOT NULL DEFAULT '';
UPDATE dead_letters d SET term_id = c.term_id FROM courses c
WHERE d.state = 'OPEN' AND d.user_id IS NOT NULL AND d.record_key = convert_to(c.course_id, 'UTF8');

-- The trail is append-only, so the entries that it has stay without a term.
ALTER TABLE audit_log ADD term_id text COLLATE "C" NOT NULL DEFAULT '';
CREATE INDEX audit_by_term ON audit_log (term_id, occurred_at) WHERE term_id <> '';
ALTER TABLE audit_minutes ADD term_id text COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE audit_minutes DROP CONSTRAINT audit_minutes_pkey, ADD PRIMARY KEY (minute, action, entity_type, term_id);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION count_audit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO audit_minutes AS m (minute, action, entity_type, term_id, entries)
    SELECT date_bin('1 minute', occurred_at, 'epoch'), action, entity_type, term_id, count(*) FROM new_rows GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4
    ON CONFLICT (minute, action, entity_type, term_id) DO UPDATE SET entries = m.entries + excluded.entries;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- A removed course has no page for its students.
UPDATE notifications SET payload = payload || '{"link": "/my-courses"}' WHERE type = 'COURSE_REMOVED';
