package rating

import (
	"context"
	"slices"
	"time"

	"github.com/corazones-online/corazones/internal/platform/auth"
	"github.com/corazones-online/corazones/internal/platform/convert"
	"github.com/corazones-online/corazones/internal/platform/refusal"
	"github.com/corazones-online/corazones/internal/platform/review"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	ratingv1 "github.com/corazones-online/corazones/pkg/api/rating/v1"
	"github.com/corazones-online/corazones/pkg/engine"
	"github.com/corazones-online/corazones/services/rating/internal/puzzles"
	"github.com/corazones-online/corazones/services/rating/internal/queue"
)

var errNoSuchDecision = refusal.BadRequest.New("That seat had no choice to make there; take hand_number and play_number from a decision of its review.")

// ListPuzzles implements the call of that name.
func (s *Service) ListPuzzles(ctx context.Context, _ *ratingv1.ListPuzzlesRequest) (*ratingv1.ListPuzzlesResponse, error) {
	return puzzles.List(ctx, s.db, auth.CallerOf(ctx).UserID, time.Now())
}

// TryMove implements the call of that name.
func (s *Service) TryMove(ctx context.Context, req *ratingv1.TryMoveRequest) (*ratingv1.TryMoveResponse, error) {
	game, seat, err := s.requestedSeat(ctx, req)
	if err != nil {
		return nil, err
	}
	at := &ratingv1.Puzzle{TableId: game.GetTableId(), Seat: seat, HandNumber: req.GetHandNumber(), PlayNumber: req.GetPlayNumber()}
	view, err := viewAt(game, at)
	if err != nil {
		return nil, err
	}
	cards, err := legalMove(view, req.GetCards())
	if err != nil {
		return nil, err
	}
	decision, err := s.judge(ctx, at, review.Move{View: view, Cards: cards})
	if err != nil {
		return nil, err
	}
	right := decision.GetVerdict() == ratingv1.Verdict_VERDICT_GOOD
	return &ratingv1.TryMoveResponse{Decision: decision}, puzzles.Answer(ctx, s.db, auth.CallerOf(ctx).UserID, at, right, time.Now())
}

// viewAt returns what a seat saw at a decision.
func viewAt(game *ratingv1.Game, at *ratingv1.Puzzle) (engine.View, error) {
	if at.GetHandNumber() < 1 || int(at.GetHandNumber()) > len(game.GetHands()) {
		return engine.View{}, errNoSuchDecision
	}
	seat, _ := convert.EngineSeat(at.GetSeat())
	hands, err := review.Moves(game, seat)
	if err != nil {
		return engine.View{}, unplayable(game, err)
	}
	for _, moves := range hands {
		for _, move := range moves {
			if move.View.HandNumber == int(at.GetHandNumber()) && move.PlayNumber() == int(at.GetPlayNumber()) && move.IsDecision() {
				return move.View, nil
			}
		}
	}
	return engine.View{}, errNoSuchDecision
}

// legalMove reads a move, or refuses it as a table would.
func legalMove(view engine.View, list []*gamev1.Card) (engine.Cards, error) {
	cards, err := convert.EngineCards(list)
	switch passing := view.Phase == engine.Passing; {
	case err != nil:
	case passing && cards.Len() != 3:
		err = engine.ErrMustPassThree
	case cards&^view.Held != 0:
		err = engine.ErrCardNotHeld
	case !passing && cards.Len() != 1:
		err = refusal.BadCard.New("This decision is a play, so give exactly one card.")
	case !passing:
		hand := view.Hand()
		err = hand.Play(cards.Highest())
	}
	return cards, refusal.Explain(err)
}

// judge weighs a move. Where the stored review has weighed it, those figures stand, whichever version made them.
func (s *Service) judge(ctx context.Context, at *ratingv1.Puzzle, move review.Move) (*ratingv1.Decision, error) {
	stored, err := s.storedReview(ctx, queue.Key{TableID: at.GetTableId(), Seat: at.GetSeat()})
	if err != nil {
		return nil, err
	}
	isMove := func(list []*gamev1.Card) bool {
		cards, _ := convert.EngineCards(list)
		return cards == move.Cards
	}
	var known *ratingv1.Decision
	for _, d := range stored.GetDecisions() {
		if d.GetHandNumber() != at.GetHandNumber() || d.GetPlayNumber() != at.GetPlayNumber() {
			continue
		}
		if i := slices.IndexFunc(d.GetOptions(), func(o *gamev1.Option) bool { return isMove(o.GetCards()) }); i >= 0 {
			made := isMove(d.GetChosen())
			known, d.Chosen, d.Cost, d.ByBot = d, d.GetOptions()[i].GetCards(), d.GetOptions()[i].GetCost(), false
			if made {
				return known, nil
			} else if known.GetCost() == 0 {
				known.Verdict = ratingv1.Verdict_VERDICT_GOOD
				return known, nil
			}
		}
	}
	err = s.queue.Try(ctx, auth.CallerOf(ctx).UserID, func() {
		if known != nil {
			known.Verdict = review.Grade(move, known.GetCost())
		} else {
			known = review.Judge(move)
		}
	})
	return known, err
}
