-- +goose Up

-- A provider's `sub` may have 255 characters. Widening rewrites no row, but no trigger may name the column meanwhile.
DROP TRIGGER check_renames ON users;
ALTER TABLE users ALTER user_id TYPE varchar(255) COLLATE "C";
ALTER TABLE standings ALTER user_id TYPE varchar(255) COLLATE "C";
ALTER TABLE enrollments ALTER user_id TYPE varchar(255) COLLATE "C";
CREATE TRIGGER check_renames AFTER UPDATE OF user_id ON users FOR EACH ROW
    WHEN (NEW.user_id <> OLD.user_id) EXECUTE FUNCTION check_unreferenced('user_id');

-- Sessions that were signed out of, until their cookies expire.
CREATE TABLE sign_outs (
    expires_at  timestamptz NOT NULL,
    user_id     text COLLATE "C" NOT NULL,
    recorded_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (expires_at, user_id)
);
CREATE INDEX sign_outs_by_time ON sign_outs (recorded_at);

-- Events whose whole audience has been told, even if that was nobody. A replay skips them.
CREATE TABLE notified_events (
    event_id text COLLATE "C" PRIMARY KEY
);
