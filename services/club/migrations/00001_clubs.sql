-- +goose Up

CREATE TABLE club_clubs (
    id     TEXT PRIMARY KEY,
    format BIGINT NOT NULL,
    rules  BYTEA NOT NULL -- a corazones.game.v1.Rules
);

-- role is a corazones.club.v1.Role. With none, the row keeps out somebody who was removed.
CREATE TABLE club_members (
    club_id TEXT NOT NULL REFERENCES club_clubs ON DELETE CASCADE,
    user_id TEXT NOT NULL,
    role    BIGINT NOT NULL,
    PRIMARY KEY (club_id, user_id)
);

-- A token bucket is the time at which it will be full again. One without a row is full.
CREATE TABLE club_limits (
    bucket    TEXT PRIMARY KEY,
    full_time BIGINT NOT NULL
);
