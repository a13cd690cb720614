-- Postgres alone, with the rules. It adds what someone would who wanted it quick: each course's hours as
-- ranges, and one row for each student and term, so that an add never reads the student's past.

-- The minutes of the week at which a course meets, whatever the dates.
CREATE FUNCTION weekly_minutes(meetings jsonb) RETURNS int4multirange LANGUAGE sql STABLE AS $$
    SELECT coalesce(range_agg(int4range(
        midnight + extract(epoch FROM (m->>'start')::time)::integer / 60,
        midnight + extract(epoch FROM (m->>'end')::time)::integer / 60)), '{}')
    FROM jsonb_array_elements(meetings) m, jsonb_array_elements_text(m->'days') day,
        LATERAL (SELECT 1440 * array_position('{MON,TUE,WED,THU,FRI,SAT,SUN}'::text[], day)) d (midnight)
$$;

-- Whether two courses meet at once on a real date. The first week that they share decides.
CREATE FUNCTION clash(these jsonb, those jsonb) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM jsonb_array_elements(these) a, jsonb_array_elements(those) b, generate_series(0, 6) n,
            LATERAL (SELECT greatest((a->>'from')::date, (b->>'from')::date, '0001-01-01') + n) d (day)
        WHERE (a->>'start')::time < (b->>'end')::time AND (b->>'start')::time < (a->>'end')::time
          AND day <= least((a->>'until')::date, (b->>'until')::date, 'infinity')
          AND a->'days' ? to_char(day, 'DY') AND b->'days' ? to_char(day, 'DY'))
$$;

CREATE TABLE course_rules AS
SELECT course_id, term_id, credits::numeric AS credits, weekly_minutes(meetings) AS minutes FROM courses WHERE is_active;
ALTER TABLE course_rules ADD PRIMARY KEY (course_id);

-- Postgres 14 has no range_agg for multiranges.
CREATE AGGREGATE all_minutes(int4multirange) (SFUNC = multirange_union, STYPE = int4multirange);

CREATE TABLE student_terms AS
SELECT term_id, user_id, sum(course_rules.credits) AS credits, all_minutes(minutes) AS minutes, false AS overlapped
FROM enrollments JOIN course_rules USING (course_id) WHERE status = 'CONFIRMED' AND term_id <> '' GROUP BY term_id, user_id;
ALTER TABLE student_terms ADD PRIMARY KEY (term_id, user_id);

-- A refusal is an exception whose message is its code, and undoes all that came before it.
CREATE FUNCTION enroll(course text, student text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    wanted record;
    total numeric;
    may_clash boolean;
BEGIN
    SELECT c.term_id, c.credits, c.minutes, t.closes_at, s.hold,
        coalesce(s.opens_at, t.opens_at) AS opens_at, coalesce(s.max_credits, t.max_credits) AS max_credits
    INTO wanted
    FROM course_rules c
    LEFT JOIN terms t ON t.term_id = c.term_id
    LEFT JOIN standings s ON s.term_id = c.term_id AND s.user_id = student
    WHERE c.course_id = course;
    IF NOT FOUND THEN RAISE 'COURSE_NOT_FOUND';
    ELSIF now() >= wanted.closes_at THEN RAISE 'REGISTRATION_CLOSED';
    ELSIF now() < wanted.opens_at THEN RAISE 'NOT_OPEN_YET';
    ELSIF wanted.hold <> '' THEN RAISE 'ON_HOLD';
    END IF;

    -- The primary key refuses a second seat.
    WITH seat AS (
        UPDATE courses SET enrolled = enrolled + 1, available_seats = available_seats - 1
        WHERE course_id = course AND available_seats > 0 RETURNING course_id)
    INSERT INTO enrollments (course_id, user_id) SELECT course_id, student FROM seat;
    IF NOT FOUND THEN RAISE 'COURSE_FULL';
    ELSIF wanted.term_id = '' THEN RETURN;
    END IF;

    -- This row's lock puts one student's simultaneous requests in a line.
    INSERT INTO student_terms AS s VALUES (wanted.term_id, student, wanted.credits, wanted.minutes, false)
    ON CONFLICT (term_id, user_id) DO UPDATE
    SET credits = s.credits + excluded.credits, minutes = s.minutes + excluded.minutes, overlapped = s.minutes && excluded.minutes
    RETURNING credits, overlapped INTO total, may_clash;
    IF wanted.credits > 0 AND total > wanted.max_credits THEN RAISE 'CREDIT_LIMIT';
    ELSIF NOT may_clash THEN RETURN;
    END IF;

    PERFORM FROM enrollments e JOIN courses held USING (course_id), courses asked
    WHERE e.user_id = student AND e.status = 'CONFIRMED' AND held.is_active AND held.term_id = wanted.term_id
      AND asked.course_id = course AND held.course_id <> course AND clash(held.meetings, asked.meetings);
    IF FOUND THEN RAISE 'TIME_CONFLICT'; END IF;
END $$;

ANALYZE course_rules, student_terms;
