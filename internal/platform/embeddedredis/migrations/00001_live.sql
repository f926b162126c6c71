-- +goose Up
-- One row. clock is the milliseconds for which the store has run, over all its starts.
CREATE TABLE live_store (
    version INTEGER NOT NULL,
    clock   INTEGER NOT NULL
);
INSERT INTO live_store VALUES (1, 0);

-- kind is what Redis's TYPE says. expiry is a time on the clock, or NULL for never. A key whose expiry has
-- come does not exist, though its rows may stay for a while, beside those of a new key with the same name.
CREATE TABLE live_keys (
    id     INTEGER PRIMARY KEY,
    name   BLOB NOT NULL,
    kind   TEXT NOT NULL,
    expiry INTEGER
);
CREATE INDEX live_keys_by_expiry ON live_keys (expiry) WHERE expiry IS NOT NULL;

-- kind     field                      value
-- string   empty                      the string
-- list     integers, one apart        an element
-- hash     a field                    its value
-- set      a member                   empty
-- zset     a member                   its score, in decimal
CREATE TABLE live_items (
    key_id INTEGER NOT NULL REFERENCES live_keys ON DELETE CASCADE,
    field  NOT NULL,
    value  BLOB NOT NULL,
    PRIMARY KEY (key_id, field)
) WITHOUT ROWID;
