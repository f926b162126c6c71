package rating

import (
	"context"
	"database/sql"
	"errors"
	"math"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/ids"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/rpc"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

var (
	errNoSuchGame   = refusal.NoSuchGame.New("No game that you may see has that table_id. If it has just ended, ask again in a moment.")
	errNoPublicGame = refusal.BadToken.New("No public game has that table_id; if it is a private one of yours, log in.").
			With(map[string]string{"no_public_game": "true"})
)

// GetGame implements the call of that name.
func (s *Service) GetGame(ctx context.Context, req *ratingv1.GetGameRequest) (*ratingv1.GetGameResponse, error) {
	game, err := s.requestedGame(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := s.fillNames(ctx, game); err != nil {
		return nil, err
	}
	return &ratingv1.GetGameResponse{Game: game}, nil
}

// gameRequest is a request about one game, which may come without a token.
type gameRequest interface {
	GetTableId() string
	GetRegistrationCode() string
}

// requestedGame returns a game without its names, or refuses a caller who may not see it.
func (s *Service) requestedGame(ctx context.Context, req gameRequest) (*ratingv1.Game, error) {
	callerID, hidden := auth.CallerOf(ctx).UserID, errNoSuchGame
	if callerID == "" {
		if err := s.admitVisitor(ctx, req.GetRegistrationCode()); err != nil {
			return nil, err
		}
		hidden = errNoPublicGame
	}
	if !ids.Valid(req.GetTableId()) {
		return nil, hidden
	}
	game, err := s.wholeGame(ctx, req.GetTableId())
	if errors.Is(err, sql.ErrNoRows) {
		return nil, hidden
	} else if err != nil {
		return nil, err
	}
	if may, err := s.maySee(ctx, callerID, game); err != nil {
		return nil, err
	} else if !may {
		return nil, hidden
	}
	return game, nil
}

// admitVisitor asks account whether somebody without a token may look in.
func (s *Service) admitVisitor(ctx context.Context, registrationCode string) error {
	_, err := s.account.AdmitVisitor(ctx, &clusterv1.AdmitVisitorRequest{RegistrationCode: registrationCode, Network: rpc.Network(rpc.OriginOf(ctx).Addr)})
	if status.Code(err) == codes.Unimplemented { // the first release, which admits nobody
		return refusal.BadToken.New("Log in to see this game.")
	}
	return err
}

// gamePosition is a game's place in a list that runs from the latest.
type gamePosition struct {
	EndTime int64
	TableID string
}

// beforeAllGames is the position at which such a list starts.
var beforeAllGames = gamePosition{EndTime: math.MaxInt64}

func positionOf(game *ratingv1.Game) gamePosition {
	return gamePosition{endTime(game), game.GetTableId()}
}

// ListGames implements the call of that name.
func (s *Service) ListGames(ctx context.Context, req *ratingv1.ListGamesRequest) (*ratingv1.ListGamesResponse, error) {
	after := beforeAllGames
	size, err := paging.Read(req, &after)
	if err != nil {
		return nil, err
	}
	userID := req.GetUserId()
	if userID == "" {
		userID = auth.CallerOf(ctx).UserID
	} else if _, err := s.user(ctx, userID); err != nil {
		return nil, err
	}
	games, err := s.gamesOf(ctx, userID, after, size+1)
	if err != nil {
		return nil, err
	}
	games, token := paging.Cut(games, size, positionOf)
	if err := s.fillNames(ctx, games...); err != nil {
		return nil, err
	}
	return &ratingv1.ListGamesResponse{Games: games, NextPageToken: token}, nil
}

// gamesOf returns up to count of a user's games that follow a position, and that the caller may know of.
func (s *Service) gamesOf(ctx context.Context, userID string, after gamePosition, count int) ([]*ratingv1.Game, error) {
	return s.selectGames(ctx, `
		SELECT format, summary FROM rating_seats this JOIN rating_games USING (table_id)
		WHERE user_id = $1 AND (end_time, this.table_id) < ($3, $4) AND (`+visibleToCaller+` OR `+dailyIsOpen("this.daily_date", "$6")+`)
		ORDER BY end_time DESC, this.table_id DESC LIMIT $5`, userID, auth.CallerOf(ctx).UserID, after.EndTime, after.TableID, count, today())
}
