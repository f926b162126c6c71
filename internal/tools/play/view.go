package play

import (
	"errors"
	"fmt"

	"github.com/corazones-online/corazones/internal/platform/convert"
	gamev1 "github.com/corazones-online/corazones/pkg/api/game/v1"
	tablev1 "github.com/corazones-online/corazones/pkg/api/table/v1"
	"github.com/corazones-online/corazones/pkg/engine"
)

// tableView follows a table's stream, and keeps what the arena would show the player.
type tableView struct {
	id        string
	foundOver bool

	// A snapshot replaces the rest.
	seat    gamev1.Seat
	players []*gamev1.Player
	view    engine.View // less its plays and choices
	plays   []engine.Play
	ended   *tablev1.GameEnded
}

func (t *tableView) see(message *tablev1.WatchTableResponse) {
	if snapshot := message.GetSnapshot(); snapshot != nil {
		t.restore(snapshot)
	}
	for _, event := range message.GetUpdate().GetEvents() {
		t.apply(event)
	}
	switch message.GetPrompt().GetAction() {
	case tablev1.Action_ACTION_PASS:
		t.view.Phase, t.view.Turn = engine.Passing, 0
	case tablev1.Action_ACTION_PLAY:
		t.view.Phase, t.view.Turn = engine.Playing, t.view.Seat
	}
}

func (t *tableView) restore(s *tablev1.Snapshot) {
	t.foundOver = t.players == nil && s.GetResult() != nil
	t.seat, t.players, t.plays, t.ended = s.GetSeat(), s.GetPlayers(), nil, s.GetResult()
	t.view = engine.View{
		Seat: seatOf(s), Rules: convert.EngineRules(s.GetRules()), HandNumber: int(s.GetHandNumber()), Direction: directionOf(s),
		Held: cardsOf(s.GetHand()...), Passed: cardsOf(s.GetPassed()...), Received: cardsOf(s.GetReceived()...),
	}
	for _, state := range s.GetSeats() {
		t.view.Totals[seatOf(state)], t.view.HasPassed[seatOf(state)] = int(state.GetTotal()), state.GetHasPassed()
	}
	for _, play := range s.GetPlays() {
		t.play(seatOf(play), play.GetCard())
	}
}

func (t *tableView) apply(event *tablev1.Event) {
	switch v := &t.view; kind := event.GetKind().(type) {
	case *tablev1.Event_HandDealt:
		t.plays, *v = nil, engine.View{
			Seat: v.Seat, Rules: v.Rules, Totals: v.Totals,
			HandNumber: int(kind.HandDealt.GetHandNumber()), Direction: directionOf(kind.HandDealt), Held: cardsOf(kind.HandDealt.GetCards()...),
		}
	case *tablev1.Event_CardsPassed: // which has cards only if they are the player's
		v.HasPassed[seatOf(kind.CardsPassed)] = true
		v.Passed |= cardsOf(kind.CardsPassed.GetCards()...)
		v.Held &^= v.Passed
	case *tablev1.Event_CardsReceived:
		v.Received = cardsOf(kind.CardsReceived.GetCards()...)
		v.Held |= v.Received
	case *tablev1.Event_CardPlayed:
		t.play(seatOf(kind.CardPlayed), kind.CardPlayed.GetCard())
	case *tablev1.Event_HandScored:
		for _, score := range kind.HandScored.GetScores() {
			v.Totals[seatOf(score)] = int(score.GetTotal())
		}
	case *tablev1.Event_GameEnded:
		t.ended = kind.GameEnded
	case *tablev1.Event_Substitution:
		if latecomer := kind.Substitution.GetPlayer(); len(t.players) == 4 {
			t.players[seatOf(latecomer)] = latecomer
		}
	}
}

func (t *tableView) play(seat engine.Seat, message *gamev1.Card) {
	if card, err := convert.EngineCard(message); err == nil {
		t.plays, t.view.Held = append(t.plays, engine.Play{Seat: seat, Card: card}), t.view.Held&^engine.CardsOf(card)
	}
}

func (t *tableView) result() Result {
	return Result{GameEnded: t.ended, TableID: t.id, Seat: t.seat, Players: t.players, dealt: t.view.HandNumber > 0, foundOver: t.foundOver}
}

// ask has the player answer the open prompt.
func (t *tableView) ask(player Player, choices []*gamev1.Card, seed uint64) ([]*gamev1.Card, error) {
	view := t.view.WithPlays(t.plays)
	view.Choices = cardsOf(choices...)
	// The first release's snapshots have no plays. A player would be told of a position that cannot be.
	if view.Held.Len()+len(t.plays)/4 != 13 || view.Choices == 0 || view.Choices&^view.Held != 0 {
		return nil, errors.New("the server has not said all that was played in this hand, and may need a newer corazones")
	}
	cards, err := player.Choose(view, seed)
	if err != nil {
		return nil, fmt.Errorf("the player failed in hand %d: %w", view.HandNumber, err)
	}
	return convert.Cards(cards), nil
}

// cardsOf reads cards. A list that is not one reads as none, which ask then notices.
func cardsOf(list ...*gamev1.Card) engine.Cards {
	cards, _ := convert.EngineCards(list)
	return cards
}

func seatOf(message interface{ GetSeat() gamev1.Seat }) engine.Seat {
	seat, _ := convert.EngineSeat(message.GetSeat())
	return seat % 4
}

func directionOf(message interface{ GetPassDirection() gamev1.PassDirection }) engine.Direction {
	return engine.Direction(message.GetPassDirection() - 1)
}
