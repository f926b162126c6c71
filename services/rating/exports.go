package rating

import (
	"context"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/paging"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
)

const (
	// exportBatch is how many games an export holds, without their hands, while it waits for its client.
	exportBatch = 25
	// exportReadTime bounds each read, since a stream has no deadline of its own.
	exportReadTime = 10 * time.Second

	maxUserExports    = 4
	maxReplicaExports = 200
)

// ExportGames implements the call of that name. Each read is over before anything is sent, so a slow
// client holds no connection to the database.
func (s *Service) ExportGames(req *ratingv1.ExportGamesRequest, stream ratingv1.RatingService_ExportGamesServer) error {
	ctx, after := stream.Context(), beforeAllGames
	if !paging.ReadToken(req.GetCursor(), &after) {
		return refusal.BadPageToken.New("Send the last cursor unchanged, or leave it out to start again.")
	}
	userID := auth.CallerOf(ctx).UserID
	if err := s.exports.begin(userID); err != nil {
		return err
	}
	defer s.exports.end(userID)

	send := s.sendGames
	if req.GetCsv() {
		send = sendCSV
	}
	if req.GetCsv() && req.GetCursor() == "" {
		if err := stream.Send(csvMessage(csvHeading(), after)); err != nil {
			return err
		}
	}
	for {
		games, err := s.nextToExport(ctx, userID, after)
		if err != nil || len(games) == 0 {
			return err
		}
		if err := send(stream, games); err != nil {
			return err
		}
		after = positionOf(games[len(games)-1])
	}
}

func (s *Service) nextToExport(ctx context.Context, userID string, after gamePosition) ([]*ratingv1.Game, error) {
	ctx, cancel := context.WithTimeout(ctx, exportReadTime)
	defer cancel()
	games, err := s.gamesOf(ctx, userID, after, exportBatch)
	if err != nil {
		return nil, err
	}
	return games, s.fillNames(ctx, games...)
}

// sendGames sends each game with its hands, which it reads one game at a time.
func (s *Service) sendGames(stream ratingv1.RatingService_ExportGamesServer, games []*ratingv1.Game) error {
	for _, summary := range games {
		ctx, cancel := context.WithTimeout(stream.Context(), exportReadTime)
		game, err := s.wholeGame(ctx, summary.GetTableId())
		cancel()
		if err != nil {
			return err
		}
		named := proto.CloneOf(summary)
		named.Hands = game.GetHands()
		if err := stream.Send(&ratingv1.ExportGamesResponse{
			Content: &ratingv1.ExportGamesResponse_Game{Game: named}, Cursor: paging.Token(positionOf(game)),
		}); err != nil {
			return err
		}
	}
	return nil
}

func sendCSV(stream ratingv1.RatingService_ExportGamesServer, games []*ratingv1.Game) error {
	return stream.Send(csvMessage(csvLines(auth.CallerOf(stream.Context()).UserID, games), positionOf(games[len(games)-1])))
}

func csvMessage(lines string, last gamePosition) *ratingv1.ExportGamesResponse {
	return &ratingv1.ExportGamesResponse{Content: &ratingv1.ExportGamesResponse_Csv{Csv: lines}, Cursor: paging.Token(last)}
}

// exports counts the exports that are running on this replica.
type exports struct {
	mu     sync.Mutex
	byUser map[string]int
	total  int
}

func (e *exports) begin(userID string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case e.byUser[userID] >= maxUserExports:
		return refusal.RateLimited.New("You have %d exports running; let one finish, or close it.", maxUserExports).RetryAfter(5 * time.Second)
	case e.total >= maxReplicaExports:
		return refusal.Overloaded.New("The server is busy with other exports; try again in a moment.").RetryAfter(5 * time.Second)
	}
	e.byUser[userID]++
	e.total++
	return nil
}

func (e *exports) end(userID string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.total--
	if e.byUser[userID]--; e.byUser[userID] == 0 {
		delete(e.byUser, userID)
	}
}
