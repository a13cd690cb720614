-- +goose Up

ALTER TABLE terms
    ADD term_name     text NOT NULL DEFAULT '',
    ADD starts_on     date,
    ADD ends_on       date,
    ADD archive_state text NOT NULL DEFAULT ''
        CONSTRAINT terms_known_state CHECK (archive_state IN ('', 'ARCHIVING', 'ARCHIVED', 'RESTORING'));

ALTER TABLE courses
    ADD code         text NOT NULL DEFAULT '',
    ADD component    text NOT NULL DEFAULT '',
    ADD class_number text NOT NULL DEFAULT '',
    ADD section      text NOT NULL DEFAULT '',
    ADD topic        text NOT NULL DEFAULT '',
    ADD needs        text[] NOT NULL DEFAULT '{}',
    ADD link_group   text NOT NULL DEFAULT '',
    ADD repeatable   boolean NOT NULL DEFAULT false,
    ADD pool_id      text COLLATE "C" NOT NULL DEFAULT '',
    ADD credits_max  double precision NOT NULL DEFAULT 0,
    ADD instructors  jsonb NOT NULL DEFAULT '[]' CONSTRAINT courses_instructors_are_a_list CHECK (jsonb_typeof(instructors) = 'array'),
    ADD archived     boolean NOT NULL DEFAULT false;
CREATE INDEX courses_live ON courses (course_id) WHERE NOT archived;
CREATE INDEX courses_by_term ON courses (term_id, course_id);
CREATE INDEX courses_by_code ON courses (term_id, likeness(code)) WHERE code <> '';
CREATE INDEX courses_by_pool ON courses (pool_id) WHERE pool_id <> '';

ALTER TABLE enrollments
    -- What the student chose, or 0 for the course's own.
    ADD credits    double precision NOT NULL DEFAULT 0,
    -- The other courses that a waitlisted student takes along with this one.
    ADD waits_with text[],
    ADD archived   boolean NOT NULL DEFAULT false;

-- Live rows sit together here, so that neither a rush nor a rebuild touches the pages of history.
-- To find all of a student's rows, ask for archived IN (false, true).
CREATE INDEX enrollments_by_student ON enrollments (archived, user_id);
DROP INDEX enrollments_by_user;

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION check_unreferenced() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    named boolean;
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        RAISE EXCEPTION 'delete from % in a READ COMMITTED transaction, which sees every enrollment', TG_TABLE_NAME
            USING ERRCODE = 'feature_not_supported';
    END IF;
    LOCK TABLE enrollments IN SHARE MODE;
    IF TG_OP = 'TRUNCATE' THEN
        named := EXISTS (SELECT FROM enrollments);
    ELSE
        EXECUTE format('SELECT EXISTS (SELECT FROM enrollments WHERE archived IN (false, true) AND %1$I = ($1).%1$I)', TG_ARGV[0])
            INTO named USING OLD;
    END IF;
    IF named THEN
        RAISE EXCEPTION 'enrollments still name this row of %', TG_TABLE_NAME USING ERRCODE = 'foreign_key_violation';
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION mark_archived() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE courses SET archived = (NEW.archive_state = 'ARCHIVED') WHERE term_id = NEW.term_id;
    UPDATE enrollments SET archived = (NEW.archive_state = 'ARCHIVED')
    WHERE course_id IN (SELECT course_id FROM courses WHERE term_id = NEW.term_id);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER mark_archived AFTER UPDATE OF archive_state ON terms FOR EACH ROW
    WHEN ((NEW.archive_state = 'ARCHIVED') <> (OLD.archive_state = 'ARCHIVED')) EXECUTE FUNCTION mark_archived();

CREATE TABLE pools (
    pool_id  varchar(50) COLLATE "C" PRIMARY KEY,
    capacity integer NOT NULL,
    enrolled integer NOT NULL DEFAULT 0,
    revision bigint NOT NULL DEFAULT nextval('revisions')
) WITH (fillfactor = 50);

-- Any write of a pool counts its students, under the row's lock. One who is swapping within it counts once.
-- +goose StatementBegin
CREATE FUNCTION guard_pool() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.enrolled := (
        SELECT count(DISTINCT e.user_id) FROM courses c JOIN enrollments e USING (course_id)
        WHERE c.pool_id = NEW.pool_id AND c.pool_id <> '' AND e.status = 'CONFIRMED');
    IF NEW.enrolled > NEW.capacity THEN
        RAISE EXCEPTION 'Pool % would have % students, and its capacity is %', NEW.pool_id, NEW.enrolled, NEW.capacity
            USING ERRCODE = 'check_violation', CONSTRAINT = 'pools_never_overbooked';
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER guard_pool BEFORE INSERT OR UPDATE ON pools FOR EACH ROW EXECUTE FUNCTION guard_pool();

-- +goose StatementBegin
CREATE FUNCTION recount_pools() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    touched text[] := '{}';
BEGIN
    IF NOT EXISTS (SELECT FROM pools) THEN
        RETURN NULL;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        touched := ARRAY(SELECT DISTINCT course_id FROM new_rows);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        touched := touched || ARRAY(SELECT DISTINCT course_id::text FROM old_rows);
    END IF;
    UPDATE pools SET enrolled = enrolled
    WHERE pool_id = ANY(ARRAY(SELECT pool_id FROM courses WHERE course_id = ANY(touched) AND pool_id <> ''));
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER pool_inserts AFTER INSERT ON enrollments
    REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION recount_pools();
CREATE TRIGGER pool_updates AFTER UPDATE ON enrollments
    REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION recount_pools();
CREATE TRIGGER pool_deletes AFTER DELETE ON enrollments
    REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION recount_pools();

-- +goose StatementBegin
CREATE FUNCTION recount_changed_pools() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE pools SET enrolled = enrolled WHERE pool_id IN (OLD.pool_id, NEW.pool_id);
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER change_pools AFTER UPDATE OF pool_id ON courses FOR EACH ROW
    WHEN (NEW.pool_id <> OLD.pool_id) EXECUTE FUNCTION recount_changed_pools();
