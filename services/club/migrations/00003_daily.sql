-- +goose Up

-- A day is counted from 1970-01-01, in UTC.
CREATE TABLE club_daily_seeds (
    day  BIGINT PRIMARY KEY,
    seed BYTEA NOT NULL
);

CREATE TABLE club_daily_tries (
    user_id  TEXT NOT NULL,
    day      BIGINT NOT NULL,
    table_id TEXT NOT NULL UNIQUE,
    guest    BOOLEAN NOT NULL,
    state    BIGINT NOT NULL DEFAULT 0, -- a corazones.tournament.v1.DailyState; 0 until lobby is known to have seated them
    total    BIGINT NOT NULL DEFAULT 0,
    end_time BIGINT NOT NULL DEFAULT 0, -- 0 until the result is in
    rankable BOOLEAN NOT NULL DEFAULT FALSE, -- finished within its day, and not by a guest
    ranked   BOOLEAN NOT NULL DEFAULT FALSE, -- rankable, and its user was neither banned nor deleted when last seen
    PRIMARY KEY (user_id, day)
);
CREATE INDEX club_daily_tries_ranked ON club_daily_tries (day, total, end_time, user_id) WHERE ranked;
CREATE INDEX club_daily_tries_open ON club_daily_tries (day, user_id) WHERE state < 2;

-- How many ranked tries have each total, from which any place follows without counting them.
CREATE TABLE club_daily_totals (
    day   BIGINT NOT NULL,
    total BIGINT NOT NULL,
    tries BIGINT NOT NULL,
    PRIMARY KEY (day, total)
);
