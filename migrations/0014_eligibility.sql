-- +goose Up

-- In the order that every writer takes them.
LOCK TABLE courses IN ACCESS EXCLUSIVE MODE;
LOCK TABLE enrollments IN ACCESS EXCLUSIVE MODE;

ALTER TABLE users
    ADD tags   text[] NOT NULL DEFAULT '{}',
    ADD grants text[] NOT NULL DEFAULT '{}' CONSTRAINT users_known_grants CHECK (grants <@ '{ADVISER,VIEWER,OPERATOR}'),
    DROP CONSTRAINT users_known_role,
    ADD CONSTRAINT users_known_role CHECK (role IN ('STUDENT', 'ADMIN', 'STAFF'));

-- Each of these has one row for a student, with all that they have, as the ledger mirrors it.
-- Completions are json, not jsonb, since a rebuild reads a million of them and no query looks inside.
CREATE TABLE completions (
    user_id  varchar(255) COLLATE "C" PRIMARY KEY REFERENCES users,
    items    json NOT NULL CONSTRAINT completions_are_a_list CHECK (json_typeof(items) = 'array'),
    revision bigint NOT NULL DEFAULT nextval('revisions')
);

CREATE TABLE holds (
    user_id  varchar(255) COLLATE "C" PRIMARY KEY REFERENCES users,
    items    jsonb NOT NULL CONSTRAINT holds_are_a_list CHECK (jsonb_typeof(items) = 'array'),
    revision bigint NOT NULL DEFAULT nextval('revisions')
);

CREATE TABLE permits (
    user_id  varchar(255) COLLATE "C" PRIMARY KEY REFERENCES users,
    items    jsonb NOT NULL CONSTRAINT permits_are_a_list CHECK (jsonb_typeof(items) = 'array'),
    revision bigint NOT NULL DEFAULT nextval('revisions')
);
CREATE INDEX permits_by_item ON permits USING gin (items jsonb_path_ops);

ALTER TABLE enrollments
    -- The tag of the reserve that the seat came from.
    ADD reserve          text NOT NULL DEFAULT '',
    -- The user who allowed the seat beyond the capacity. The guards count only the rows that name nobody.
    ADD over_capacity_by text NOT NULL DEFAULT '';

ALTER TABLE courses
    ADD prerequisites  jsonb NOT NULL DEFAULT '{}' CONSTRAINT courses_prerequisites_are_an_object CHECK (jsonb_typeof(prerequisites) = 'object'),
    ADD restricted_to  text[] NOT NULL DEFAULT '{}',
    ADD consent        boolean NOT NULL DEFAULT false,
    ADD reserves       jsonb NOT NULL DEFAULT '[]' CONSTRAINT courses_reserves_are_a_list CHECK (jsonb_typeof(reserves) = 'array'),
    -- Those of the enrolled who are beyond the capacity, and those in each reserve, by its tag.
    ADD over_capacity  integer NOT NULL DEFAULT 0,
    ADD reserves_taken jsonb NOT NULL DEFAULT '{}',
    DROP CONSTRAINT courses_never_overbooked,
    ADD CONSTRAINT courses_never_overbooked CHECK (enrolled - over_capacity BETWEEN 0 AND total_capacity);
CREATE INDEX courses_by_instructor ON courses USING gin (instructors jsonb_path_ops);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION derive_course() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.available_seats := greatest(0, NEW.total_capacity - NEW.enrolled);
    NEW.search_text := fold(NEW.course_id || E'\n' || NEW.course_name);
    RETURN NEW;
END $$;
-- +goose StatementEnd

CREATE TYPE seat_change AS (course_id text, minute timestamptz, reserve text, confirmed bigint, waitlisted bigint, over_capacity bigint);

