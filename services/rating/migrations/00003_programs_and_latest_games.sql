-- +goose Up

-- A program plays on this account, so "listed" means on the programs' ladder, and not on the people's.
ALTER TABLE rating_players ADD COLUMN program BOOLEAN NOT NULL DEFAULT FALSE;
-- The end of the latest practice game.
ALTER TABLE rating_players ADD COLUMN practice_time BIGINT NOT NULL DEFAULT 0;
-- On the ladder of programs against bots, when last checked.
ALTER TABLE rating_players ADD COLUMN practice_listed BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX rating_programs_ladder ON rating_players (value, user_id) WHERE listed AND program;
CREATE INDEX rating_practice_ladder ON rating_players (practice_value, user_id) WHERE practice_listed;

-- The game is known not to have been played to its end. The first release never says so.
ALTER TABLE rating_seats ADD COLUMN unfinished BOOLEAN NOT NULL DEFAULT FALSE;
-- It is on the seats because every version writes those, and so keeps it complete.
CREATE INDEX rating_latest_games ON rating_seats (end_time, table_id) WHERE NOT private AND NOT unfinished;
