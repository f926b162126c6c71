-- +goose Up

-- A change to a club, its members or its seasons locks its row first.
CREATE TABLE club_clubs (
    id           TEXT PRIMARY KEY,
    request_key  TEXT NOT NULL UNIQUE, -- by which a retry of CreateClub finds it
    code         TEXT NOT NULL UNIQUE,
    name         TEXT NOT NULL,
    description  TEXT NOT NULL,
    listed       BOOLEAN NOT NULL,
    format       BIGINT NOT NULL,
    rules        BYTEA NOT NULL, -- a corazones.game.v1.Rules
    member_count BIGINT NOT NULL,
    create_time  BIGINT NOT NULL
);
CREATE INDEX club_clubs_by_size ON club_clubs (member_count, id) WHERE listed;

-- Everybody whom a club has known. A user's row is locked, after the club's, to count their clubs.
CREATE TABLE club_users (
    id         TEXT PRIMARY KEY,
    check_time BIGINT NOT NULL -- when account was last asked whether they still exist
);
CREATE INDEX club_users_by_check ON club_users (check_time);

-- role is a corazones.club.v1.Role. With none, the row keeps out somebody who was removed at join_micros.
CREATE TABLE club_members (
    club_id     TEXT NOT NULL REFERENCES club_clubs ON DELETE CASCADE,
    user_id     TEXT NOT NULL,
    role        BIGINT NOT NULL,
    program     BOOLEAN NOT NULL,
    join_micros BIGINT NOT NULL,
    PRIMARY KEY (club_id, user_id)
);
CREATE INDEX club_members_by_user ON club_members (user_id);
CREATE INDEX club_members_by_role ON club_members (club_id, role, join_micros);

-- Memberships that ended lately, so that nobody gets out of a lost game by leaving the club.
CREATE TABLE club_departures (
    club_id      TEXT NOT NULL REFERENCES club_clubs ON DELETE CASCADE,
    user_id      TEXT NOT NULL,
    join_micros  BIGINT NOT NULL,
    leave_micros BIGINT NOT NULL
);
CREATE INDEX club_departures_by_member ON club_departures (club_id, user_id);

-- The table that each recent SeatMembers asked for.
CREATE TABLE club_seatings (
    request_key TEXT PRIMARY KEY,
    table_id    TEXT NOT NULL,
    create_time BIGINT NOT NULL
);

CREATE TABLE club_seasons (
    id         TEXT PRIMARY KEY,
    club_id    TEXT NOT NULL REFERENCES club_clubs ON DELETE CASCADE,
    name       TEXT NOT NULL,
    start_time BIGINT NOT NULL,
    end_time   BIGINT NOT NULL
);
CREATE INDEX club_seasons_by_club ON club_seasons (club_id);

-- What each of a club's games gave to each member, in a season or not.
CREATE TABLE club_game_scores (
    table_id    TEXT NOT NULL,
    user_id     TEXT NOT NULL,
    club_id     TEXT NOT NULL REFERENCES club_clubs ON DELETE CASCADE,
    end_time    BIGINT NOT NULL,
    half_points BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    card_points BIGINT NOT NULL,
    PRIMARY KEY (table_id, user_id)
);
CREATE INDEX club_game_scores_by_time ON club_game_scores (club_id, end_time);
CREATE INDEX club_game_scores_by_user ON club_game_scores (user_id);

-- The sums of those between each season's dates.
CREATE TABLE club_season_scores (
    season_id   TEXT NOT NULL REFERENCES club_seasons ON DELETE CASCADE,
    user_id     TEXT NOT NULL,
    half_points BIGINT NOT NULL,
    games       BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    card_points BIGINT NOT NULL,
    PRIMARY KEY (season_id, user_id)
);
CREATE INDEX club_season_scores_by_user ON club_season_scores (user_id);

-- A token bucket is the time at which it will be full again. One without a row is full.
CREATE TABLE club_limits (
    bucket    TEXT PRIMARY KEY,
    full_time BIGINT NOT NULL
);
