-- +goose Up

ALTER TABLE terms ADD offer_hours float8;

ALTER TABLE courses
    ADD offer_hours float8,
    -- Those of the enrolled who have yet to accept. The guards count them like any other.
    ADD offered     integer NOT NULL DEFAULT 0;

-- The stored rows pass both checks, and reading them all again would hold up the upgrade.
ALTER TABLE enrollments
    ADD offer_expires_at timestamptz,
    DROP CONSTRAINT enrollments_known_status,
    ADD CONSTRAINT enrollments_known_status CHECK (status IN ('CONFIRMED', 'WAITLISTED', 'OFFERED', 'CANCELLED')) NOT VALID,
    ADD CONSTRAINT enrollments_offers_expire CHECK (status <> 'OFFERED' OR offer_expires_at IS NOT NULL) NOT VALID;

-- Not on the status, which would make every drop write to each of the table's indexes.
CREATE INDEX enrollments_on_offer ON enrollments (offer_expires_at) WHERE offer_expires_at IS NOT NULL;

-- When to look again at an offer that has had its reminder, or whose expiry has been asked for.
CREATE TABLE offer_timers (
    course_id varchar(50) COLLATE "C" NOT NULL,
    user_id   varchar(255) COLLATE "C" NOT NULL,
    ends_at   timestamptz NOT NULL,
    due_at    timestamptz NOT NULL,
    PRIMARY KEY (course_id, user_id, ends_at)
);

-- An offer is first due when a quarter of its time is left. One of a removed course can't be accepted, and has no reminder.
CREATE VIEW open_offers AS
SELECT o.course_id, o.user_id, o.term_id, o.replaces, o.waits_with, o.ends_at,
    coalesce(t.due_at, least(o.ends_at, CASE WHEN o.is_active THEN o.ends_at - (o.ends_at - o.created_at) / 4 END))::timestamptz AS due_at
FROM (
    SELECT e.course_id, e.user_id, c.term_id, c.is_active, e.replaces, e.waits_with, e.created_at,
        least(e.offer_expires_at, terms.closes_at)::timestamptz AS ends_at
    FROM enrollments e JOIN courses c ON c.course_id = e.course_id LEFT JOIN terms ON terms.term_id = c.term_id
    WHERE e.offer_expires_at IS NOT NULL AND e.status = 'OFFERED'
) o LEFT JOIN offer_timers t ON t.course_id = o.course_id AND t.user_id = o.user_id AND t.ends_at = o.ends_at;

CREATE TYPE seat_step AS (course_id text, minute timestamptz, reserve text, confirmed bigint, waitlisted bigint, over_capacity bigint, offered bigint);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION count_seats() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    deltas seat_step[] := '{}';
BEGIN
    IF TG_OP <> 'DELETE' THEN
        deltas := ARRAY(
            SELECT (course_id, date_bin('1 minute', created_at, 'epoch'), reserve,
                count(*) FILTER (WHERE status = 'CONFIRMED'), count(*) FILTER (WHERE status = 'WAITLISTED'),
                count(*) FILTER (WHERE over_capacity_by <> '' AND status IN ('CONFIRMED', 'OFFERED')), count(*) FILTER (WHERE status = 'OFFERED'))::seat_step
            FROM new_rows GROUP BY course_id, date_bin('1 minute', created_at, 'epoch'), reserve);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        deltas := deltas || ARRAY(
            SELECT (course_id, date_bin('1 minute', created_at, 'epoch'), reserve,
                -count(*) FILTER (WHERE status = 'CONFIRMED'), -count(*) FILTER (WHERE status = 'WAITLISTED'),
                -count(*) FILTER (WHERE over_capacity_by <> '' AND status IN ('CONFIRMED', 'OFFERED')), -count(*) FILTER (WHERE status = 'OFFERED'))::seat_step
            FROM old_rows GROUP BY course_id, date_bin('1 minute', created_at, 'epoch'), reserve);
    END IF;

    UPDATE courses c
    SET enrolled = c.enrolled + d.seated, waitlisted = c.waitlisted + d.waitlisted, over_capacity = c.over_capacity + d.over_capacity,
        offered = c.offered + d.offered, available_seats = greatest(0, c.total_capacity - c.enrolled - d.seated),
        reserves_taken = CASE WHEN d.reserves IS NULL THEN c.reserves_taken ELSE add_counts(c.reserves_taken, d.reserves) END
    FROM (SELECT course_id, sum(seated)::integer AS seated, sum(waitlisted)::integer AS waitlisted, sum(over_capacity)::integer AS over_capacity,
              sum(offered)::integer AS offered, jsonb_object_agg(reserve, seated) FILTER (WHERE reserve <> '' AND seated <> 0) AS reserves
          FROM (SELECT course_id, reserve, sum(confirmed + offered)::integer AS seated, sum(waitlisted)::integer AS waitlisted,
                    sum(over_capacity)::integer AS over_capacity, sum(offered)::integer AS offered
                FROM unnest(deltas) GROUP BY 1, 2) by_reserve
          GROUP BY course_id) d
    WHERE c.course_id = d.course_id AND (d.seated <> 0 OR d.waitlisted <> 0 OR d.over_capacity <> 0 OR d.offered <> 0 OR d.reserves IS NOT NULL);

    INSERT INTO enrollment_minutes AS m (minute, backend, confirmed, term_id)
    SELECT d.minute, pg_backend_pid(), sum(d.confirmed), coalesce((SELECT c.term_id FROM courses c WHERE c.course_id = d.course_id COLLATE "C"), '')
    FROM (SELECT course_id, minute, sum(confirmed) AS confirmed FROM unnest(deltas) GROUP BY 1, 2 HAVING sum(confirmed) <> 0) d
    GROUP BY 1, 4
    ON CONFLICT (minute, backend, term_id) DO UPDATE SET confirmed = m.confirmed + excluded.confirmed;
    RETURN NULL;
END $$;
-- +goose StatementEnd
DROP TYPE seat_change;

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION guard_pool() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    guarded integer;
BEGIN
    SELECT count(DISTINCT e.user_id), count(DISTINCT e.user_id) FILTER (WHERE e.over_capacity_by = '') INTO NEW.enrolled, guarded
    FROM courses c JOIN enrollments e USING (course_id)
    WHERE c.pool_id = NEW.pool_id AND c.pool_id <> '' AND e.status IN ('CONFIRMED', 'OFFERED');
    IF guarded > NEW.capacity THEN
        RAISE EXCEPTION 'Pool % would have % students, and its capacity is %', NEW.pool_id, guarded, NEW.capacity
            USING ERRCODE = 'check_violation', CONSTRAINT = 'pools_never_overbooked';
    END IF;
    RETURN NEW;
END $$;
-- +goose StatementEnd
