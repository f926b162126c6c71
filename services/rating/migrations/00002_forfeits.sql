-- +goose Up

-- Those of a player's games that moved their rating, but do not count towards the leaderboard.
ALTER TABLE rating_players ADD COLUMN uncounted_games BIGINT NOT NULL DEFAULT 0;

-- The two have both finished a game together, so each is among the other's opponents.
ALTER TABLE rating_meetings ADD COLUMN counted BOOLEAN NOT NULL DEFAULT TRUE;

-- For erasing a deleted account's meetings.
CREATE INDEX rating_meetings_second ON rating_meetings (second_id);
