-- +goose Up

-- The club or the tournament of an act. Its name is copied, since nothing else has that of a deleted club.
ALTER TABLE audit_log ADD COLUMN subject_id TEXT NOT NULL DEFAULT '';
ALTER TABLE audit_log ADD COLUMN subject_name TEXT NOT NULL DEFAULT '';
