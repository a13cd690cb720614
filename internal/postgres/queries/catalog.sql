-- name: NextRevision :one
SELECT nextval('revisions')::bigint;

-- name: LockCourses :many
SELECT * FROM courses WHERE course_id = ANY(@ids::text[]) ORDER BY course_id FOR NO KEY UPDATE;

-- name: CoursesAfter :many
SELECT * FROM courses WHERE course_id > @after ORDER BY course_id LIMIT @most;

-- name: LockLiveCourses :many
SELECT * FROM courses WHERE course_id = ANY(@ids::text[]) AND NOT archived ORDER BY course_id FOR NO KEY UPDATE;

-- name: LiveCoursesAfter :many
SELECT * FROM courses WHERE course_id > @after AND NOT archived ORDER BY course_id LIMIT @most;

-- name: SaveCourses :exec
INSERT INTO courses (course_id, course_name, department, description, total_capacity, is_active,
    term_id, credits, waitlist_capacity, meetings, code, component, class_number, section, topic, needs,
    link_group, repeatable, pool_id, credits_max, instructors, prerequisites, restricted_to, consent, reserves, offer_hours, revision)
SELECT c->>'courseId', c->>'courseName', c->>'department', c->>'description', (c->>'totalCapacity')::integer,
    (c->>'isActive')::boolean, coalesce(c->>'termId', ''), coalesce((c->>'credits')::float8, 0),
    (c->>'waitlistCapacity')::integer, coalesce(c->'meetings', '[]'), coalesce(c->>'code', ''), coalesce(c->>'component', ''),
    coalesce(c->>'number', ''), coalesce(c->>'section', ''), coalesce(c->>'topic', ''), ARRAY(SELECT jsonb_array_elements_text(c->'needs')),
    coalesce(c->>'group', ''), coalesce((c->>'repeatable')::boolean, false), coalesce(c->>'poolId', ''),
    coalesce((c->>'creditsMax')::float8, 0), coalesce(c->'instructors', '[]'), coalesce(c->'prerequisites', '{}'),
    ARRAY(SELECT jsonb_array_elements_text(c->'restrictedTo')), coalesce((c->>'consent')::boolean, false), coalesce(c->'reserves', '[]'),
    (c->>'offerHours')::float8, @revision
FROM jsonb_array_elements(@rows::jsonb) AS c
ON CONFLICT (course_id) DO UPDATE SET course_name = excluded.course_name, department = excluded.department,
    description = excluded.description, total_capacity = excluded.total_capacity, is_active = excluded.is_active,
    term_id = excluded.term_id, credits = excluded.credits, waitlist_capacity = excluded.waitlist_capacity,
    meetings = excluded.meetings, code = excluded.code, component = excluded.component, class_number = excluded.class_number,
    section = excluded.section, topic = excluded.topic, needs = excluded.needs, link_group = excluded.link_group,
    repeatable = excluded.repeatable, pool_id = excluded.pool_id, credits_max = excluded.credits_max,
    instructors = excluded.instructors, prerequisites = excluded.prerequisites, restricted_to = excluded.restricted_to,
    consent = excluded.consent, reserves = excluded.reserves, offer_hours = excluded.offer_hours, revision = excluded.revision, updated_at = now();

-- name: LockUsers :many
SELECT * FROM users WHERE user_id = ANY(@ids::text[]) ORDER BY user_id FOR NO KEY UPDATE;

-- name: UsersAfter :many
SELECT * FROM users WHERE user_id > @after ORDER BY user_id LIMIT @most;

-- name: SaveUsers :exec
INSERT INTO users (user_id, username, email, role, is_active, tags, grants, revision)
SELECT u->>'userId', u->>'username', u->>'email', u->>'role', (u->>'isActive')::boolean,
    ARRAY(SELECT jsonb_array_elements_text(u->'tags')), ARRAY(SELECT jsonb_array_elements_text(u->'grants')), @revision
FROM jsonb_array_elements(@rows::jsonb) AS u
ON CONFLICT (user_id) DO UPDATE SET username = excluded.username, email = excluded.email, role = excluded.role,
    is_active = excluded.is_active, tags = excluded.tags, grants = excluded.grants, revision = excluded.revision, updated_at = now();

-- name: EmailOwners :many
SELECT e.email::text AS email, u.user_id
FROM unnest(@emails::text[]) AS e(email)
JOIN users u ON lower(u.email) COLLATE "C" = lower(e.email) COLLATE "C";

-- name: AdminExists :one
SELECT EXISTS (SELECT FROM users WHERE role = 'ADMIN' AND is_active);

-- name: KnownUsers :many
SELECT user_id FROM users WHERE user_id = ANY(@ids::text[]);

-- name: AddFirstAdmin :exec
INSERT INTO users (user_id, username, email, role)
SELECT @user_id, 'Administrator', @email, 'ADMIN'
WHERE NOT EXISTS (SELECT FROM users WHERE role = 'ADMIN' AND is_active)
ON CONFLICT DO NOTHING;

-- name: LockTerms :many
SELECT * FROM terms WHERE term_id = ANY(@ids::text[]) ORDER BY term_id FOR NO KEY UPDATE;

-- name: TermsAfter :many
SELECT * FROM terms WHERE term_id > @after ORDER BY term_id LIMIT @most;

