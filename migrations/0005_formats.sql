-- +goose Up

-- One row: the oldest format of program that may run on this schema, and the newest version of record
-- that a release has registered. A record of any later version is a stray.
CREATE TABLE formats (
    only_row boolean PRIMARY KEY DEFAULT true CONSTRAINT formats_has_one_row CHECK (only_row),
    oldest   integer NOT NULL,
    newest   integer NOT NULL
);
INSERT INTO formats (oldest, newest) VALUES (2, 2);

-- Stops a process that was running when the schema moved on. Format 1 names no format, and would apply
-- only the first move of a change. It retries this error, and parks nothing for it.
-- +goose StatementBegin
CREATE FUNCTION check_format() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    needed integer := (SELECT oldest FROM formats);
BEGIN
    IF coalesce(nullif(current_setting('registrar.format', true), '')::integer, 1) < needed THEN
        RAISE EXCEPTION 'this database needs format % or later: stop this process, and upgrade it', needed
            USING ERRCODE = 'object_not_in_prerequisite_state';
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER check_format BEFORE INSERT ON log_offsets FOR EACH STATEMENT EXECUTE FUNCTION check_format();
CREATE TRIGGER check_format BEFORE UPDATE ON epochs FOR EACH STATEMENT EXECUTE FUNCTION check_format();
CREATE TRIGGER check_format AFTER UPDATE OF relayed ON journal FOR EACH ROW WHEN (NEW.relayed) EXECUTE FUNCTION check_format();

-- Format 1 would replay a change without its later moves, before it wrote anything. Now it fails to read one.
ALTER TABLE dead_letter_results RENAME retry_count TO retries_before;
