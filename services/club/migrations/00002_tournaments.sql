-- +goose Up

-- A time of 0 means none. Every change to a tournament, its entrants, rounds or tables first locks its row here.
CREATE TABLE club_tournaments (
    id              TEXT PRIMARY KEY,
    club_id         TEXT NOT NULL, -- empty for the whole server; the games of a deleted club must still be stopped
    organiser_id    TEXT NOT NULL,
    kind            BIGINT NOT NULL, -- a corazones.tournament.v1.Format
    format          BIGINT NOT NULL,
    rules           BYTEA NOT NULL, -- a corazones.game.v1.Rules
    secrets         BYTEA, -- 32 bytes for each duplicate round
    turn_millis     BIGINT NOT NULL,
    break_millis    BIGINT NOT NULL,
    allow_programs  BOOLEAN NOT NULL,
    time_zone       TEXT NOT NULL,
    create_time     BIGINT NOT NULL,
    empty_weeks     BIGINT NOT NULL,
    name            TEXT NOT NULL,
    max_entrants    BIGINT NOT NULL,
    weekly          BOOLEAN NOT NULL,
    series_time     BIGINT NOT NULL,
    next_id         TEXT NOT NULL,
    state           BIGINT NOT NULL,
    cancel_cause    BIGINT NOT NULL,
    rounds          BIGINT NOT NULL,
    round           BIGINT NOT NULL,
    rounds_over     BIGINT NOT NULL,
    rounds_counted  BIGINT NOT NULL,
    start_time      BIGINT NOT NULL,
    next_round_time BIGINT NOT NULL,
    end_time        BIGINT NOT NULL,
    entrant_count   BIGINT NOT NULL,
    removed_count   BIGINT NOT NULL,
    player_count    BIGINT NOT NULL,
    playing_count   BIGINT NOT NULL,
    last_seed       BIGINT NOT NULL,
    version         BIGINT NOT NULL,
    due_time        BIGINT NOT NULL,
    lease_time      BIGINT NOT NULL DEFAULT 0 -- until then, the other replicas leave the step that is due alone
);
CREATE INDEX club_tournaments_by_club ON club_tournaments (club_id, state, end_time, id);
CREATE INDEX club_tournaments_by_organiser ON club_tournaments (organiser_id, state);
CREATE INDEX club_tournaments_by_state ON club_tournaments (state, end_time);
CREATE INDEX club_tournaments_due ON club_tournaments (due_time) WHERE due_time > 0;

CREATE TABLE club_entrants (
    tournament_id TEXT NOT NULL REFERENCES club_tournaments ON DELETE CASCADE,
    user_id       TEXT NOT NULL,
    program       BOOLEAN NOT NULL,
    cut           BYTEA,
    seed          BIGINT NOT NULL,
    state         BIGINT NOT NULL,
    score_sum     DOUBLE PRECISION NOT NULL,
    tiebreak      BIGINT NOT NULL,
    card_points   BIGINT NOT NULL,
    played        BIGINT NOT NULL,
    missed        BIGINT NOT NULL,
    table_id      TEXT NOT NULL, -- where they last had a seat
    table_round   BIGINT NOT NULL,
    won           BOOLEAN NOT NULL,
    sort_key      BIGINT NOT NULL, -- follows from score_sum; lower is better
    PRIMARY KEY (tournament_id, user_id)
);
-- Without the removed. Being partial also keeps PostgreSQL from searching it for one entrant, which it would do for a
-- tournament that is newer than its statistics.
CREATE INDEX club_entrants_standings ON club_entrants (tournament_id, sort_key, tiebreak, seed) WHERE state <> 4;
CREATE INDEX club_entrants_by_user ON club_entrants (user_id);

CREATE TABLE club_rounds (
    tournament_id TEXT NOT NULL REFERENCES club_tournaments ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    format        BIGINT NOT NULL,
    round         BYTEA NOT NULL, -- a corazones.tournament.v1.Round, with its secret and seed from the start
    PRIMARY KEY (tournament_id, number)
);

CREATE TABLE club_round_tables (
    id            TEXT PRIMARY KEY,
    tournament_id TEXT NOT NULL REFERENCES club_tournaments ON DELETE CASCADE,
    round         BIGINT NOT NULL,
    number        BIGINT NOT NULL,
    north_id      TEXT NOT NULL, -- who is to play; empty for a bot
    east_id       TEXT NOT NULL,
    south_id      TEXT NOT NULL,
    west_id       TEXT NOT NULL,
    state         BIGINT NOT NULL,
    give_up_time  BIGINT NOT NULL,
    format        BIGINT NOT NULL,
    game          BYTEA -- a corazones.stored.v1.TournamentGame
);
CREATE UNIQUE INDEX club_round_tables_by_round ON club_round_tables (tournament_id, round, number);

-- The results of duplicate games, until rating has them. While its round is sealed, a result has no due_time.
CREATE TABLE club_held_results (
    table_id      TEXT PRIMARY KEY,
    tournament_id TEXT NOT NULL,
    due_time      BIGINT NOT NULL,
    format        BIGINT NOT NULL,
    result        BYTEA NOT NULL -- a corazones.cluster.v1.GameResult
);
CREATE INDEX club_held_results_by_tournament ON club_held_results (tournament_id);
CREATE INDEX club_held_results_due ON club_held_results (due_time) WHERE due_time > 0;
