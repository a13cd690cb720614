-- +goose Up

-- The students of a cancelled course, and what became of each. Thousands of these would bloat a workflow's history.
CREATE TABLE cancelled_places (
    course_id text COLLATE "C" NOT NULL,
    -- The removed course's, so that a course which is restored and cancelled again starts a new list.
    revision  bigint NOT NULL,
    user_id   text COLLATE "C" NOT NULL,
    -- Counts up in the order of enrollment.
    turn      bigint NOT NULL,
    status    text NOT NULL,
    credits   double precision NOT NULL,
    outcome   text NOT NULL DEFAULT ''
        CONSTRAINT cancelled_places_known_outcome CHECK (outcome IN ('', 'MOVED', 'NOT_MOVED', 'LEFT', 'DROPPED')),
    -- The refusal of a student who was not moved.
    code      text NOT NULL DEFAULT '',
    detail    text NOT NULL DEFAULT '',
    PRIMARY KEY (course_id, revision, user_id)
);
