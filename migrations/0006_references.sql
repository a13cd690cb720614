-- +goose Up

-- A foreign key runs a query, and locks a row, for each row that is written. These triggers give the same
-- guarantee and the same error with one query a statement.
ALTER TABLE enrollments DROP CONSTRAINT enrollments_course_id_fkey, DROP CONSTRAINT enrollments_user_id_fkey;

-- +goose StatementBegin
CREATE FUNCTION check_references() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    missing text;
BEGIN
    -- An older snapshot may show a row that has since been deleted. Locking it finds that out.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        PERFORM FROM courses WHERE course_id IN (SELECT course_id FROM new_rows) FOR KEY SHARE;
        PERFORM FROM users WHERE user_id IN (SELECT user_id FROM new_rows) FOR KEY SHARE;
    END IF;
    SELECT format('course "%s"', n.course_id) INTO missing FROM (SELECT DISTINCT course_id FROM new_rows) n
    WHERE NOT EXISTS (SELECT FROM courses c WHERE c.course_id = n.course_id);
    IF missing IS NULL THEN
        SELECT format('user "%s"', n.user_id) INTO missing FROM new_rows n
        WHERE NOT EXISTS (SELECT FROM users u WHERE u.user_id = n.user_id);
    END IF;
    IF missing IS NOT NULL THEN
        RAISE EXCEPTION 'an enrollment names %, which does not exist', missing USING ERRCODE = 'foreign_key_violation';
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER check_inserts AFTER INSERT ON enrollments
    REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION check_references();
CREATE TRIGGER check_updates AFTER UPDATE ON enrollments
    REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION check_references();

-- Only plain SQL deletes a course or a user, so that side pays for the locking: it waits for every writer
-- of enrollments, and then sees what they wrote. The argument is the column that the two tables share.
-- +goose StatementBegin
CREATE FUNCTION check_unreferenced() RETURNS trigger LANGUAGE plpgsql AS $$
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
        EXECUTE format('SELECT EXISTS (SELECT FROM enrollments WHERE %1$I = ($1).%1$I)', TG_ARGV[0]) INTO named USING OLD;
    END IF;
    IF named THEN
        RAISE EXCEPTION 'enrollments still name this row of %', TG_TABLE_NAME USING ERRCODE = 'foreign_key_violation';
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER check_deletes AFTER DELETE ON courses FOR EACH ROW EXECUTE FUNCTION check_unreferenced('course_id');
CREATE TRIGGER check_renames AFTER UPDATE OF course_id ON courses FOR EACH ROW
    WHEN (NEW.course_id <> OLD.course_id) EXECUTE FUNCTION check_unreferenced('course_id');
CREATE TRIGGER check_truncates AFTER TRUNCATE ON courses EXECUTE FUNCTION check_unreferenced();
CREATE TRIGGER check_deletes AFTER DELETE ON users FOR EACH ROW EXECUTE FUNCTION check_unreferenced('user_id');
CREATE TRIGGER check_renames AFTER UPDATE OF user_id ON users FOR EACH ROW
    WHEN (NEW.user_id <> OLD.user_id) EXECUTE FUNCTION check_unreferenced('user_id');
CREATE TRIGGER check_truncates AFTER TRUNCATE ON users EXECUTE FUNCTION check_unreferenced();
