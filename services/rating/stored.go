package rating

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// storedGame is a row of rating_games.
type storedGame struct {
	format         uint32
	summary, hands []byte
}

func encode(game *ratingv1.Game) (storedGame, error) {
	version, hands := format.Of(game), &ratingv1.Game{Hands: game.GetHands()}
	game.Hands = nil
	defer func() { game.Hands = hands.GetHands() }()

	// Marshal's empty result is not nil, so a game without hands does not store NULL.
	summaryBytes, summaryErr := proto.Marshal(game)
	handsBytes, handsErr := proto.Marshal(hands)
	return storedGame{version, summaryBytes, handsBytes}, errors.Join(summaryErr, handsErr)
}

func (g storedGame) decode() (*ratingv1.Game, error) {
	if err := format.Check(g.format); err != nil {
		return nil, fmt.Errorf("a game in rating_games: %w", err)
	}
	// Two messages end to end read as one.
	game := new(ratingv1.Game)
	if err := proto.Unmarshal(append(g.summary, g.hands...), game); err != nil {
		return nil, fmt.Errorf("%w: a game in rating_games: %w", sqlstore.ErrBadData, err)
	}
	return game, nil
}

// selectGames runs a query for the format and the summary of games, and returns them without their hands or names.
func (s *Service) selectGames(ctx context.Context, query string, args ...any) ([]*ratingv1.Game, error) {
	rows, err := sqlstore.Select(ctx, s.db, func(g *storedGame) []any { return []any{&g.format, &g.summary} }, query, args...)
	if err != nil {
		return nil, err
	}
	games := make([]*ratingv1.Game, len(rows))
	for i, row := range rows {
		if games[i], err = row.decode(); err != nil {
			return nil, err
		}
	}
	return games, nil
}

// wholeGame returns a game with its hands and without its names, or sql.ErrNoRows.
func (s *Service) wholeGame(ctx context.Context, tableID string) (*ratingv1.Game, error) {
	var stored storedGame
	if err := s.db.QueryRowContext(ctx, `SELECT format, summary, hands FROM rating_games WHERE table_id = $1`, tableID).
		Scan(&stored.format, &stored.summary, &stored.hands); err != nil {
		return nil, err
	}
	return stored.decode()
}

// insertGame stores a game and enters it in its players' histories, or returns errRepeat.
func insertGame(ctx context.Context, tx *sql.Tx, game *ratingv1.Game) error {
	// Labels come from account when a game is shown. Without them, every version can read it.
	for _, p := range everybody(game) {
		p.Guest, p.Program = false, false
	}
	stored, err := encode(game)
	if err != nil {
		return err
	}
	err = tx.QueryRowContext(ctx, `
		INSERT INTO rating_games (table_id, format, summary, hands) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING RETURNING table_id`, game.GetTableId(), stored.format, stored.summary, stored.hands).Scan(new(string))
	if errors.Is(err, sql.ErrNoRows) {
		return errRepeat
	} else if err != nil {
		return err
	}
	for _, id := range people(game) {
		if _, err := tx.ExecContext(ctx, `
			INSERT INTO rating_seats (user_id, end_time, table_id, private, unfinished, daily_date) VALUES ($1, $2, $3, $4, $5, $6)`,
			id, endTime(game), game.GetTableId(), game.GetPrivate() || dailyDate(game) != "", !finished(game), dailyDate(game)); err != nil {
			return err
		}
	}
	return nil
}
