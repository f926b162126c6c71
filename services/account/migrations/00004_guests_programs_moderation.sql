-- +goose Up

ALTER TABLE users ADD COLUMN guest BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN program BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN moderator BOOLEAN NOT NULL DEFAULT FALSE;

-- When a guest last got tokens.
ALTER TABLE users ADD COLUMN visit_time BIGINT NOT NULL DEFAULT 0;
CREATE INDEX guests_by_visit_time ON users (visit_time) WHERE guest;

-- Zero for a ban that lasts until it is lifted.
ALTER TABLE users ADD COLUMN ban_end_time BIGINT NOT NULL DEFAULT 0;
CREATE INDEX users_by_ban_end_time ON users (ban_end_time) WHERE ban_end_time > 0;

-- The SHA-256 of the recovery code, and when that was made. Empty and zero without one.
ALTER TABLE users ADD COLUMN recovery_hash TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN recovery_time BIGINT NOT NULL DEFAULT 0;

-- When lobby is next to be told of a ban or a new name. NULL once it has confirmed.
ALTER TABLE users ADD COLUMN tell_time BIGINT;
CREATE INDEX users_to_tell ON users (tell_time) WHERE tell_time IS NOT NULL;

-- How often their access tokens have been recalled.
ALTER TABLE users ADD COLUMN token_generation BIGINT NOT NULL DEFAULT 0;

-- The name that they registered, once a moderator has changed it.
ALTER TABLE users ADD COLUMN former_name TEXT NOT NULL DEFAULT '';

-- Each name that a moderator has replaced, which still logs its owner in.
CREATE TABLE former_names (
    name_key BYTEA PRIMARY KEY,
    user_id  TEXT NOT NULL REFERENCES users ON DELETE CASCADE
);
CREATE INDEX former_names_by_user ON former_names (user_id);

-- A token's id is also the session of the access tokens that it is traded for. It has no row in sessions.
CREATE TABLE api_tokens (
    id          TEXT PRIMARY KEY,
    user_id     TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name        TEXT NOT NULL,
    hash        TEXT NOT NULL UNIQUE,
    create_time BIGINT NOT NULL,
    use_time    BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX api_tokens_by_user ON api_tokens (user_id);

CREATE TABLE reports (
    id             TEXT PRIMARY KEY,
    reporter_id    TEXT NOT NULL,
    user_id        TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    complaint      TEXT NOT NULL,
    -- The SHA-256 of the complaint and its table, by which a repeat is known.
    complaint_hash TEXT NOT NULL,
    table_id       TEXT NOT NULL,
    chat           BYTEA NOT NULL, -- a corazones.stored.v1.ReportChat
    create_micros  BIGINT NOT NULL,
    closed         BOOLEAN NOT NULL DEFAULT FALSE,
    close_time     BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX open_reports ON reports (reporter_id, user_id, complaint_hash) WHERE NOT closed;
CREATE INDEX reports_by_time ON reports (closed, create_micros, id);
CREATE INDEX reports_by_user ON reports (user_id, closed, create_micros, id);
CREATE INDEX reports_by_reporter ON reports (reporter_id, create_micros);

-- It names users by id alone, and outlasts their accounts.
CREATE TABLE audit_log (
    create_micros BIGINT NOT NULL,
    id            TEXT NOT NULL,
    moderator_id  TEXT NOT NULL, -- empty for the operator
    action        BIGINT NOT NULL, -- a corazones.account.v1.Action
    user_id       TEXT NOT NULL,
    table_id      TEXT NOT NULL,
    end_time      BIGINT NOT NULL,
    former_name   TEXT NOT NULL,
    reason        TEXT NOT NULL,
    PRIMARY KEY (create_micros, id)
);
CREATE INDEX audit_log_by_user ON audit_log (user_id, create_micros, id);
