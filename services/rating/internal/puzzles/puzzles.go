// Package puzzles keeps each person's mistakes, and says when each is to be tried again.
package puzzles

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

const (
	// kept is how many puzzles a person may have: those of their latest games, and within a game the costliest.
	kept   = 200
	listed = 20

	day        = 24 * time.Hour
	afterWrong = day
)

// afterRight has the gap after each right answer in a row. One more retires the puzzle.
var afterRight = []time.Duration{3 * day, 10 * day}

// Add makes a puzzle, due now, of each mistake among the decisions that a person made in a game.
func Add(ctx context.Context, tx *sql.Tx, userID string, game *ratingv1.Game, own *ratingv1.Review, now time.Time) error {
	for _, d := range own.GetDecisions() {
		if d.GetVerdict() != ratingv1.Verdict_VERDICT_MISTAKE && d.GetVerdict() != ratingv1.Verdict_VERDICT_BLUNDER {
			continue
		}
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO rating_puzzles (user_id, table_id, hand_number, play_number, seat, end_time, cost, due_time)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`, userID, game.GetTableId(), d.GetHandNumber(), d.GetPlayNumber(),
			int32(own.GetSeat()), game.GetEndTime().AsTime().UnixMilli(), d.GetCost(), now.UnixMilli()); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `
		DELETE FROM rating_puzzles WHERE user_id = $1 AND (table_id, hand_number, play_number) NOT IN (
			SELECT table_id, hand_number, play_number FROM rating_puzzles WHERE user_id = $1 ORDER BY end_time DESC, cost DESC LIMIT $2)`, userID, kept)
	return err
}

// List returns a person's puzzles that are due.
func List(ctx context.Context, db sqlstore.Querier, userID string, now time.Time) (*ratingv1.ListPuzzlesResponse, error) {
	type row struct {
		puzzle  *ratingv1.Puzzle
		dueTime int64
	}
	rows, err := sqlstore.Select(ctx, db, func(r *row) []any {
		r.puzzle = new(ratingv1.Puzzle)
		return []any{&r.puzzle.TableId, &r.puzzle.Seat, &r.puzzle.HandNumber, &r.puzzle.PlayNumber, &r.dueTime}
	}, `SELECT table_id, seat, hand_number, play_number, due_time FROM rating_puzzles WHERE user_id = $1
		ORDER BY due_time, cost DESC, table_id, hand_number, play_number`, userID)
	list := new(ratingv1.ListPuzzlesResponse)
	for _, r := range rows {
		if r.dueTime > now.UnixMilli() {
			list.NextTime = convert.Time(r.dueTime)
			break
		}
		if list.DueCount++; list.GetDueCount() <= listed {
			list.Puzzles = append(list.Puzzles, r.puzzle)
		}
	}
	return list, err
}

// Answer puts off or retires a puzzle, if it is the person's and is due.
func Answer(ctx context.Context, db sqlstore.Querier, userID string, puzzle *ratingv1.Puzzle, right bool, now time.Time) error {
	// The writes repeat the condition, so of two answers at once only one counts.
	const isDue = ` WHERE user_id = $1 AND table_id = $2 AND hand_number = $3 AND play_number = $4 AND seat = $5 AND due_time <= $6`
	args := []any{userID, puzzle.GetTableId(), puzzle.GetHandNumber(), puzzle.GetPlayNumber(), int32(puzzle.GetSeat()), now.UnixMilli()}
	var streak int
	err := db.QueryRowContext(ctx, `SELECT streak FROM rating_puzzles`+isDue, args...).Scan(&streak)
	putOff := func(gap time.Duration, streak int) error {
		_, err := db.ExecContext(ctx, `UPDATE rating_puzzles SET due_time = $7, streak = $8`+isDue, append(args, now.Add(gap).UnixMilli(), streak)...)
		return err
	}
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	case !right:
		return putOff(afterWrong, 0)
	case streak < len(afterRight):
		return putOff(afterRight[streak], streak+1)
	default:
		_, err = db.ExecContext(ctx, `DELETE FROM rating_puzzles`+isDue, args...)
		return err
	}
}
