-- +goose Up

-- The UTC day whose daily deal the game is. Such a seat is also marked private, so that a version that knows
-- nothing of this column lists the game to nobody else.
ALTER TABLE rating_seats ADD COLUMN daily_date TEXT NOT NULL DEFAULT '';
CREATE INDEX rating_daily_games ON rating_seats (user_id, daily_date) WHERE daily_date <> '';