-- name: SaveTerms :exec
INSERT INTO terms (term_id, opens_at, closes_at, drop_deadline, max_credits, time_zone, term_name, starts_on, ends_on, archive_state, draw_id, offer_hours, revision)
SELECT t->>'termId', (t->>'opensAt')::timestamptz, (t->>'closesAt')::timestamptz, (t->>'dropDeadline')::timestamptz,
    (t->>'maxCredits')::float8, t->>'timeZone', coalesce(t->>'name', ''), (t->>'startsOn')::date, (t->>'endsOn')::date,
    coalesce(t->>'archiveState', ''), coalesce(t->>'drawId', ''), (t->>'offerHours')::float8, @revision
FROM jsonb_array_elements(@rows::jsonb) AS t
ON CONFLICT (term_id) DO UPDATE SET opens_at = excluded.opens_at, closes_at = excluded.closes_at,
    drop_deadline = excluded.drop_deadline, max_credits = excluded.max_credits, time_zone = excluded.time_zone,
    term_name = excluded.term_name, starts_on = excluded.starts_on, ends_on = excluded.ends_on,
    archive_state = excluded.archive_state, draw_id = excluded.draw_id, offer_hours = excluded.offer_hours, revision = excluded.revision;

-- name: LockStandings :many
SELECT * FROM standings
WHERE (term_id, user_id) IN (SELECT split_part(id, E'\x1f', 1), split_part(id, E'\x1f', 2) FROM unnest(@ids::text[]) AS id)
ORDER BY term_id, user_id FOR NO KEY UPDATE;

-- name: StandingsAfter :many
SELECT * FROM standings
WHERE (term_id, user_id) > (split_part(@after::text, E'\x1f', 1), split_part(@after::text, E'\x1f', 2))
ORDER BY term_id, user_id LIMIT @most;

-- name: LockLiveStandings :many
SELECT * FROM standings
WHERE (term_id, user_id) IN (SELECT split_part(id, E'\x1f', 1), split_part(id, E'\x1f', 2) FROM unnest(@ids::text[]) AS id)
  AND term_id NOT IN (SELECT t.term_id FROM terms t WHERE t.archive_state = 'ARCHIVED')
ORDER BY term_id, user_id FOR NO KEY UPDATE;

-- A page of each live term, so that an archived one's rows are never read.
-- name: LiveStandingsAfter :many
SELECT * FROM standings WHERE (term_id, user_id) IN (
    SELECT page.term_id, page.user_id FROM terms t, LATERAL (
        SELECT s.term_id, s.user_id FROM standings s
        WHERE s.term_id = t.term_id
          AND s.user_id > CASE WHEN t.term_id = split_part(@after::text, E'\x1f', 1) THEN split_part(@after::text, E'\x1f', 2) ELSE '' END
        ORDER BY s.user_id LIMIT @most) page
    WHERE t.archive_state <> 'ARCHIVED' AND t.term_id >= split_part(@after::text, E'\x1f', 1)
    ORDER BY page.term_id, page.user_id LIMIT @most)
ORDER BY term_id, user_id;

-- name: SaveStandings :exec
INSERT INTO standings (term_id, user_id, opens_at, max_credits, hold, revision)
SELECT s->>'termId', s->>'userId', (s->>'opensAt')::timestamptz, (s->>'maxCredits')::float8, coalesce(s->>'hold', ''), @revision
FROM jsonb_array_elements(@rows::jsonb) AS s
ON CONFLICT (term_id, user_id) DO UPDATE SET opens_at = excluded.opens_at, max_credits = excluded.max_credits,
    hold = excluded.hold, revision = excluded.revision;

-- name: CoursesAlike :many
SELECT array_agg(course_id ORDER BY created_at, course_id)::text[] FROM courses
WHERE likeness(course_id) IN (SELECT likeness(id) COLLATE "C" FROM unnest(@ids::text[]) AS id)
GROUP BY likeness(course_id) HAVING count(*) > 1 ORDER BY likeness(course_id);

-- name: UsersAlike :many
SELECT array_agg(user_id ORDER BY created_at, user_id)::text[] FROM users
WHERE likeness(user_id) IN (SELECT likeness(id) COLLATE "C" FROM unnest(@ids::text[]) AS id)
GROUP BY likeness(user_id) HAVING count(*) > 1 ORDER BY likeness(user_id);

-- name: CoursesWithStudents :many
SELECT c.course_id FROM courses c
WHERE c.course_id = ANY(@ids::text[]) AND EXISTS (SELECT FROM enrollments e WHERE e.course_id = c.course_id);

-- name: CoursesTakenBeside :many
SELECT sqlc.embed(other), shared.course_id AS beside, shared.students, shared.first_student
FROM (
    SELECT here.course_id, there.course_id AS other_id, count(*)::integer AS students, min(here.user_id)::text AS first_student
    FROM enrollments here
    JOIN enrollments there ON NOT there.archived AND there.user_id = here.user_id AND there.course_id <> here.course_id AND there.status = 'CONFIRMED'
    WHERE here.course_id = ANY(@ids::text[]) AND here.status = 'CONFIRMED'
    GROUP BY here.course_id, there.course_id
) shared
JOIN courses this ON this.course_id = shared.course_id
JOIN courses other ON other.course_id = shared.other_id AND other.term_id = this.term_id AND other.is_active AND other.meetings <> '[]'
ORDER BY shared.course_id, other.course_id;

-- name: StandingsOpeningFrom :one
SELECT count(*)::integer AS students, coalesce(min(user_id), '')::text AS first_student
FROM standings WHERE term_id = @term_id AND opens_at >= @moment::timestamptz;
