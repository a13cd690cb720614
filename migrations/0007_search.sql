-- +goose Up

-- Each process searches courses and users in memory. This tells it what to read again, whoever wrote it.
CREATE SEQUENCE listings;

-- A table's version rises with each statement that may change what search knows. A deletion leaves no row to read again.
CREATE TABLE listing_versions (
    name    text PRIMARY KEY,
    version bigint NOT NULL DEFAULT 0,
    deleted bigint NOT NULL DEFAULT 0
);
INSERT INTO listing_versions (name) VALUES ('courses'), ('users');

-- The version's row stays locked until the commit, so a table's rows commit in the order of their listed numbers.
-- +goose StatementBegin
CREATE FUNCTION raise_listing_version() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE listing_versions SET version = version + 1, deleted = CASE WHEN TG_OP IN ('DELETE', 'TRUNCATE') THEN version + 1 ELSE deleted END
    WHERE name = TG_TABLE_NAME;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION list_again() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.listed := nextval('listings');
    RETURN NEW;
END $$;
-- +goose StatementEnd

ALTER TABLE courses ADD listed bigint NOT NULL DEFAULT 0;
ALTER TABLE courses ALTER listed SET DEFAULT nextval('listings');
CREATE TRIGGER raise_listing_version
    BEFORE INSERT OR DELETE OR TRUNCATE OR UPDATE OF course_name, department, term_id, is_active, total_capacity ON courses
    FOR EACH STATEMENT EXECUTE FUNCTION raise_listing_version();
CREATE TRIGGER list_again BEFORE UPDATE OF course_name, department, term_id, is_active ON courses
    FOR EACH ROW EXECUTE FUNCTION list_again();

ALTER TABLE users ADD listed bigint NOT NULL DEFAULT 0;
ALTER TABLE users ALTER listed SET DEFAULT nextval('listings');
CREATE TRIGGER raise_listing_version BEFORE INSERT OR DELETE OR TRUNCATE OR UPDATE OF username, email, role, is_active ON users
    FOR EACH STATEMENT EXECUTE FUNCTION raise_listing_version();
CREATE TRIGGER list_again BEFORE UPDATE OF username, email, role, is_active ON users
    FOR EACH ROW EXECUTE FUNCTION list_again();

-- The admin whom the audit trail names for the drops that follow a removal.
ALTER TABLE users ADD removed_by text NOT NULL DEFAULT '';
