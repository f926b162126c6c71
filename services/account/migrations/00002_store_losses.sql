-- +goose Up

-- One row, which names this database and counts its changes. Lobby keeps a copy in Redis.
CREATE TABLE store_mark (
    only_row    BIGINT PRIMARY KEY,
    database_id TEXT NOT NULL,
    generation  BIGINT NOT NULL,
    activity    BIGINT NOT NULL, -- a sum that changes with any session, as it was at that generation
    redis_id    TEXT NOT NULL    -- the Redis that has the copy
);

-- When each kind of lost data was last noticed.
CREATE TABLE store_losses (
    kind        TEXT PRIMARY KEY,
    notice_time BIGINT NOT NULL
);
