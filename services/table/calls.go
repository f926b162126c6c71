package table

import (
	"context"
	"errors"

	clusterv1 "github.com/corazones-online/corazones/internal/api/cluster/v1"
	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/table/internal/game"
	"github.com/corazones-online/corazones/services/table/internal/live"
)

// Ready says that the caller is ready for the first deal, or back.
func (s *Service) Ready(ctx context.Context, request *tablev1.ReadyRequest) (*tablev1.ReadyResponse, error) {
	if len(request.GetCut()) > engine.MaxCut {
		return nil, refusal.BadCut.New("The cut has %d bytes; send at most %d.", len(request.GetCut()), engine.MaxCut)
	}
	_, err := s.asPlayer(ctx, request.GetTableId(), func(g *game.Game, at engine.Seat) (*storedv1.LogEntry, error) {
		return g.Ready(at, request.GetCut()), nil
	})
	return &tablev1.ReadyResponse{}, err
}

// PassCards gives three cards away.
func (s *Service) PassCards(ctx context.Context, request *tablev1.PassCardsRequest) (*tablev1.PassCardsResponse, error) {
	cards, err := convert.EngineCards(request.GetCards())
	if err != nil {
		return nil, err
	}
	if cards.Len() != 3 {
		return nil, refusal.Explain(engine.ErrMustPassThree)
	}
	return &tablev1.PassCardsResponse{}, s.answer(ctx, request.GetTableId(), request.GetTurn(), storedv1.Act_ACT_PASS, cards)
}

// PlayCard plays a card.
func (s *Service) PlayCard(ctx context.Context, request *tablev1.PlayCardRequest) (*tablev1.PlayCardResponse, error) {
	card, err := convert.EngineCard(request.GetCard())
	if err != nil {
		return nil, err
	}
	return &tablev1.PlayCardResponse{}, s.answer(ctx, request.GetTableId(), request.GetTurn(), storedv1.Act_ACT_PLAY, engine.CardsOf(card))
}

// GetHint returns the expert's choice for the caller's open decision.
func (s *Service) GetHint(ctx context.Context, request *tablev1.GetHintRequest) (*tablev1.GetHintResponse, error) {
	g, err := s.asPlayer(ctx, request.GetTableId(), (*game.Game).Hint)
	if err != nil {
		return nil, err
	}
	hint := s.bots.Hint(ctx, g, g.SeatOf(auth.CallerOf(ctx).UserID))
	return &tablev1.GetHintResponse{Cards: convert.Cards(hint.Cards), Turn: g.Turn.String(), Options: convert.Options(hint.Options)}, nil
}

// Pause stops the clock and the bots.
func (s *Service) Pause(ctx context.Context, request *tablev1.PauseRequest) (*tablev1.PauseResponse, error) {
	_, err := s.asPlayer(ctx, request.GetTableId(), (*game.Game).Pause)
	return &tablev1.PauseResponse{}, err
}

// Resume ends a pause.
func (s *Service) Resume(ctx context.Context, request *tablev1.ResumeRequest) (*tablev1.ResumeResponse, error) {
	_, err := s.asPlayer(ctx, request.GetTableId(), (*game.Game).Resume)
	return &tablev1.ResumeResponse{}, err
}

// WatchTable streams a table.
func (s *Service) WatchTable(request *tablev1.WatchTableRequest, stream tablev1.TableService_WatchTableServer) error {
	userID := auth.CallerOf(stream.Context()).UserID
	return s.games.Watch(stream.Context(), request, live.Viewer{UserID: userID, Send: stream.Send, CheckTable: func(ctx context.Context) error {
		_, err := s.env.Lobby.CheckTable(ctx, &clusterv1.CheckTableRequest{TableId: request.GetTableId(), UserId: userID, Code: request.GetCode()})
		return err
	}})
}

func (s *Service) answer(ctx context.Context, tableID, turn string, act storedv1.Act, cards engine.Cards) error {
	var seat engine.Seat
	_, err := s.asPlayer(ctx, tableID, func(g *game.Game, at engine.Seat) (*storedv1.LogEntry, error) {
		seat = at
		return g.Answer(at, turn, act, cards)
	})
	if !errors.Is(err, game.ErrStaleTurn) {
		return err
	}
	asked := game.ParsePosition(turn)
	if asked.Entries == 0 {
		return err
	}
	// The log knows how that turn was answered, however long ago. The same answer is a repeat.
	log, _, err := s.store.ReadAfter(ctx, tableID, asked)
	if err != nil {
		return err
	}
	for _, e := range log {
		if e.GetSeat() == uint32(seat) && e.GetCards() != 0 {
			if e.GetCards() == uint64(cards) {
				return nil
			}
			break
		}
	}
	return game.ErrStaleTurn
}

// asPlayer changes a game for the caller, who must have a seat in it.
func (s *Service) asPlayer(ctx context.Context, tableID string, decide func(*game.Game, engine.Seat) (*storedv1.LogEntry, error)) (*game.Game, error) {
	userID := auth.CallerOf(ctx).UserID
	g, err := s.games.Change(ctx, tableID, func(g *game.Game) (*storedv1.LogEntry, error) {
		switch at := g.SeatOf(userID); {
		case !g.Started():
			return nil, errNotStarted
		case !g.VisibleTo(userID, ""):
			return nil, game.ErrNoSuchTable
		case at == game.Spectator:
			return nil, errNotSeated
		default:
			return decide(g, at)
		}
	})
	if errors.Is(err, errNotStarted) {
		if waiting, lobbyErr := s.env.Lobby.CheckTable(ctx, &clusterv1.CheckTableRequest{TableId: tableID, UserId: userID}); lobbyErr != nil {
			err = lobbyErr
		} else if !waiting.GetSeated() {
			err = errNotSeated
		}
	}
	return g, refusal.Explain(err)
}
