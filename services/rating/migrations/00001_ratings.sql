-- +goose Up

-- Every game that is over. In format 1, summary and hands are each a corazones.rating.v1.Game, and
-- together the whole of it. They are apart so that a list of games does not read the hands.
CREATE TABLE rating_games (
    table_id TEXT PRIMARY KEY,
    format   BIGINT NOT NULL,
    summary  BYTEA NOT NULL,
    hands    BYTEA NOT NULL
);

-- Who played in which game, in the order of a player's history.
CREATE TABLE rating_seats (
    user_id  TEXT NOT NULL,
    end_time BIGINT NOT NULL,
    table_id TEXT NOT NULL,
    private  BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, end_time, table_id)
);

-- A player's row is also the lock on their meetings, points and totals.
CREATE TABLE rating_players (
    user_id            TEXT PRIMARY KEY,
    value              DOUBLE PRECISION NOT NULL,
    deviation          DOUBLE PRECISION NOT NULL,
    games              BIGINT NOT NULL DEFAULT 0,
    practice_value     DOUBLE PRECISION NOT NULL,
    practice_deviation DOUBLE PRECISION NOT NULL,
    practice_games     BIGINT NOT NULL DEFAULT 0,
    opponents          BIGINT NOT NULL DEFAULT 0, -- different people met in rated games
    rated_time         BIGINT NOT NULL DEFAULT 0, -- the end of the latest rated game
    listed             BOOLEAN NOT NULL DEFAULT FALSE -- on the leaderboard, when last checked
);
CREATE INDEX rating_leaderboard ON rating_players (value, user_id) WHERE listed;

-- Pairs who have met in rated games. first_id sorts before second_id.
CREATE TABLE rating_meetings (
    first_id  TEXT NOT NULL,
    second_id TEXT NOT NULL,
    recent    DOUBLE PRECISION NOT NULL, -- their meetings, each faded to what it counted at last_time
    last_time BIGINT NOT NULL,
    PRIMARY KEY (first_id, second_id)
);

-- The latest points of each rating's history.
CREATE TABLE rating_points (
    user_id   TEXT NOT NULL,
    practice  BOOLEAN NOT NULL,
    games     BIGINT NOT NULL,
    value     DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    end_time  BIGINT NOT NULL,
    table_id  TEXT NOT NULL,
    private   BOOLEAN NOT NULL,
    PRIMARY KEY (user_id, practice, games)
);

-- Totals over a player's finished games, the rated ones and the others apart.
CREATE TABLE rating_totals (
    user_id  TEXT NOT NULL,
    rated    BOOLEAN NOT NULL,
    games    BIGINT NOT NULL,
    wins     BIGINT NOT NULL,
    forfeits BIGINT NOT NULL,
    moons    BIGINT NOT NULL,
    hands    BIGINT NOT NULL,
    points   BIGINT NOT NULL,
    PRIMARY KEY (user_id, rated)
);
