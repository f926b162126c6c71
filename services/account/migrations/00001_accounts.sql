-- +goose Up
CREATE TABLE users (
    id               TEXT PRIMARY KEY,
    username         TEXT NOT NULL,
    -- Bytes, so that every database sorts names alike, whatever its locale.
    name_key         BYTEA NOT NULL UNIQUE,
    password_hash    TEXT NOT NULL,
    password_version BIGINT NOT NULL DEFAULT 0,
    banned           BOOLEAN NOT NULL DEFAULT FALSE,
    mute_end_time    BIGINT NOT NULL DEFAULT 0,
    create_time      BIGINT NOT NULL
);

-- The ways in which a name can be read. No two users share one.
CREATE TABLE name_shapes (
    shape   TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE
);
CREATE INDEX name_shapes_by_user ON name_shapes (user_id);

CREATE TABLE sessions (
    id           TEXT PRIMARY KEY,
    user_id      TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    user_agent   TEXT NOT NULL,
    address      TEXT NOT NULL,
    create_time  BIGINT NOT NULL,
    refresh_time BIGINT NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE INDEX sessions_by_refresh_time ON sessions (refresh_time);

CREATE TABLE refresh_tokens (
    hash        TEXT PRIMARY KEY,
    -- The token that was traded for this one. Empty for a session's first.
    parent_hash TEXT NOT NULL,
    session_id  TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    create_time BIGINT NOT NULL
);
CREATE INDEX refresh_tokens_by_session ON refresh_tokens (session_id);

CREATE TABLE ended_sessions (
    id       TEXT PRIMARY KEY,
    batch    BIGINT NOT NULL,
    end_time BIGINT NOT NULL
);
CREATE INDEX ended_sessions_by_batch ON ended_sessions (batch);

-- One row, which numbers the batches of ended_sessions.
CREATE TABLE ended_sessions_head (batch BIGINT PRIMARY KEY);
INSERT INTO ended_sessions_head VALUES (0);

CREATE TABLE signing_keys (
    generation   BIGINT PRIMARY KEY,
    id           TEXT NOT NULL,
    ed25519_seed BYTEA NOT NULL,
    start_time   BIGINT NOT NULL
);

-- What other_id is to user_id, as a corazones.account.v1.Relation. Each side has a row of its own.
CREATE TABLE contacts (
    user_id  TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    other_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    relation BIGINT NOT NULL,
    PRIMARY KEY (user_id, other_id)
);
CREATE INDEX contacts_by_other ON contacts (other_id);

-- A token bucket is the time at which it will be full again. One without a row is full.
CREATE TABLE account_limits (
    bucket    TEXT PRIMARY KEY,
    full_time BIGINT NOT NULL
);
