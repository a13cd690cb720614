-- +goose Up

-- Orders the edits of a row, for the ledger's copy of it.
CREATE SEQUENCE revisions;

-- Text as search compares it: in lower case, without accents.
-- +goose StatementBegin
CREATE FUNCTION fold(original text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN octet_length(original) = length(original) THEN lower(original COLLATE "C")
    ELSE replace(translate(
        regexp_replace(lower(normalize(original, NFKD) COLLATE "und-x-icu"), '[\u0300-\u036f]', '', 'g'),
        'øłđħıς', 'oldhiσ'), 'ß', 'ss') COLLATE "C" END
$$;
-- +goose StatementEnd

CREATE TABLE users (
    user_id    varchar(50) COLLATE "C" PRIMARY KEY,
    username   varchar(100) NOT NULL,
    email      varchar(150) NOT NULL,
    role       varchar(20) NOT NULL DEFAULT 'STUDENT' CONSTRAINT users_known_role CHECK (role IN ('STUDENT', 'ADMIN')),
    is_active  boolean NOT NULL DEFAULT true,
    revision   bigint NOT NULL DEFAULT nextval('revisions'),
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX users_email ON users ((lower(email) COLLATE "C"));
CREATE INDEX users_admins ON users (user_id) WHERE role = 'ADMIN' AND is_active;
CREATE INDEX users_removed ON users (user_id) WHERE NOT is_active;

-- Half of each page stays free, so that the counters' updates touch no index.
CREATE TABLE courses (
    course_id         varchar(50) COLLATE "C" PRIMARY KEY,
    course_name       varchar(255) NOT NULL,
    department        varchar(100) NOT NULL DEFAULT '',
    description       text NOT NULL DEFAULT '',
    total_capacity    integer NOT NULL,
    available_seats   integer NOT NULL DEFAULT 0,
    enrolled          integer NOT NULL DEFAULT 0,
    waitlisted        integer NOT NULL DEFAULT 0,
    is_active         boolean NOT NULL DEFAULT true,
    term_id           varchar(50) COLLATE "C" NOT NULL DEFAULT '',
    credits           double precision NOT NULL DEFAULT 0,
    waitlist_capacity integer,
    meetings          jsonb NOT NULL DEFAULT '[]' CONSTRAINT courses_meetings_are_a_list CHECK (jsonb_typeof(meetings) = 'array'),
    search_text       text COLLATE "C" NOT NULL DEFAULT '',
    revision          bigint NOT NULL DEFAULT nextval('revisions'),
    created_at        timestamptz NOT NULL DEFAULT now(),
    updated_at        timestamptz NOT NULL DEFAULT now(),
    CONSTRAINT courses_never_overbooked CHECK (enrolled BETWEEN 0 AND total_capacity)
) WITH (fillfactor = 50);

-- Derived here, so that a course added or resized by plain SQL is as right as any other.
-- +goose StatementBegin
CREATE FUNCTION derive_course() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.available_seats := NEW.total_capacity - NEW.enrolled;
    NEW.search_text := fold(NEW.course_id || E'\n' || NEW.course_name);
    RETURN NEW;
END $$;
-- +goose StatementEnd
CREATE TRIGGER derive_on_insert BEFORE INSERT ON courses FOR EACH ROW EXECUTE FUNCTION derive_course();
CREATE TRIGGER derive_on_update BEFORE UPDATE ON courses FOR EACH ROW
    WHEN (NEW.available_seats <> NEW.total_capacity - NEW.enrolled OR NEW.course_name <> OLD.course_name OR NEW.course_id <> OLD.course_id)
    EXECUTE FUNCTION derive_course();

CREATE TABLE terms (
    term_id       varchar(50) COLLATE "C" PRIMARY KEY,
    opens_at      timestamptz,
    closes_at     timestamptz,
    drop_deadline timestamptz,
    max_credits   double precision,
    time_zone     text NOT NULL DEFAULT 'UTC',
    revision      bigint NOT NULL DEFAULT nextval('revisions')
);

CREATE TABLE standings (
    term_id     varchar(50) COLLATE "C" NOT NULL REFERENCES terms,
    user_id     varchar(50) COLLATE "C" NOT NULL REFERENCES users,
    opens_at    timestamptz,
    max_credits double precision,
    hold        text NOT NULL DEFAULT '',
    revision    bigint NOT NULL DEFAULT nextval('revisions'),
    PRIMARY KEY (term_id, user_id)
);
