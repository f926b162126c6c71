package table

import (
	"context"
	"errors"
	"strings"

	storedv1 "github.com/corazones-online/corazones/internal/api/stored/v1"
	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

var (
	errNoSuchTable = refusal.NoSuchTable.New("There is no such table; list the tables, or ask for your own.")
	errNotSeated   = refusal.NotSeated.New("You have no seat at this table; you can only watch it.")
	errNotStarted  = refusal.NotYourTurn.New("The game starts when all four seats are filled; watch the table and wait for a prompt.")
	errAway        = refusal.NotYourTurn.New("A bot is playing for you; call Ready to come back.")
	errStaleTurn   = refusal.StaleTurn.New("That decision is no longer open; answer the latest prompt.")
)

// rules gives each of the engine's errors its reason.
var rules = map[error]refusal.Reason{
	engine.ErrNotYourTurn:          refusal.NotYourTurn,
	engine.ErrCardNotHeld:          refusal.CardNotHeld,
	engine.ErrMustLeadTwoOfClubs:   refusal.MustLeadTwoOfClubs,
	engine.ErrMustFollowSuit:       refusal.MustFollowSuit,
	engine.ErrNoPointsOnFirstTrick: refusal.NoPointsOnFirstTrick,
	engine.ErrHeartsNotBroken:      refusal.HeartsNotBroken,
	engine.ErrMustPassThree:        refusal.BadCard,
	engine.ErrGameOver:             refusal.GameOver,
}

// explain turns a broken rule into its refusal, and leaves any other error alone.
func explain(err error) error {
	if err == nil {
		return nil
	}
	for rule, reason := range rules {
		if text := rule.Error(); errors.Is(err, rule) {
			return reason.New("%s%s.", strings.ToUpper(text[:1]), text[1:])
		}
	}
	return err
}

// Ready says that the caller is ready for the first deal, or back.
func (s *Service) Ready(ctx context.Context, request *tablev1.ReadyRequest) (*tablev1.ReadyResponse, error) {
	if len(request.GetCut()) > engine.MaxCut {
		return nil, refusal.BadCut.New("The cut has %d bytes; send at most %d.", len(request.GetCut()), engine.MaxCut)
	}
	_, err := s.asPlayer(ctx, request.GetTableId(), func(g *game, at engine.Seat) (*storedv1.LogEntry, error) {
		switch {
		case !g.seats[at].ready:
			return &storedv1.LogEntry{Act: storedv1.Act_ACT_READY, Seat: uint32(at), Cut: request.GetCut()}, nil
		case g.prompt(at).action == tablev1.Action_ACTION_READY:
			return &storedv1.LogEntry{Act: storedv1.Act_ACT_READY, Seat: uint32(at)}, nil
		}
		return nil, nil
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
		return nil, explain(engine.ErrMustPassThree)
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

func (s *Service) answer(ctx context.Context, tableID, turnText string, act storedv1.Act, cards engine.Cards) error {
	turn := parsePosition(turnText)
	var seat engine.Seat
	_, err := s.asPlayer(ctx, tableID, func(g *game, at engine.Seat) (*storedv1.LogEntry, error) {
		seat = at
		switch {
		case turnText != "" && (turn != g.opened || !g.awaits(at)):
			return nil, errStaleTurn
		case !g.ended() && g.seats[at].status == away:
			return nil, errAway
		}
		return &storedv1.LogEntry{Act: act, Seat: uint32(at), Cards: uint64(cards)}, nil
	})
	if !errors.Is(err, errStaleTurn) || turn.entries == 0 {
		return err
	}
	// The log knows how that turn was answered, however long ago. The same answer is a repeat.
	log, _, err := s.partitionOf(tableID).readAfter(ctx, tableID, turn)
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
	return errStaleTurn
}

// asPlayer changes a game for the caller, who must have a seat in it.
func (s *Service) asPlayer(ctx context.Context, tableID string, decide func(*game, engine.Seat) (*storedv1.LogEntry, error)) (game, error) {
	userID := auth.CallerOf(ctx).UserID
	g, err := s.change(ctx, tableID, func(g *game) (*storedv1.LogEntry, error) {
		switch at := g.seatOf(userID); {
		case !g.started():
			return nil, errNotStarted
		case !g.visibleTo(userID, ""):
			return nil, errNoSuchTable
		case at == spectator:
			return nil, errNotSeated
		default:
			return decide(g, at)
		}
	})
	if errors.Is(err, errNotStarted) {
		if waiting, lobbyErr := s.askLobby(ctx, tableID, userID, ""); lobbyErr != nil {
			err = lobbyErr
		} else if !waiting.GetSeated() {
			err = errNotSeated
		}
	}
	return g, explain(err)
}
