-- +goose Up

-- One seat's review: a corazones.rating.v1.Review in gzip, about 1.2 KB a hand. It names nobody, so it stays for as long as its game.
CREATE TABLE rating_reviews (
    table_id TEXT NOT NULL,
    seat     BIGINT NOT NULL,
    format   BIGINT NOT NULL,
    review   BYTEA NOT NULL,
    PRIMARY KEY (table_id, seat)
);

-- What a person's own decisions cost in their latest reviewed games. private and daily_date are as in rating_seats.
-- These and the puzzles go with the player's row, so that a version that knows nothing of them erases them too.
CREATE TABLE rating_review_points (
    user_id    TEXT NOT NULL REFERENCES rating_players ON DELETE CASCADE,
    end_time   BIGINT NOT NULL,
    table_id   TEXT NOT NULL,
    private    BOOLEAN NOT NULL,
    daily_date TEXT NOT NULL,
    cost       DOUBLE PRECISION NOT NULL, -- over all the hands
    hands      BIGINT NOT NULL,
    PRIMARY KEY (user_id, end_time, table_id)
);

-- The mistakes that a person has yet to put right.
CREATE TABLE rating_puzzles (
    user_id     TEXT NOT NULL REFERENCES rating_players ON DELETE CASCADE,
    table_id    TEXT NOT NULL,
    hand_number BIGINT NOT NULL,
    play_number BIGINT NOT NULL,
    seat        BIGINT NOT NULL,
    end_time    BIGINT NOT NULL, -- of the game
    cost        DOUBLE PRECISION NOT NULL,
    due_time    BIGINT NOT NULL,
    streak      BIGINT NOT NULL DEFAULT 0, -- right answers since the last wrong one
    PRIMARY KEY (user_id, table_id, hand_number, play_number)
);
