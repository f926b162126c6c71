package table

import (
	"context"
	"crypto/rand"
	"fmt"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/audit"
	"github.com/corazones-online/corazones/internal/platform/format"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	accountv1 "github.com/corazones-online/corazones/pkg/api/account/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/gamelog"
)

// clusterService serves the calls of organisers and of operators. They work on a full Redis: each is a step
// towards ending a game, or starts one for which its organiser has already found room.
type clusterService struct {
	clusterv1.UnimplementedTableServiceServer
	*Service
}

func (c clusterService) StartGame(ctx context.Context, request *clusterv1.StartGameRequest) (*clusterv1.StartGameResponse, error) {
	status, err := c.start(ctx, request.GetSetup())
	return &clusterv1.StartGameResponse{Status: status}, err
}

func (c clusterService) SubmitSetup(ctx context.Context, request *clusterv1.SubmitSetupRequest) (*clusterv1.SubmitSetupResponse, error) {
	if err := format.Check(request.GetVersion()); err != nil {
		return nil, fmt.Errorf("a game's setup: %w", err)
	}
	status, err := c.start(ctx, request.GetSetup())
	return &clusterv1.SubmitSetupResponse{Status: status}, err
}

func (c clusterService) start(ctx context.Context, setup *clusterv1.GameSetup) (*clusterv1.GameStatus, error) {
	var seed engine.Seed
	rand.Read(seed[:])
	first, err := game.Start(setup, seed)
	if err != nil {
		return nil, refusal.BadRequest.New("The game cannot start: %v.", err)
	}
	for _, name := range setup.GetToldRoles() {
		if c.outboxes[name] == nil {
			// Not a refusal, so that the organiser tries again and may reach a newer replica.
			return nil, fmt.Errorf("a game's setup: this version cannot tell %q its result", name)
		}
	}
	g, err := c.games.Change(gamelog.EvenIfFull(ctx), setup.GetTableId(), func(g *game.Game) (*storedv1.LogEntry, error) {
		if g.Started() {
			return nil, nil
		}
		return first, nil
	})
	if err != nil {
		return nil, err
	}
	return g.Status(), nil
}

func (c clusterService) ForfeitSeat(ctx context.Context, request *clusterv1.ForfeitSeatRequest) (*clusterv1.ForfeitSeatResponse, error) {
	g, err := c.changeInPlay(ctx, request.GetTableId(), func(g *game.Game) *storedv1.LogEntry { return g.Leave(request.GetUserId()) })
	if err != nil {
		return nil, err
	}
	return &clusterv1.ForfeitSeatResponse{Status: g.Status()}, nil
}

func (c clusterService) GiveSeat(ctx context.Context, request *clusterv1.GiveSeatRequest) (*clusterv1.GiveSeatResponse, error) {
	g, err := c.games.Change(gamelog.EvenIfFull(ctx), request.GetTableId(), func(g *game.Game) (*storedv1.LogEntry, error) {
		if !g.Started() {
			return nil, game.ErrNoSuchTable
		}
		return g.GiveSeat(request.GetPlayer())
	})
	if err != nil {
		return nil, refusal.Explain(err)
	}
	return &clusterv1.GiveSeatResponse{Status: g.Status()}, nil
}

func (c clusterService) ForgetPlayer(ctx context.Context, request *clusterv1.ForgetPlayerRequest) (*clusterv1.ForgetPlayerResponse, error) {
	_, err := c.games.Change(gamelog.EvenIfFull(ctx), request.GetTableId(), func(g *game.Game) (*storedv1.LogEntry, error) {
		return g.Forget(request.GetUserId()), nil
	})
	return &clusterv1.ForgetPlayerResponse{}, err
}

func (c clusterService) RenamePlayer(ctx context.Context, request *clusterv1.RenamePlayerRequest) (*clusterv1.RenamePlayerResponse, error) {
	_, err := c.games.Change(gamelog.EvenIfFull(ctx), request.GetTableId(), func(g *game.Game) (*storedv1.LogEntry, error) {
		return g.Rename(request.GetPlayer()), nil
	})
	return &clusterv1.RenamePlayerResponse{}, err
}

func (c clusterService) GetGameStatus(ctx context.Context, request *clusterv1.GetGameStatusRequest) (*clusterv1.GetGameStatusResponse, error) {
	g, err := c.changeInPlay(ctx, request.GetTableId(), nil)
	if err != nil {
		return nil, err
	}
	return &clusterv1.GetGameStatusResponse{Status: g.Status()}, nil
}

func (c clusterService) ShowGame(ctx context.Context, request *clusterv1.ShowGameRequest) (*clusterv1.ShowGameResponse, error) {
	g, err := c.changeInPlay(ctx, request.GetTableId(), nil)
	if err != nil {
		return nil, err
	}
	return &clusterv1.ShowGameResponse{Snapshot: g.Snapshot(game.Spectator, c.store.Now())}, nil
}

func (c clusterService) CancelGame(ctx context.Context, request *clusterv1.CancelGameRequest) (*clusterv1.CancelGameResponse, error) {
	var over bool // when last asked, so of several calls at once only one finds that it ended the game
	_, err := c.games.Change(gamelog.EvenIfFull(ctx), request.GetTableId(), func(g *game.Game) (*storedv1.LogEntry, error) {
		switch over = g.Ended(); {
		case !g.Started():
			return nil, game.ErrNoSuchTable
		case over:
			return nil, nil
		}
		return g.Cancel(), nil
	})
	if err == nil && !over && !request.GetCallerRecords() {
		audit.Record(ctx, c.env, &clusterv1.RecordActRequest{Action: accountv1.Action_ACTION_END_TABLE, TableId: request.GetTableId()})
	}
	return &clusterv1.CancelGameResponse{AlreadyOver: over}, err
}

// changeInPlay changes a game unless it is over. With no decide it only reads it.
func (c clusterService) changeInPlay(ctx context.Context, tableID string, decide func(*game.Game) *storedv1.LogEntry) (*game.Game, error) {
	return c.games.Change(gamelog.EvenIfFull(ctx), tableID, func(g *game.Game) (*storedv1.LogEntry, error) {
		switch {
		case !g.Started():
			return nil, game.ErrNoSuchTable
		case g.Ended() || decide == nil:
			return nil, nil
		}
		return decide(g), nil
	})
}
