package rating

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/sqlstore"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

// visibleToCaller is the condition that the user $2 may know of the game in the row named "this".
const visibleToCaller = `(NOT this.private OR EXISTS (
	SELECT 1 FROM rating_seats own WHERE own.user_id = $2 AND own.end_time = this.end_time AND own.table_id = this.table_id))`

var errNoSuchGame = refusal.NoSuchGame.New("No game that you may see has that table_id. If it has just ended, ask again in a moment.")

// GetGame implements the call of that name.
func (s *Service) GetGame(ctx context.Context, req *ratingv1.GetGameRequest) (*ratingv1.GetGameResponse, error) {
	if !ids.Valid(req.GetTableId()) {
		return nil, errNoSuchGame
	}
	var stored storedGame
	err := s.db.QueryRowContext(ctx, `SELECT format, summary, hands FROM rating_games WHERE table_id = $1`, req.GetTableId()).
		Scan(&stored.format, &stored.summary, &stored.hands)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errNoSuchGame
	} else if err != nil {
		return nil, err
	}
	game, err := stored.decode()
	if err != nil {
		return nil, err
	}
	if game.GetPrivate() && !slices.Contains(people(game), auth.CallerOf(ctx).UserID) {
		return nil, errNoSuchGame
	}
	if err := s.fillNames(ctx, game); err != nil {
		return nil, err
	}
	return &ratingv1.GetGameResponse{Game: game}, nil
}

// ListGames implements the call of that name.
func (s *Service) ListGames(ctx context.Context, req *ratingv1.ListGamesRequest) (*ratingv1.ListGamesResponse, error) {
	type position struct {
		EndTime int64
		TableID string
	}
	after := position{EndTime: math.MaxInt64}
	size, err := paging.Read(req, &after)
	if err != nil {
		return nil, err
	}
	callerID := auth.CallerOf(ctx).UserID
	userID := req.GetUserId()
	if userID == "" {
		userID = callerID
	} else if _, err := s.user(ctx, userID); err != nil {
		return nil, err
	}
	rows, err := sqlstore.Select(ctx, s.db, func(g *storedGame) []any { return []any{&g.format, &g.summary} }, `
		SELECT format, summary FROM rating_seats this JOIN rating_games USING (table_id)
		WHERE user_id = $1 AND (end_time, this.table_id) < ($3, $4) AND `+visibleToCaller+`
		ORDER BY end_time DESC, this.table_id DESC LIMIT $5`, userID, callerID, after.EndTime, after.TableID, size+1)
	if err != nil {
		return nil, err
	}
	games := make([]*ratingv1.Game, len(rows))
	for i, row := range rows {
		if games[i], err = row.decode(); err != nil {
			return nil, err
		}
	}
	games, token := paging.Cut(games, size, func(game *ratingv1.Game) position { return position{endTime(game), game.GetTableId()} })
	if err := s.fillNames(ctx, games...); err != nil {
		return nil, err
	}
	return &ratingv1.ListGamesResponse{Games: games, NextPageToken: token}, nil
}
