-- +goose Up

-- All that is kept of a deleted account for good.
CREATE TABLE deleted_users (
    id        TEXT PRIMARY KEY,
    -- When lobby is next to be told. NULL once it has confirmed.
    tell_time BIGINT
);
CREATE INDEX deleted_users_to_tell ON deleted_users (tell_time) WHERE tell_time IS NOT NULL;

-- The names under a mute, which outlasts its account. Each row has the SHA-256 of one shape.
CREATE TABLE muted_names (
    shape_hash TEXT PRIMARY KEY,
    end_time   BIGINT NOT NULL
);

-- NULL in a row that the first release wrote, until a later replica fills it in.
ALTER TABLE users ADD COLUMN search_key BYTEA;
CREATE INDEX users_by_search_key ON users (search_key) WHERE search_key IS NOT NULL;
CREATE INDEX users_without_search_key ON users (name_key) WHERE search_key IS NULL;

-- The SHA-256 of the request_id of the call that set the password, if it had one.
ALTER TABLE users ADD COLUMN password_request TEXT NOT NULL DEFAULT '';
