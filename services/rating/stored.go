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

// insertGame stores a game and enters it in its players' histories, or returns errRepeat.
func insertGame(ctx context.Context, tx *sql.Tx, game *ratingv1.Game) error {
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
		if _, err := tx.ExecContext(ctx, `INSERT INTO rating_seats (user_id, end_time, table_id, private) VALUES ($1, $2, $3, $4)`,
			id, endTime(game), game.GetTableId(), game.GetPrivate()); err != nil {
			return err
		}
	}
	return nil
}