-- +goose StatementBegin
CREATE FUNCTION add_counts(counts jsonb, more jsonb) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN counts || (SELECT jsonb_object_agg(key, coalesce((counts->>key)::integer, 0) + value::integer) FROM jsonb_each_text(more));
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION count_seats() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    deltas seat_change[] := '{}';
BEGIN
    IF TG_OP <> 'DELETE' THEN
        deltas := ARRAY(
            SELECT (course_id, date_bin('1 minute', created_at, 'epoch'), reserve,
                count(*) FILTER (WHERE status = 'CONFIRMED'), count(*) FILTER (WHERE status = 'WAITLISTED'),
                count(*) FILTER (WHERE status = 'CONFIRMED' AND over_capacity_by <> ''))::seat_change
            FROM new_rows GROUP BY course_id, date_bin('1 minute', created_at, 'epoch'), reserve);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        deltas := deltas || ARRAY(
            SELECT (course_id, date_bin('1 minute', created_at, 'epoch'), reserve,
                -count(*) FILTER (WHERE status = 'CONFIRMED'), -count(*) FILTER (WHERE status = 'WAITLISTED'),
                -count(*) FILTER (WHERE status = 'CONFIRMED' AND over_capacity_by <> ''))::seat_change
            FROM old_rows GROUP BY course_id, date_bin('1 minute', created_at, 'epoch'), reserve);
    END IF;

    UPDATE courses c
    SET enrolled = c.enrolled + d.confirmed, waitlisted = c.waitlisted + d.waitlisted, over_capacity = c.over_capacity + d.over_capacity,
        available_seats = greatest(0, c.total_capacity - c.enrolled - d.confirmed),
        reserves_taken = CASE WHEN d.reserves IS NULL THEN c.reserves_taken ELSE add_counts(c.reserves_taken, d.reserves) END
    FROM (SELECT course_id, sum(confirmed)::integer AS confirmed, sum(waitlisted)::integer AS waitlisted, sum(over_capacity)::integer AS over_capacity,
              jsonb_object_agg(reserve, confirmed) FILTER (WHERE reserve <> '' AND confirmed <> 0) AS reserves
          FROM (SELECT course_id, reserve, sum(confirmed)::integer AS confirmed, sum(waitlisted)::integer AS waitlisted,
                    sum(over_capacity)::integer AS over_capacity
                FROM unnest(deltas) GROUP BY 1, 2) by_reserve
          GROUP BY course_id) d
    WHERE c.course_id = d.course_id AND (d.confirmed <> 0 OR d.waitlisted <> 0 OR d.over_capacity <> 0 OR d.reserves IS NOT NULL);

    INSERT INTO enrollment_minutes AS m (minute, backend, confirmed, term_id)
    SELECT d.minute, pg_backend_pid(), sum(d.confirmed), coalesce((SELECT c.term_id FROM courses c WHERE c.course_id = d.course_id COLLATE "C"), '')
    FROM (SELECT course_id, minute, sum(confirmed) AS confirmed FROM unnest(deltas) GROUP BY 1, 2 HAVING sum(confirmed) <> 0) d
    GROUP BY 1, 4
    ON CONFLICT (minute, backend, term_id) DO UPDATE SET confirmed = m.confirmed + excluded.confirmed;
    RETURN NULL;
END $$;
-- +goose StatementEnd
DROP TYPE seat_delta;

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION guard_pool() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    guarded integer;
BEGIN
    SELECT count(DISTINCT e.user_id), count(DISTINCT e.user_id) FILTER (WHERE e.over_capacity_by = '') INTO NEW.enrolled, guarded
    FROM courses c JOIN enrollments e USING (course_id)
    WHERE c.pool_id = NEW.pool_id AND c.pool_id <> '' AND e.status = 'CONFIRMED';
    IF guarded > NEW.capacity THEN
        RAISE EXCEPTION 'Pool % would have % students, and its capacity is %', NEW.pool_id, guarded, NEW.capacity
            USING ERRCODE = 'check_violation', CONSTRAINT = 'pools_never_overbooked';
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
