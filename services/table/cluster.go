package table

import (
	"context"
	"crypto/rand"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/redisstore"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// clusterService serves the calls of lobby and of operators. They work on a full Redis: each is a step
// towards ending a game, or starts one for which lobby has already found room.
type clusterService struct {
	clusterv1.UnimplementedTableServiceServer
	*Service
}

func (c clusterService) StartGame(ctx context.Context, request *clusterv1.StartGameRequest) (*clusterv1.StartGameResponse, error) {
	var seed engine.Seed
	rand.Read(seed[:])
	start := &storedv1.LogEntry{Act: storedv1.Act_ACT_START, Setup: request.GetSetup(), Seed: seed[:]}
	if _, err := new(game).next(entry{LogEntry: start}); err != nil {
		return nil, refusal.BadRequest.New("The game cannot start: %v.", err)
	}
	g, err := c.change(redisstore.EvenIfFull(ctx), request.GetSetup().GetTableId(), func(g *game) (*storedv1.LogEntry, error) {
		if g.started() {
			return nil, nil
		}
		return start, nil
	})
	return &clusterv1.StartGameResponse{Status: g.status()}, err
}

func (c clusterService) ForfeitSeat(ctx context.Context, request *clusterv1.ForfeitSeatRequest) (*clusterv1.ForfeitSeatResponse, error) {
	g, err := c.changeInPlay(ctx, request.GetTableId(), func(g *game) *storedv1.LogEntry {
		if at := g.seatOf(request.GetUserId()); at != spectator {
			return &storedv1.LogEntry{Act: storedv1.Act_ACT_LEAVE, Seat: uint32(at)}
		}
		return nil
	})
	return &clusterv1.ForfeitSeatResponse{Status: g.status()}, err
}

func (c clusterService) GetGameStatus(ctx context.Context, request *clusterv1.GetGameStatusRequest) (*clusterv1.GetGameStatusResponse, error) {
	g, err := c.changeInPlay(ctx, request.GetTableId(), nil)
	return &clusterv1.GetGameStatusResponse{Status: g.status()}, err
}

func (c clusterService) ShowGame(ctx context.Context, request *clusterv1.ShowGameRequest) (*clusterv1.ShowGameResponse, error) {
	g, err := c.changeInPlay(ctx, request.GetTableId(), nil)
	return &clusterv1.ShowGameResponse{Snapshot: g.snapshot(spectator, c.env.Redis.Now())}, err
}

func (c clusterService) CancelGame(ctx context.Context, request *clusterv1.CancelGameRequest) (*clusterv1.CancelGameResponse, error) {
	_, err := c.changeInPlay(ctx, request.GetTableId(), func(*game) *storedv1.LogEntry {
		return endEntry(gamev1.EndReason_END_REASON_CANCELLED)
	})
	return &clusterv1.CancelGameResponse{}, err
}

// changeInPlay changes a game unless it is over. With no decide it only reads it.
func (s *Service) changeInPlay(ctx context.Context, tableID string, decide func(*game) *storedv1.LogEntry) (game, error) {
	return s.change(redisstore.EvenIfFull(ctx), tableID, func(g *game) (*storedv1.LogEntry, error) {
		switch {
		case !g.started():
			return nil, errNoSuchTable
		case g.ended() || decide == nil:
			return nil, nil
		}
		return decide(g), nil
	})
}
