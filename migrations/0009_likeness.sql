-- +goose Up

-- What is left of an id without what people and spreadsheets vary: letter case, accents, separators and leading zeros.
-- A body in this form finds fold whatever the search path is, as an index needs during a restore.
CREATE FUNCTION likeness(id text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ltrim(translate(fold(id), ' -_./:', ''), '0');

CREATE INDEX users_likeness ON users (likeness(user_id));
CREATE INDEX courses_likeness ON courses (likeness(course_id));
