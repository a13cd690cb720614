-- The suite's own additions to a database. The product knows nothing of them.
CREATE SCHEMA watch;

-- Every row and capacity as it was written, so that the checker sees each state and not only the last.
CREATE TABLE watch.writes (
    id        bigint GENERATED ALWAYS AS IDENTITY,
    tx        bigint NOT NULL DEFAULT txid_current(),
    course_id text NOT NULL,
    capacity  integer,
    pooled    boolean NOT NULL DEFAULT false,
    user_id   text NOT NULL DEFAULT '',
    status    text NOT NULL DEFAULT '',
    epoch     bigint NOT NULL DEFAULT 0,
    seq       bigint NOT NULL DEFAULT 0,
    reserve   text NOT NULL DEFAULT '',
    over_capacity_by text NOT NULL DEFAULT ''
);

CREATE INDEX ON watch.writes (course_id text_pattern_ops);

-- Students whom Postgres refuses a seat, so that there are dead letters to replay and purge.
CREATE TABLE watch.poisoned (user_id text PRIMARY KEY);

CREATE FUNCTION watch.enrollment() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.status = 'CONFIRMED' AND EXISTS (SELECT FROM watch.poisoned WHERE user_id = NEW.user_id) THEN
        RAISE 'poisoned by the fault suite';
    END IF;
    INSERT INTO watch.writes (course_id, user_id, status, epoch, seq, reserve, over_capacity_by)
    VALUES (NEW.course_id, NEW.user_id, NEW.status, NEW.epoch, NEW.seq, NEW.reserve, NEW.over_capacity_by);
    RETURN NULL;
END $$;
CREATE TRIGGER watch AFTER INSERT OR UPDATE ON enrollments FOR EACH ROW EXECUTE FUNCTION watch.enrollment();

CREATE FUNCTION watch.course() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO watch.writes (course_id, capacity, pooled) VALUES (NEW.course_id, NEW.total_capacity, NEW.pool_id <> '');
    RETURN NULL;
END $$;
CREATE TRIGGER watch AFTER INSERT OR UPDATE OF total_capacity, pool_id ON courses FOR EACH ROW EXECUTE FUNCTION watch.course();

CREATE FUNCTION watch.pool() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO watch.writes (course_id, capacity) VALUES (NEW.pool_id, NEW.capacity);
    RETURN NULL;
END $$;
CREATE TRIGGER watch AFTER INSERT OR UPDATE OF capacity ON pools FOR EACH ROW EXECUTE FUNCTION watch.pool();

-- A draw waits here while the suite holds a lock: 0 as it stores its result, or an entry's turn as it marks that as applied.
CREATE FUNCTION watch.gate() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtext('watch.gate'), CASE TG_OP WHEN 'INSERT' THEN 0 ELSE NEW.turn END);
    RETURN NULL;
END $$;
CREATE TRIGGER watch AFTER INSERT OR UPDATE OF applied ON draw_entries FOR EACH ROW EXECUTE FUNCTION watch.gate();
